"""The class view: everyone's outcomes beside the record, for a projector."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from markupsafe import Markup

from teaching.classroom.marking.pages import counted, document
from teaching.classroom.marking.standing import Standing
from teaching.classroom.marking.territory import SHADES, Sheet
from teaching.storage.description import Description
from teaching.storage.record import ControlMap, RecordedEvent
from teaching.study import control
from teaching.study.comparison import NO_SCORE
from teaching.study.matching import (
    ALREADY_SO,
    DIFFERENT,
    EARLIER,
    HAPPENED,
    LATER,
    MATCHED,
    NEVER,
    NOT_YET,
    OUTSIDE,
)
from teaching.ui.markup import folded, joined, tag
from teaching.ui.panels.phrases import places_under

FILE = "class.html"
# In seasons.
NEAR = 16
WORDS = {
    MATCHED: "matched",
    EARLIER: "earlier",
    LATER: "later",
    DIFFERENT: "went another way",
    NEVER: "did not happen",
    NOT_YET: "not reached",
    ALREADY_SO: "already so",
    OUTSIDE: "outside the game",
}


class Result(NamedTuple):
    number: int
    name: str
    standing: Standing


class ClassView(NamedTuple):
    """`left_out` has a name and a reason for each file that is not shown."""

    description: Description
    results: Sequence[Result]
    left_out: Sequence[tuple[str, str]] = ()

    @property
    def title(self) -> str:
        chapter = self.description.chapter
        return chapter.title if chapter else self.description.title

    def tallies(self) -> list[tuple[RecordedEvent, Counter[str]]]:
        """The events of the chapter, or of the years played, that the rules can produce at all."""
        calendar, chapter = self.description.calendar, self.description.chapter
        turns = [chapter.turns if chapter else 0, *(each.standing.turn for each in self.results)]
        first, last = calendar.season_number(0), calendar.season_number(max(turns))
        tallies = [
            (event, Counter(r.standing.events.get(event.id, NOT_YET) for r in self.results))
            for event in self.description.record.events
            if event.kind != "context" and event.latest.last >= first and event.date.first < last
        ]
        # What may have been over before the opening is not held against the campaigns.
        return [
            (event, tally)
            for event, tally in tallies
            if event.date.first >= first or any(tally[status] for status in HAPPENED)
            if not tally[OUTSIDE] or tally.keys() - {OUTSIDE, NOT_YET}
        ]

    def html(self, names: bool = False) -> Markup:
        realms = Counter(each.standing.realm for each in self.results)
        sections = [self._realm(realm, names) for realm, _ in realms.most_common()]
        return tag(
            "div.q-class",
            tag(
                "section.q-realms",
                sections or tag("p", "There is no campaign to show."),
                self._left_out(names),
                data_scroll="realms",
                tabindex=0,
                aria_label="Each campaign's territory",
            ),
            tag(
                "section.q-record",
                self._events(),
                data_scroll="record",
                tabindex=0,
                aria_label="Recorded events",
            ),
        )

    def page(self) -> bytes:
        """Without names, since a file is easily passed on."""
        heading = tag("h1", f"{self.title}: {counted(len(self.results), 'campaign')}")
        return document(self.title, "class.css", heading, self.html())

    def _left_out(self, names: bool) -> Markup | None:
        if not self.left_out:
            return None
        lines = (tag("li", f"{name}: " * names, reason) for name, reason in self.left_out)
        return folded(f"Not shown: {len(self.left_out)}", tag("ul", lines))

    def _realm(self, realm: str, names: bool) -> Markup:
        results = sorted(each for each in self.results if each.standing.realm == realm)
        standings = [each.standing for each in results]
        record, calendar = self.description.record, self.description.calendar
        turn = median_low(each.turn for each in standings)
        maps = {
            each: control.sphere(control.recorded_controls(record, each), record.counted_as(realm))
            for each in self._maps_about(turn)
        }
        shown, recorded = next(iter(maps.items()), (None, frozenset[str]()))
        territories = [frozenset(each.territory) for each in standings]
        sheet = Sheet(self.description.atlas, [*territories, *maps.values()], recorded)
        cards = [
            *(_record_card(sheet, each, maps[each]) for each in record.maps if each in maps),
            *(self._card(sheet, each, names, turn) for each in results),
        ]
        key = [tag("li", tag(f"i.q-shade-{n}"), words) for n, words in enumerate(SHADES, 1)]
        if shown:
            key.append(tag("li", tag("i.q-recorded"), f"The record, {shown.date}"))
        together = tag(
            "div.q-together",
            sheet.together(territories, [event.cell for event, _ in self.tallies()]),
            tag(
                "div",
                tag("h2", f"{standings[0].realm_name}, {calendar.date(turn)}"),
                _spreads(standings),
                tag("h4", f"Places, by how many of {counted(len(results), 'campaign')} hold them"),
                tag("ul.q-shades", key),
                folded("In words", self._in_words(territories, recorded)),
            ),
        )
        return joined(together, tag("div.q-results", cards), sheet.shapes())

    def _in_words(self, territories: Sequence[frozenset[str]], recorded: frozenset[str]) -> Markup:
        places = self.description.atlas.properties
        counts = Counter(cell for each in territories for cell in each).most_common()
        held = [(f"In {n} of {len(territories)}", places[cell]["name"]) for cell, n in counts]
        return places_under((), [*held, *(("In the record", places[c]["name"]) for c in recorded)])

    def _maps_about(self, turn: int) -> list[ControlMap]:
        """The record's nearest map, unless it shows only the opening and a later one is near."""
        record, calendar = self.description.record, self.description.calendar
        season = calendar.season_number(turn)
        if not (nearest := control.nearest_map(record, season)):
            return []
        later = [each for each in record.maps if season < each.date.first <= season + NEAR]
        return [*later[:1] * (nearest.date.first <= calendar.season_number(0)), nearest]

    def _card(self, sheet: Sheet, result: Result, names: bool, usual_turn: int) -> Markup:
        standing = result.standing
        gained = len(standing.territory) - standing.opened_with
        change = f" ({gained:+})".replace("-", "−") * bool(gained)
        caption = tag(
            "figcaption",
            tag("b", result.name if names else f"Campaign {result.number}"),
            tag("span", counted(len(standing.territory), "place"), change),
            (tag("small", f"{label}: {value}") for label, value in standing.gauges.items()),
            tag("em", f"Played to {self.description.calendar.date(standing.turn)}")
            if standing.turn != usual_turn
            else None,
        )
        return tag("figure", sheet.small(standing.territory), caption)

    def _events(self) -> Markup:
        realms = {each.standing.realm for each in self.results}
        record = self.description.record
        tallies = self.tallies()
        places = {
            event.cell
            for event, _ in tallies
            for party in (event.actor, event.against)
            if realms & {party, record.counted_as(party)}
        }
        near: dict[bool, list[Markup]] = {True: [], False: []}
        for event, tally in tallies:
            near[event.cell in places].append(_event(event, tally))
        nothing = tag("p", "The record has no event in these seasons that the rules could produce.")
        return joined(
            tag("h2", "The record, and your campaigns"),
            tag("ol", near[True]) if near[True] else None,
            tag("h4", "Elsewhere") if near[True] and near[False] else None,
            tag("ol", near[False]) if near[False] else None,
            None if near[True] or near[False] else nothing,
            tag("p.q-caution", NO_SCORE),
        )


