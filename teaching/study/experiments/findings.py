"""What an experiment found, in plain sentences."""

from collections.abc import Iterator

from teaching.engine.wording import in_series
from teaching.study.experiments.contrast import (
    FEWEST_RUNS,
    amount,
    fan_line,
    in_sentences,
    percentile,
    usual_gap,
)
from teaching.study.experiments.experiment import MAPPED, Experiment, Point

FEWEST_FOR_SPREAD = 10
# With fewer, the highest and the lowest run enclose less than nine in ten of those to come.
FEWEST_FOR_NINE_IN_TEN = 20
NO_RUNS = "No run has finished yet."


def findings(experiment: Experiment, measure: str) -> list[str]:
    """Each arm against the first, then the part of luck, the student's result and the record."""
    if not experiment.runs:
        return [NO_RUNS]
    last = [point for point in experiment.recorded(measure) if point.step][-1:]
    return [
        *(" ".join(said).strip() for said in differences(experiment, measure)),
        luck(experiment, measure),
        *filter(None, [order_or_luck(experiment, measure), my_place(experiment, measure)]),
        *filter(None, [untouched(experiment)]),
        *(record_place(experiment, measure, point) for point in last),
    ]


def summary(experiment: Experiment, measure: str = "territory") -> list[str]:
    heading = [f"{subject(experiment, measure)}:"] if experiment.runs else []
    return [extent(experiment), *heading, *findings(experiment, measure)]


def extent(experiment: Experiment) -> str:
    runs = f"{experiment.runs:,} {'run' if experiment.runs == 1 else 'runs'}"
    stopped = "" if experiment.is_complete else f" of the {experiment.planned_runs:,} planned"
    each = f", each played {len(experiment.arms)} ways" if experiment.arms[1:] else ""
    return (
        f"{runs}{stopped}{each}, from {experiment.date(0)} to {experiment.date(experiment.turns)}."
    )


def subject(experiment: Experiment, measure: str) -> str:
    return f"{experiment.measures[measure].label}, in {experiment.date(experiment.turns)}"


def shown(experiment: Experiment, measure: str, value: float) -> str:
    bands = experiment.measures[measure].bands
    return bands[round(value)] if bands else f"{round(value):,}"


def _with_unit(experiment: Experiment, measure: str, value: float) -> str:
    _, unit, bands = experiment.measures[measure]
    return bands[round(value)] if bands else amount(round(value), unit)


def differences(experiment: Experiment, measure: str) -> list[tuple[str, str]]:
    first, *others = experiment.arms
    unit = experiment.measures[measure].unit
    return [in_sentences(experiment.contrast(arm, measure), arm, first, unit) for arm in others]


def untouched(experiment: Experiment) -> str:
    """A warning that a change, such as to the guns of a later age, may not have been tested."""
    first, *others = experiment.arms
    alike = [f"“{a}”" for a in others if experiment.summaries(a) == experiment.summaries(first)]
    if not alike or experiment.runs < FEWEST_RUNS:
        return ""
    return (
        f"In {in_series(alike)}, nothing that is measured differed from “{first}” in any "
        "season. The change may not come into play in these years, or for this realm."
    )


def outer_band(experiment: Experiment) -> str:
    return "Nine runs in ten" if experiment.runs >= FEWEST_FOR_NINE_IN_TEN else "All the runs"


def luck(experiment: Experiment, measure: str) -> str:
    first = experiment.arms[0]
    ordered = sorted(experiment.values(first, measure))
    middle = _with_unit(experiment, measure, percentile(ordered, 50))
    low, high = (shown(experiment, measure, fan_line(ordered, each)) for each in (5, 95))
    band = outer_band(experiment).lower()
    if experiment.runs < FEWEST_FOR_SPREAD:
        spread = "These are too few runs to show the part of luck."
    elif low == high:
        spread = f"Luck made little difference: {band} ended there."
    else:
        spread = f"Luck alone spread {band} from {low} to {high}."
    return f"The middle run of “{first}” ended at {middle}. {spread}"


def order_or_luck(experiment: Experiment, measure: str) -> str:
    """Where two arms differ by an order: whether that or the dice moved the result further."""
    if not (experiment.hands_over and experiment.only_orders_differ and len(experiment.arms) == 2):
        return ""
    if experiment.runs < FEWEST_FOR_SPREAD:
        return f"It takes at least {FEWEST_FOR_SPREAD} runs to weigh the order against luck."
    first, other = experiment.arms
    found, gap = experiment.contrast(other, measure), usual_gap(experiment.values(first, measure))
    least, most = sorted((abs(found.low), abs(found.high)))
    if not gap and not most:
        return "Neither the order nor luck made any difference to this."
    if most < gap:
        verdict = "Luck counted for more than the order"
    elif found.is_clear and least > gap:
        verdict = "The order counted for more than luck"
    else:
        verdict = "These runs do not show whether the order or luck counted for more"
    moved, apart = (amount(n, experiment.measures[measure].unit) for n in (abs(found.mean), gap))
    return (
        f"{verdict}: on average the order moved the result by {moved}, and two runs with the same "
        f"order ended {apart} apart."
    )


