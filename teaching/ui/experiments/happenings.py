"""The recorded events of an experiment's years, and in how many runs each happened too."""

from collections.abc import Mapping

from markupsafe import Markup

from teaching.study.experiments.experiment import Experiment
from teaching.study.matching import HAPPENED, MATCHED, NO_CHANCE
from teaching.ui.library.references import to_leaf
from teaching.ui.markup import joined, tag


def to_misses() -> Markup:
    return to_leaf("What the model rarely or never produces", "misses")


def happenings(experiment: Experiment) -> Markup:
    statuses = [experiment.statuses(arm) for arm in experiment.arms]
    within = [each for each in experiment.description.record.events if each.id in statuses[0]]
    playable = [event for event in within if event.kind != "context"]
    if not playable:
        return tag(
            "p", "The record has no event in these years that a run could repeat. ", to_misses()
        )

    notes = experiment.description.research.notes
    rows = (
        tag(
            "tr",
            tag(
                "th",
                tag("b", f"{event.when}. "),
                event.summary,
                [" ", to_leaf("Note", "note", event.note)] if event.note in notes else None,
                scope="row",
            ),
            (_count(each[event.id], experiment.runs) for each in statuses),
        )
        for event in playable
    )
    seen = sum(any(_happened(each[event.id]) for each in statuses) for event in playable)
    lead = tag("th", "What really happened, and in how many runs it happened too")
    heads = tag("tr", lead, (tag("th", arm, scope="col") for arm in experiment.arms))
    return joined(
        tag("p", f"Seen in at least one run: {seen} of {len(playable)}. ", to_misses()),
        tag("table.q-happenings", tag("thead", heads), tag("tbody", rows)),
    )


def _happened(found: Mapping[str, int]) -> int:
    return sum(found[status] for status in HAPPENED)


def _count(found: Mapping[str, int], runs: int) -> Markup:
    if excuse := next((status for status in NO_CHANCE if found[status] == runs), None):
        return tag("td.q-faint", excuse)
    happened = _happened(found)
    return tag(
        "td",
        tag("span.q-bar", style=f"--share:{100 * happened // runs}%"),
        f"{happened} of {runs}" if happened else "never",
        tag("small", f"{found[MATCHED] or 'none'} on time") if happened else None,
    )
