"""Fan charts, and the spread of the runs at one date. They are drawn in shares of their room."""

from collections import Counter
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from teaching.study.experiments.experiment import Experiment, Point
from teaching.study.experiments.findings import FEWEST_FOR_SPREAD, outer_band, shown
from teaching.study.experiments.scales import Scale, fan_scale, time_scale, value_scale
from teaching.ui.markup import Content, joined, tag

RECORD, MINE = "◆", "★"
COLUMNS_OF_DOTS = 70
# In hundredths of a strip's height: the tallest pile of dots, and the most between two of them.
TALLEST_PILE, DOT_GAP = 76, 9


def _percent(share: float) -> str:
    return f"{100 * share:.2f}%"


def _key(*entries: tuple[Content, str] | None) -> Markup:
    return tag("ul.q-chart-key", (tag("li", *entry) for entry in entries if entry))


def _sample(kind: str) -> Markup:
    return tag(f"i.q-sample.{kind}")


def fans(experiment: Experiment, measure: str) -> Markup:
    """A panel for each arm, all on one scale."""
    arms, recorded = experiment.arms, experiment.recorded(measure)
    drawn = {arm: experiment.fan(arm, measure) for arm in arms}
    up = fan_scale(experiment, measure, drawn.values())
    along = time_scale(experiment, max(2, 12 // len(arms)))

    def path(kind: str, *runs: Iterable[tuple[int, float]]) -> Markup:
        points = (point for run in runs for point in run)
        steps = (f"{100 * along.share(x):.2f} {100 - 100 * up.share(y):.2f}" for x, y in points)
        return tag(f"path.{kind}", d=f"M{'L'.join(steps)}")

    def mark(kind: str, sign: str, whose: str, point: Point) -> Markup:
        at = f"left:{_percent(along.share(point.step))};bottom:{_percent(up.share(point.value))}"
        told = f"{whose}, as of {point.date}: {shown(experiment, measure, point.value)}"
        return tag(f"span.q-spot.{kind}", sign, style=at, title=told)

    def panel(arm: str) -> Markup:
        least, lower, middle, upper, most = (
            list(enumerate(line)) for line in zip(*drawn[arm], strict=True)
        )
        first = ((step, each[2]) for step, each in enumerate(drawn[arms[0]]))
        mine = experiment.my_result(measure)
        drawing = tag(
            "svg",
            (path("q-grid", [(0, at), (experiment.turns, at)]) for at, _ in up.ticks),
            path("q-most", least, most[::-1]),
            path("q-inner", lower, upper[::-1]),
            path("q-baseline", first) if arm != arms[0] else None,
            path("q-middle", middle),
            path("q-yours", enumerate(experiment.mine[measure])) if mine else None,
            viewBox="0 0 100 100",
            preserveAspectRatio="none",
        )
        ends = [shown(experiment, measure, each[-1][1]) for each in (middle, least, most)]
        told = f"Middle run at the end: {ends[0]}."
        if experiment.runs >= FEWEST_FOR_SPREAD and ends[1] != ends[2]:
            told += f" {outer_band(experiment)}: {ends[1]} to {ends[2]}."
        return joined(
            tag("header", tag("b", arm), tag("small", told)),
            tag(
                "div.q-field",
                drawing,
                (mark("q-of-record", RECORD, "The record", point) for point in recorded),
                mark("q-yours", MINE, "Your campaign", mine) if mine else None,
                role="img",
                aria_label=f"{arm}. {told}",
            ),
            _axis("left", along),
        )

    return joined(
        tag(
            "div.q-fans",
            (tag("div"), _axis("bottom", up), tag("div")),
            map(panel, arms),
            style=f"--longest:{max(len(words) for _, words in up.ticks)}",
        ),
        _key(
            (_sample("q-middle"), "The middle run"),
            (_sample("q-inner"), "Half of the runs"),
            (_sample("q-most"), outer_band(experiment)),
            (_sample("q-baseline"), "The first panel’s middle run") if arms[1:] else None,
            (tag("span.q-of-record", RECORD), "The record") if recorded else None,
            (tag("span.q-yours", MINE), "Your campaign") if experiment.mine else None,
        ),
    )


def _axis(side: str, scale: Scale) -> Markup:
    ticks = (
        tag("span", text, style=f"{side}:{_percent(scale.share(at))}") for at, text in scale.ticks
    )
    return tag(f"div.q-axis.q-by-{side}", ticks, aria_hidden="true")


def spread(experiment: Experiment, measure: str, step: int) -> Markup:
    """A dot for each run at that step, and a line for the record and for the student."""
    values = {arm: experiment.values(arm, measure, step) for arm in experiment.arms}
    marks = [
        ("q-of-record", f"{RECORD} The record", point.value)
        for point in experiment.recorded(measure)
        if point.step == step
    ]
    marks += [
        ("q-yours", f"{MINE} You", v) for v in experiment.mine.get(measure, [])[step : step + 1]
    ]
    everything = [*(v for each in values.values() for v in each), *(mark[2] for mark in marks)]
    scale = value_scale(everything, experiment.measures[measure].bands)
    piles = {arm: _piles(each, scale) for arm, each in values.items()}
    gap = min(DOT_GAP, TALLEST_PILE / max(max(each.values()) for each in piles.values()))

    def strip(arm: str) -> Markup:
        dots = (
            tag("circle", cx=_percent(at), cy=f"{92 - gap * height:.1f}%", r=4)
            for at, runs in piles[arm].items()
            for height in range(runs)
        )
        low, high = (shown(experiment, measure, end(values[arm])) for end in (min, max))
        told = f"All at {low}" if low == high else f"From {low} to {high}"
        return tag(
            "div.q-strip", tag("header", tag("b", arm), tag("small", told)), tag("svg", dots)
        )

    def line(row: int, kind: str, words: str, value: int) -> Markup:
        share = scale.share(value)
        return tag(
            f"div.q-upright.{kind}.{'q-leftward' if share > 0.7 else ''}",
            tag("b", f"{words}: {shown(experiment, measure, value)}"),
            style=f"left:{_percent(share)};top:{17 * row}px",
        )

    uprights = tag("div.q-uprights", (line(row, *mark) for row, mark in enumerate(marks)))
    return joined(
        tag("div.q-strips", map(strip, values), uprights, _axis("left", scale)),
        _key((_sample("q-dot"), f"One run, in {experiment.date(step)}")),
    )


def _piles(values: Sequence[int], scale: Scale) -> Counter[float]:
    """Runs that would overlap stand on each other. On a short scale, each keeps its exact place."""
    if scale.high - scale.low <= COLUMNS_OF_DOTS:
        return Counter(map(scale.share, values))
    return Counter(round(scale.share(v) * COLUMNS_OF_DOTS) / COLUMNS_OF_DOTS for v in values)
