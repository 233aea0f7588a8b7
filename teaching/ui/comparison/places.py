"""A place, a person or a realm on both sides, and what the record's map rests on."""

from collections import Counter
from itertools import islice

from markupsafe import Markup

from teaching.engine.causes import happenings, last_change
from teaching.engine.events import Trace
from teaching.engine.wording import MINOR
from teaching.storage.record import RecordedEvent
from teaching.study import control
from teaching.ui.comparison.events import event_rows, own_lines
from teaching.ui.comparison.holdings import Holdings, described
from teaching.ui.comparison.spread import Spread
from teaching.ui.library.references import footing, note_links
from teaching.ui.markup import Content, action, button, joined, tag
from teaching.ui.panels.phrases import counted, places_under
from teaching.ui.panels.research import MOST_NOTES

MOST_NEWS = 4
VERDICTS = {
    control.SAME: "The two maps agree here.",
    control.OTHER_TERMS: "It obeys the same power on both maps, but on other terms.",
    control.OTHER_OVERLORD: "The two maps agree on its holder, but not on the overlord.",
    control.OTHER_HOLDER: "The two maps give it to different holders.",
    control.UNSURE: "The two maps differ here, but the record itself is doubtful.",
}


def findable(spread: Spread) -> dict[str, str]:
    """Cells by what can be typed for them: their names, and their landmarks'."""
    tables = spread.runs[0].line[0].state.tables
    found = {site.name: site.cell for site in tables["landmark"].values()}
    return found | {cell.name: key for key, cell in tables["cell"].items()}


def invitation(spread: Spread) -> Markup:
    return joined(
        tag("p.q-empty", "Click a place on either map, or type its name above."),
        None if spread.pair else about_the_map(spread),
    )


def about_the_map(spread: Spread) -> Markup:
    if not (shown := spread.maps.shown):
        return tag("p", "The record of this scenario has no map.")
    dates = (
        tag("li", button("q-choice", action("date", each.date.first), str(each.date)))
        for each in spread.record.maps
        if each is not shown and each.date.first in spread.seasons
    )
    return joined(
        _history(
            f"The record’s map of {shown.date.in_prose}",
            tag("p", shown.summary),
            footing(spread.description, shown.standing, shown.citations),
        ),
        tag(
            "p.q-faint",
            "The record has maps of a few dates only, and shows the nearest. Each place is given "
            "whole to one holder, and is stippled where that is doubtful.",
        ),
        tag("h4", "Its other maps"),
        tag("ul", dates),
    )


def maps_in_words(spread: Spread) -> Markup:
    """Where the two differ, and then each by itself."""
    sides = Holdings(spread).sides
    titles = [
        f"{name} in {run.calendar.date(run.at(spread.season).turn)}"
        for name, run in zip(spread.names, spread.runs, strict=True)
    ]
    if shown := spread.maps.shown:
        titles.append(f"The record’s map of {shown.date.in_prose}")
    unlike = [cell for cell, kind in spread.maps.differences.items() if kind != control.SAME]
    both = {cell: _facing(*(described(s, s.cells[cell]) for s in sides)) for cell in unlike}
    return joined(
        tag("h3", "The maps in words"),
        [
            tag("h4", f"They differ on {counted(len(unlike), 'place')}"),
            tag("p.q-faint", _facing(*titles)),
            _grouped(spread, both),
        ]
        if titles[1:]
        else None,
        (
            [
                tag("h4", title),
                _grouped(spread, {c: described(side, held) for c, held in side.cells.items()}),
            ]
            for title, side in zip(titles, sides, strict=False)
        ),
    )


def _facing(left: str, right: str) -> str:
    return f"Left: {left}. Right: {right}"


def _grouped(spread: Spread, headings: dict[str, str]) -> Markup:
    commonest = (heading for heading, _ in Counter(headings.values()).most_common())
    return places_under(commonest, ((h, spread.place_name(cell)) for cell, h in headings.items()))