def _record_card(sheet: Sheet, shown: ControlMap, territory: frozenset[str]) -> Markup:
    size = tag("span", counted(len(territory), "place"))
    caption = tag(
        "figcaption", tag("b", "The record"), size, tag("em", f"As of {shown.date.in_prose}")
    )
    return tag("figure.q-of-record", sheet.small(territory, outlined=False), caption)


def _event(event: RecordedEvent, tally: Counter[str]) -> Markup:
    present = [
        (f"q-{key.replace(' ', '-')}", tally[key], WORDS[key]) for key in WORDS if tally[key]
    ]
    doubt = f", {event.standing}" * (event.standing not in ("", "attested"))
    return tag(
        "li",
        tag("p", tag("b", event.when, doubt), " ", event.summary),
        tag("div.q-tally", (tag(f"i.{kind}", style=f"flex:{n}") for kind, n, _ in present)),
        tag("p.q-counts", (tag("span", tag(f"i.{k}"), f"{n} {words}") for k, n, words in present)),
    )


def _spreads(standings: Sequence[Standing]) -> Iterator[Markup]:
    values = {"Places that obey or pay": [str(len(each.territory)) for each in standings]}
    for standing in standings:
        for label, value in standing.gauges.items():
            values.setdefault(label, []).append(value)
    for label, found in values.items():
        if all(each.removeprefix("-").isdecimal() for each in found):
            least, *_, most = numbers = sorted(map(int, found * 2))
            told = f"{least} to {most}, median {median_low(numbers)}"
            told = f"{least} in each" if least == most else told
        else:
            told = ", ".join(f"{value} ({n})" for value, n in Counter(found).most_common())
        yield tag("p", tag("b", f"{label}: "), told)