def _among(experiment: Experiment, arm: str, measure: str, point: Point) -> str:
    """Where the point stands among that arm's runs, at its own date."""
    values = experiment.values(arm, measure, point.step)
    counts = {
        "above": sum(point.value > value for value in values),
        "level with": values.count(point.value),
        "below": sum(point.value < value for value in values),
    }
    *parts, last = (f"{where} {runs:,}" for where, runs in counts.items() if runs)
    if not parts:
        return f"{max(counts, key=counts.__getitem__)} every run"
    return f"{', '.join(parts)} and {last} of the runs"


def my_place(experiment: Experiment, measure: str) -> str:
    """The student's own result among the runs of the first arm, or "" if there is none."""
    if (point := experiment.my_result(measure)) is None:
        return ""
    first = experiment.arms[0]
    placed = (
        f"Your own campaign stood at {_with_unit(experiment, measure, point.value)} in "
        f"{point.date}: {_among(experiment, first, measure, point)} of “{first}”."
    )
    if experiment.runs < FEWEST_FOR_SPREAD:
        return placed
    values = experiment.values(first, measure, point.step)
    as_high, as_low = sum(v >= point.value for v in values), sum(v <= point.value for v in values)
    # The campaign counts as one more run. It is unusual if it is in the outer twentieth of them.
    if 20 * (min(as_high, as_low) + 1) <= experiment.runs + 1:
        return (
            f"{placed} That is unusually {'high' if as_high < as_low else 'low'}: either your luck "
            "was rare, or you went on to play otherwise than the computer does."
        )
    if as_high and as_low:
        return f"{placed} That is within the ordinary range of luck."
    return f"{placed} It takes {FEWEST_FOR_NINE_IN_TEN} runs to say whether that is unusual."


def record_place(experiment: Experiment, measure: str, point: Point) -> str:
    arms_by_place: dict[str, list[str]] = {}
    for arm in experiment.arms:
        arms_by_place.setdefault(_among(experiment, arm, measure, point), []).append(f"“{arm}”")
    places = (f"{place} of {in_series(arms)}" for place, arms in arms_by_place.items())
    value = _with_unit(experiment, measure, point.value)
    return f"The record’s map of {point.date} has {value}. That is {'; '.join(places)}."


def no_record(experiment: Experiment, measure: str) -> str:
    """Why the runs cannot be set beside the record, or "" if they can, or it has no maps."""
    maps = experiment.description.record.maps
    if not maps or any(point.step for point in experiment.recorded(measure)):
        return ""
    if measure not in MAPPED:
        return "The record has no figure for this. It appears only where places are counted."
    end = experiment.setting.calendar.season_number(experiment.start.turn + experiment.turns)
    later = [f" Its next is of {each.date.in_prose}." for each in maps if each.date.first > end]
    return f"The record has no map within these years to set beside the runs.{''.join(later[:1])}"


def cautions(experiment: Experiment) -> list[str]:
    said = [
        "This tells you about the model, not the past: a model cannot test what its own rules "
        "assume."
    ]
    if experiment.hands_over and experiment.takes_over:
        said.append("After that one turn the computer plays your part.")
    elif experiment.takes_over:
        said.append("The computer plays your part throughout.")
    if experiment.idle:
        said.append(f"As a player, {in_series(experiment.idle)} will give no further orders.")
    return said + shared_readings(experiment) + list(_numbers_set(experiment))


def _numbers_set(experiment: Experiment) -> Iterator[str]:
    """What an arm's one changed number means. Whoever changes several has typed their names."""
    rules = experiment.setting.edition.rules
    for arm, numbers in experiment.numbers.items():
        if len(numbers) == 1:
            name, value, _, _, rule, meaning = numbers[0]
            under = f", in the rule “{rules[rule].title}”" if rule in rules else ""
            yield f"“{arm}” sets “{meaning.rstrip('.') or name}” to {value:,}{under} ({name})."


def shared_readings(experiment: Experiment) -> list[str]:
    first, *others = experiment.readings.values()
    shared = (reading for reading in first if all(reading in each for each in others))
    return [f"Every run follows the reading “{reading.title}”." for reading in shared]
