"""Measure the computer players against the record: `python -m tests.calibration [SCENARIO]`.

It rewrites each scenario's part of docs/calibration.md, and its frequencies.csv. It also
prints each case of foolish generalship, except on the held-out seeds. Seeds take the three
doctrines in turn, `historical` first.
"""

import argparse
import csv
import re
import sys
from pathlib import Path

import teaching
from teaching.storage.frequencies import FILE, Frequency
from tests.calibration import mongol, sengoku
from tests.calibration.batches import HELD_OUT, SEEDS

PAGE = Path(__file__).parents[2] / "docs" / "calibration.md"
MODELS = {"mongol-1206": mongol, "sengoku-1551": sengoku}
HEAD = f"""# How the model compares with history

`python -m tests.calibration` writes this page: do not edit it. The computer plays everyone, on
seeds {SEEDS[0]} to {SEEDS[-1]}, which were not used in tuning. But faults of generalship
(shuffling, starving and idling) were looked for and mended on these same seeds, so those counts
flatter the doctrines. Trust the *held-out* counts, from seeds {HELD_OUT[0]} to {HELD_OUT[-1]}, on
which nothing was mended. A figure marked *fitted* is one that house parameters and doctrines
were tuned to meet, so meeting it shows that the rules can produce that shape, and not that they
explain it. The scenarios' own numbers were never tuned.

"""


def with_section(page, section):
    sections = {s.partition("\n")[0]: s for s in re.split(r"(?m)^(?=## )", page)[1:]}
    sections[section.partition("\n")[0]] = section
    return HEAD + "\n".join(f"{each.strip()}\n" for each in sections.values())


def write_frequencies(scenario, frequencies):
    with (scenario.folder / FILE).open("w", encoding="utf-8", newline="") as file:
        rows = [(event, *counts) for event, counts in frequencies.items()]
        csv.writer(file, lineterminator="\n").writerows([("event", *Frequency._fields), *rows])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", choices=MODELS)
    parser.add_argument(
        "--trial", type=int, metavar="N", help="print N tuning seeds; write nothing"
    )
    arguments = parser.parse_args()
    seeds = range(1000, 1000 + arguments.trial) if arguments.trial else SEEDS
    missed = False
    for name in [arguments.scenario] if arguments.scenario else MODELS:
        scenario = teaching.load_scenario(name)
        report = MODELS[name].measure(scenario, seeds)
        print(report.text)
        for fault, seed, turn, army in sorted(report.cases):
            print(f"{name}, seed {seed}, turn {turn}, {army}: {fault}")
        missed |= report.missed
        if not arguments.trial:
            page = PAGE.read_text(encoding="utf-8") if PAGE.exists() else ""
            PAGE.write_text(with_section(page, report.text), encoding="utf-8", newline="\n")
            write_frequencies(scenario, report.frequencies)
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
