"""An experiment's runs on paper, as bands of percentiles over time."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from teaching.study.experiments import findings
from teaching.study.experiments.experiment import Experiment
from teaching.study.experiments.scales import fan_scale, time_scale
from teaching.study.figures import style
from teaching.study.figures.style import ACCENT, FAINT, INK, RULE, SECOND, font, lettered

PANELS_A_ROW = 3


def fan_chart(experiment: Experiment, measure: str) -> Figure:
    """A panel for each arm, all on one scale."""
    arms = experiment.arms
    columns, rows = min(len(arms), PANELS_A_ROW), -(-len(arms) // PANELS_A_ROW)
    figure = style.new_figure(1.1 + 2.5 * rows)
    figure.set_layout_engine("constrained")
    fans = {arm: experiment.fan(arm, measure) for arm in arms}
    up, along = fan_scale(experiment, measure, fans.values()), time_scale(experiment, 4)
    for number, arm in enumerate(arms):
        axes = figure.add_subplot(rows, columns, number + 1)
        _draw_fan(axes, experiment, measure, fans[arm], fans[arms[0]] if number else [])
        room = style.WIDTH * style.POINTS_AN_INCH / columns - 40
        title = style.folded(figure, arm, font(9.5, bold=True), room, 2)
        axes.set_title("\n".join(title), **lettered(font(9.5, bold=True)))
        axes.set(xlim=(along.low, along.high), ylim=(up.low, up.high))
        for axis, scale in ((axes.xaxis, along), (axes.yaxis, up)):
            places, words = [at for at, _ in scale.ticks], [word for _, word in scale.ticks]
            axis.set_ticks(places, words, **lettered(font(8), FAINT))
        axes.tick_params(color=RULE, labelleft=not number % columns)
        axes.grid(axis="y", color=RULE, linewidth=0.4)
        axes.set_axisbelow(True)
        axes.spines[:].set_color(RULE)
    heading = [experiment.measures[measure].label, findings.extent(experiment)]
    heading += findings.shared_readings(experiment)
    figure.suptitle("\n".join(heading), **lettered(font(10.5)))
    key = figure.legend(
        *axes.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=3,
        frameon=False,
        prop=font(8),
    )
    for text in key.get_texts():
        text.set_parse_math(False)
    return figure


def _draw_fan(
    axes: Axes,
    experiment: Experiment,
    measure: str,
    fan: list[tuple[float, ...]],
    first: list[tuple[float, ...]],
) -> None:
    steps = range(len(fan))
    least, lower, middle, upper, most = zip(*fan, strict=True)
    wash: dict[str, Any] = {"color": SECOND, "linewidth": 0}
    axes.fill_between(steps, least, most, alpha=0.16, label=findings.outer_band(experiment), **wash)
    axes.fill_between(steps, lower, upper, alpha=0.34, label="Half of the runs", **wash)
    axes.plot(steps, middle, color=SECOND, linewidth=1.6, label="The middle run")
    if first:
        label = "The first panel’s middle run"
        axes.plot(steps, [each[2] for each in first], "--", color=INK, linewidth=0.9, label=label)
    if mine := experiment.mine.get(measure):
        look: dict[str, Any] = {"color": ACCENT, "markevery": [-1], "ms": 9, "clip_on": False}
        axes.plot(mine, "-*", linewidth=1.1, label="My campaign", **look)
    if points := experiment.recorded(measure):
        at, values = [each.step for each in points], [each.value for each in points]
        axes.plot(
            at, values, "D", color=INK, ms=4.5, mec="white", clip_on=False, label="The record"
        )
