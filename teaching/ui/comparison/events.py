"""The recorded events beside a campaign's: the list, one event in full, and the model's misses."""

from collections.abc import Iterable

from markupsafe import Markup

from teaching.engine.causes import Happening
from teaching.storage.citations import in_words
from teaching.storage.frequencies import RARE
from teaching.storage.record import RecordedEvent
from teaching.study import matching
from teaching.study.circumstances import nearby
from teaching.study.matching import NO_CHANCE, NOT_YET, STATUSES, Outcome
from teaching.ui.comparison.heading import switch
from teaching.ui.comparison.spread import ALL, UNLIKE, Spread
from teaching.ui.library.leaves import rare_events, shelf
from teaching.ui.library.references import note_links, recorded_event, to_leaf
from teaching.ui.markup import Content, action, button, folded, joined, tag
from teaching.ui.panels.why import explanation

# A sign for each status, and what it means. None is good or bad.
SIGNS = {
    matching.MATCHED: ("=", f"Within {matching.TOLERANCE} seasons of the recorded date"),
    matching.EARLIER: ("←", "It happened, but sooner"),
    matching.LATER: ("→", "It happened, but later"),
    matching.DIFFERENT: ("≠", "The same matter was settled another way"),
    matching.NEVER: ("○", "Its date has passed, and it has not happened"),
    NOT_YET: ("…", "Its date has not been played yet"),
    matching.ALREADY_SO: ("≡", "It was so from the opening until its date"),
    matching.OUTSIDE: ("∅", "The rules, the board or the opening left no room for it"),
}


def status_sign(status: str) -> Markup:
    if not status:
        return tag("span.q-status", "before the opening")
    sign, meaning = SIGNS[status]
    return tag("span.q-status", tag("i", sign, aria_hidden="true"), status, title=meaning)


def event_list(spread: Spread) -> Markup:
    if not spread.record.events:
        return tag("p.q-empty", "The record of this scenario lists no events.")
    shown = spread.listed(spread.status)
    return joined(
        _filters(spread),
        event_rows(spread, shown) or tag("p.q-empty", "No recorded event passes these filters."),
    )


def _filters(spread: Spread) -> Markup:
    def chip(status: str, words: Markup | str) -> Markup:
        count = tag("small", len(spread.listed(status)))
        return switch("q-filter", action("filter", status), status == spread.status, words, count)

    offered = [s for s in STATUSES if s not in NO_CHANCE or s == spread.status or spread.listed(s)]
    return tag(
        "div.q-filters",
        chip(ALL, "all"),
        (chip(status, status_sign(status)) for status in offered),
        chip(UNLIKE, "unlike") if spread.pair else None,
        switch("q-filter.q-tickable", "only-mine", spread.only_mine, "only my realm")
        if spread.realms
        else None,
        role="group",
        aria_label="Which events to list",
    )


def event_rows(spread: Spread, events: Iterable[RecordedEvent]) -> Markup:
    rows = [_row(spread, event) for event in events]
    return tag("ul.q-rows", rows) if rows else joined()


def _is_modelled(spread: Spread, event: RecordedEvent) -> bool:
    outcomes = (side.get(event.id) for side in spread.outcomes)
    return event.kind != "context" and not all(each and each.impossible for each in outcomes)


def _row(spread: Spread, event: RecordedEvent, *more: Content) -> Markup:
    statuses, opens = spread.statuses(event), action("event", event.id)
    own = None if spread.pair else spread.outcomes[0].get(event.id)
    frequency = spread.description.frequencies.get(event.id)
    remarks = [event.standing]
    remarks += ["dating in doubt"] if event.dating else []
    if frequency and _is_modelled(spread, event) and not more:
        remarks.append(f"model: {frequency.happened} of {frequency.runs}")
    signs = [status_sign(status) for status in statuses]
    if spread.pair:
        signs = [joined(tag("small", n), s) for n, s in zip(("1st", "2nd"), signs, strict=True)]
    sources = in_words(event.citations, spread.description.sources)
    gloss = "\n".join(filter(None, (sources, event.dating, frequency and frequency.in_words)))
    has_note = event.note in spread.description.research.notes
    return tag(
        "li",
        tag("header", tag("b", event.when), tag("small", spread.place_name(event.cell)), signs),
        button("q-summary", opens, event.summary, tabindex=-1),
        more or (tag("p.q-own", tag("i", "Mine: "), own.account) if own and own.account else None),
        tag(
            "footer",
            button("q-link", opens, "Sources" if set(statuses) <= {NOT_YET, ""} else "Why?"),
            to_leaf("Research note", "note", event.note) if has_note else None,
            tag("small", " · ".join(remarks), title=gloss),
        ),
    )