def _history(heading: str, *told: Content) -> Markup:
    return tag("aside.q-history", tag("h4", heading), tag("div.q-recorded", told))


def entry(spread: Spread, kind: str, key: str) -> Markup:
    events = [event for event in spread.record.events if key in _subjects(spread, event)[kind]]
    tables = (node.state.tables[kind] for run in spread.runs for node in run.line)
    name = next((table[key].name for table in tables if key in table), key)
    return joined(
        tag("h3", name),
        _holders(spread, key) if kind == "cell" else None,
        note_links(spread.description.research.about(kind, key)[:MOST_NOTES]),
        tag("h4", "Recorded events") if spread.record.events else None,
        event_rows(spread, events)
        or tag("p.q-faint", "The record lists none. It has only a selection.")
        if spread.record.events
        else None,
        (_lately(spread, side, kind, key) for side in range(len(spread.runs))),
    )


def _subjects(spread: Spread, event: RecordedEvent) -> dict[str, tuple[str, ...]]:
    realms = event.actor, event.against
    return {
        "cell": (event.cell,),
        "character": event.people,
        "polity": (*realms, *map(spread.record.counted_as, realms)),
    }


def _holders(spread: Spread, cell: str) -> Markup:
    verdict = VERDICTS.get(spread.maps.differences.get(cell, ""))
    return joined(
        tag("p.q-faint", verdict) if verdict else None,
        (_in_campaign(spread, side, cell) for side in range(len(spread.runs))),
        None if spread.pair else _in_record(spread, cell),
    )


def _held_by(holder: str, overlord: str) -> Markup:
    return joined(
        "Held by ", tag("b", holder), [", under ", tag("b", overlord)] if overlord else ""
    )


def _in_campaign(spread: Spread, side: int, cell: str) -> Markup:
    run = spread.runs[side]
    node = run.at(spread.season)
    held = control.control_of(node.state, node.state.tables["cell"][cell])
    names = {key: realm.name for key, realm in node.state.tables["polity"].items()}
    told = joined("Nobody can hold it.")
    traces = [Trace("cell", cell, "allegiance")]
    if held.holder:
        told = joined(_held_by(names[held.holder], names.get(held.overlord, "")), ".")
        traces.append(Trace("polity", held.holder, "overlord"))
    since = list(dict.fromkeys(filter(None, (last_change(node, trace) for trace in traces))))
    return tag(
        "div.q-outcome",
        tag("h4", f"{spread.names[side]} in {run.calendar.date(node.turn)}"),
        tag("div.q-told", told, " So since the opening." if held.holder and not since else None),
        own_lines(spread, side, since),
    )


def _in_record(spread: Spread, cell: str) -> Markup:
    record, shown = spread.record, spread.maps.shown
    if not shown or not (holding := record.holdings[shown.date].get(cell)):
        return joined()
    names = {key: power.name for key, power in record.powers.items()}
    counted = record.counted_as(holding.holder)
    basis = holding if holding.standing else shown
    return _history(
        f"The record’s map of {shown.date.in_prose}",
        tag(
            "p",
            _held_by(names[holding.holder], names.get(holding.overlord, "")),
            [". ", tag("b", "This is doubtful. ")] if holding.doubtful else ". ",
            holding.note,
        ),
        tag("small", f"Counted as {names[counted]}. {record.powers[holding.holder].note}")
        if counted != holding.holder
        else None,
        footing(spread.description, basis.standing, basis.citations),
    )


def _lately(spread: Spread, side: int, kind: str, key: str) -> Markup:
    """The latest events of note that name it, up to the date on the maps."""
    news = (
        each
        for node in reversed(spread.runs[side].at(spread.season).line())
        for each in reversed(happenings(node))
        if each.sentence.weight >= MINOR and any(ref[:2] == (kind, key) for ref in each.mentions)
    )
    lines = own_lines(spread, side, islice(news, MOST_NEWS))
    return joined(tag("h4", f"{spread.names[side]}, lately"), lines) if lines else lines
