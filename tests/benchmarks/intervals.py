"""Whether an experiment's 95% means 95%: `python -m tests.benchmarks.intervals`.

A large experiment stands in for the truth, and small ones are drawn from its runs.
"""

import argparse
from random import Random
from statistics import fmean

import teaching
from teaching.study.experiments.contrast import FEWEST_RUNS, contrast

SIZES = (10, 20, 100)
DRAWS = 2000
TURNS = 20
FIRST_SEED = 1000
MEASURES = ("territory", "tax", "losses")


def questions():
    """Each is an opening and two arms, and between them they are of every usual kind."""
    oda = teaching.Campaign("sengoku-1551", seed=7, player="Nobunaga")
    clemency, terror = ({"doctrines": {"mongols": name}} for name in ("clemency", "terror"))
    return {
        "an invasion": (oda, {}, {"orders": "Oda Nobunaga: invade Ise"}),
        "terror": ("mongol-1206", clemency, terror),
        "terror stiffens": ("mongol-1206", {}, {"reading": "terror-stiffens"}),
        "oaths hold": ("sengoku-1551", {}, {"reading": "oaths-hold"}),
        "winning side": ("sengoku-1551", {}, {"reading": "side-with-the-winner"}),
    }


def judged(gaps, size):
    """How often a stated interval holds the truth, and how often the wrong arm is called ahead."""
    dice, truth = Random(size), fmean(gaps)
    drawn = [contrast(dice.choices(gaps, k=size), [0] * size) for _ in range(DRAWS)]
    stated = [c for c in drawn if c.higher + c.lower >= FEWEST_RUNS and c.low < c.high]
    # A share of a handful would be noise.
    if len(stated) < DRAWS / 20:
        return "seldom stated"
    held = fmean(each.low <= truth <= each.high for each in stated)
    misled = fmean(each.is_clear and each.mean * truth < 0 for each in drawn)
    return f"{held:.0%}, {misled:.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300, help="of the large experiment")
    runs = parser.parse_args().runs
    print("Each column: intervals that hold the truth, and verdicts for the wrong arm.")
    print(f"{'':28}{'runs differ':>12}", *(f"{size:>10} runs" for size in SIZES))
    for name, (opening, first, second) in questions().items():
        arms = {"first": first, "second": second}
        found = teaching.experiment(opening, arms, runs=runs, turns=TURNS, first_seed=FIRST_SEED)
        table = found.table().set_index(["arm", "seed"])
        for measure in MEASURES:
            gaps = (table.loc["second", measure] - table.loc["first", measure]).tolist()
            verdicts = (f"{judged(gaps, size):>15}" for size in SIZES)
            print(f"{name:17}{measure:11}{fmean(map(bool, gaps)):12.0%}", *verdicts, flush=True)


if __name__ == "__main__":
    main()
