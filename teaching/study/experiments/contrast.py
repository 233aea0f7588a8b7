"""How far two arms differ, how sure that is, and a plain sentence that says so."""

from collections.abc import Sequence
from math import floor, log10
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

FEWEST_RUNS = 5
_Z = NormalDist().inv_cdf(0.975)


class Contrast(NamedTuple):
    """The mean of the paired differences, and its 95% confidence interval."""

    mean: float
    low: float
    high: float
    higher: int
    lower: int
    runs: int

    @property
    def is_clear(self) -> bool:
        """Ties do not count: four runs all go one way by chance one time in eight."""
        return self.higher + self.lower >= FEWEST_RUNS and (self.low > 0 or self.high < 0)


def t_value(freedom: int) -> float:
    """Student's t at 97.5%, by the Cornish-Fisher series: within 0.3% from 4 degrees of freedom."""
    z = _Z
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    last = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + sum(term / freedom**power for power, term in enumerate((*terms, last), start=1))


def contrast(values: Sequence[float], baseline: Sequence[float]) -> Contrast:
    gaps = [value - base for value, base in zip(values, baseline, strict=True)]
    runs = len(gaps)
    mean = fmean(gaps) if gaps else 0.0
    margin = t_value(runs - 1) * stdev(gaps) / runs**0.5 if runs > 1 else float("inf")
    higher, lower = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    return Contrast(mean, mean - margin, mean + margin, higher, lower, runs)


def percentile(ordered: Sequence[float], percent: int) -> float:
    """Interpolated between the nearest two of these sorted values."""
    place, part = divmod((len(ordered) - 1) * percent, 100)
    return (
        ordered[place] + (ordered[place + 1] - ordered[place]) * part / 100
        if part
        else ordered[place]
    )


def fan_line(ordered: Sequence[float], percent: int) -> float:
    """The value that a further run would fall below this often (Weibull's percentile).

    With few runs, `percentile` lies too near the middle for that, and so makes light of luck.
    """
    hundredths = min(max((len(ordered) + 1) * percent - 100, 0), 100 * (len(ordered) - 1))
    place, part = divmod(hundredths, 100)
    return percentile(ordered[place : place + 2], part)


def usual_gap(values: Sequence[float]) -> float:
    """The mean distance between two of the values (Gini's mean difference)."""
    n = len(values)
    weighted = sum((2 * rank - n + 1) * value for rank, value in enumerate(sorted(values)))
    return 2 * weighted / (n * (n - 1))


def figure(number: float) -> str:
    size = abs(number)
    decimals = 0 if size >= 20 else 1 if size >= 1 else 2
    # A small difference must not be written as nought.
    if 1e-6 < size < 0.01:
        decimals = -floor(log10(size))
    written = f"{number:,.{decimals}f}"
    return written.rstrip("0").removesuffix(".") if "." in written else written


def amount(number: float, unit: str) -> str:
    """`unit` is a plural, such as "men" or "units of tax"."""
    if figure(number) == "1":
        first, space, rest = unit.partition(" ")
        unit = {"men": "man", "cities": "city"}.get(first, first.removesuffix("s")) + space + rest
    return f"{figure(number)} {unit}"


def in_sentences(found: Contrast, arm: str, baseline: str, unit: str) -> tuple[str, str]:
    """What the runs show, and then what that rests on."""
    mean, low, high, higher, lower, runs = found
    if runs < FEWEST_RUNS:
        return f"It takes at least {FEWEST_RUNS} runs to tell “{arm}” from “{baseline}”.", ""
    if not higher and not lower:
        return f"“{arm}” and “{baseline}” came out the same in all {runs:,} runs.", _unseen(runs)
    counts = {"higher": higher, "lower": lower, "level": runs - higher - lower}
    *most_ways, last_way = (f"{way} in {n:,}" for way, n in counts.items() if n)
    ways = (
        f"{', '.join(most_ways)} and {last_way} of"
        if most_ways
        else last_way.split()[0] + " in all"
    )
    tally = f"On the same luck it was {ways} {runs:,} runs."
    unclear = f"These runs cannot tell “{arm}” from “{baseline}”"
    if higher + lower < FEWEST_RUNS:
        return f"{unclear}: they differed in too few runs to be sure which is higher.", tally
    if not found.is_clear:
        span = f"from {amount(abs(low), unit)} lower to {figure(high)} higher"
        return f"{unclear}: on average it may be anything {span} (95% confidence).", tally
    least, most = sorted((abs(low), abs(high)))
    way = "higher" if mean > 0 else "lower"
    gap = f"“{arm}” came out {amount(abs(mean), unit)} {way} than “{baseline}”"
    if least == most:
        return f"{gap} in all {runs:,} runs.", _unseen(runs)
    return f"{gap} on average (from {figure(least)} to {figure(most)}, with 95% confidence).", tally


def _unseen(runs: int) -> str:
    """The exact bound on how common something can be, if so many runs never showed it."""
    percent = 100 * (1 - 0.05 ** (1 / runs))
    written = f"{percent:.0f}" if percent >= 1 else figure(percent)
    return f"Up to {written}% of further runs might go otherwise (95% confidence)."