def one_event(spread: Spread, key: str) -> Markup:
    event = spread.events[key]
    place = button("q-link", action("look", "cell", event.cell), spread.place_name(event.cell))
    return joined(
        tag(
            "aside.q-history",
            tag("h4", "What really happened · ", place),
            tag("ul", recorded_event(spread.description, event)),
        ),
        _frequency(spread, event),
        (_own_part(spread, side, event) for side in range(len(spread.runs))),
    )


def _frequency(spread: Spread, event: RecordedEvent) -> Markup:
    frequency = spread.description.frequencies.get(event.id)
    if not (frequency and _is_modelled(spread, event)):
        return joined()
    caution = " If it is missing from a campaign, suspect the model before the player."
    words = frequency.in_words + caution * frequency.is_rare
    return tag("p.q-own", tag("i", "In the model: "), words)


def _own_part(spread: Spread, side: int, event: RecordedEvent) -> Markup:
    outcome = spread.outcomes[side].get(event.id)
    heading = tag(
        "h4.q-side-heading", spread.names[side], status_sign(spread.statuses(event)[side])
    )
    if outcome is None:
        return joined(heading, tag("p", "It was over before this campaign opened."))
    if outcome.status == NOT_YET:
        run = spread.runs[side]
        waiting = f"It has been played only to {run.date_of(run.last_season)}."
        return joined(heading, tag("p", f"{waiting} {outcome.account}".strip()))
    parts = [tag("p.q-told", outcome.account), _counted_as(spread, side, event)]
    if not (happening := outcome.happening):
        return joined(heading, parts, _around(spread, side, outcome))
    if spread.pair:
        parts.append(button("q-link", _asks(side, happening), "Follow its causes back"))
    else:
        parts.append(tag("div.q-told-above", causes(spread, side, happening)))
    around = _around(spread, side, outcome)
    return joined(heading, parts, folded("What else changed around it", around))


def _counted_as(spread: Spread, side: int, event: RecordedEvent) -> Markup:
    powers, realms = spread.record.powers, spread.runs[side].line[0].state.tables["polity"]
    return joined(
        tag("p.q-own", f"{power.name} is counted here as {powers[power.continues].name}.")
        for key in (event.actor, event.against)
        if key not in realms and (power := powers.get(key)) and power.continues
    )


def _around(spread: Spread, side: int, outcome: Outcome) -> Markup:
    run = spread.runs[side]
    neighbours = spread.description.atlas.board.neighbours
    found = nearby(outcome.event, spread.record, run.line, run.calendar, neighbours)
    if not found:
        return tag("p.q-faint", "Nothing of note touched that place or those people within a year.")
    lead = "What did happen there, or to them, within a year:"
    return joined(tag("p.q-own", tag("i", lead)), own_lines(spread, side, found))


def _asks(side: int, happening: Happening) -> str:
    return action("why-in", side, happening.node.id, happening.position)


def own_lines(spread: Spread, side: int, found: Iterable[Happening]) -> Markup:
    """A campaign's own events, each of which opens to its causes."""
    return joined(
        button(
            "q-entry",
            _asks(side, each),
            tag("small", f"{spread.runs[side].calendar.date(each.played_in)} "),
            f"{each.text} ",
            tag("u", "why?"),
        )
        for each in found
    )


def causes(spread: Spread, side: int, happening: Happening) -> Markup:
    desk = spread.desks[side]
    desk.question = happening
    return explanation(desk)


def misses(spread: Spread) -> Markup:
    measured = spread.description.frequencies
    unruled = [event for event in spread.record.events if not _is_modelled(spread, event)]
    rare = [event for event in rare_events(spread.description) if event not in unruled]
    rare.sort(key=lambda event: (not any(spread.statuses(event)), not spread.is_mine(event)))
    lead = "Nobody has yet measured how often the computer players bring about each event."
    if measured:
        lead = (
            f"The computer played this scenario many times. {'These' if rare else 'No'} recorded "
            f"events came about in fewer than one campaign in {RARE}. If one is missing from "
            "yours, suspect the model before your own choices."
        )
    rows = [_row(spread, e, tag("p.q-own", measured[e.id].in_words)) for e in rare]
    return joined(
        tag("h3", "What the model gets wrong"),
        tag("p", lead),
        note_links(shelf(spread.description, "method"), "On its limits and its sources"),
        [tag("h4", "Rarely or never produced"), tag("ul.q-rows", rows)] if rows else None,
        [tag("h4", "The game has no rule for these"), event_rows(spread, unruled)]
        if unruled
        else None,
    )
