"""The pages of the library: its contents, a note, a search, and the lists at the back."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup

from teaching.campaign.notes import HOW_TO_READ, note_html, search
from teaching.engine.names import fold
from teaching.storage.citations import Source
from teaching.storage.description import Description
from teaching.storage.frequencies import RARE
from teaching.storage.record import RecordedEvent
from teaching.storage.research import Note, Term
from teaching.ui.library.references import STANDINGS, note_links, recorded_event, to_leaf, to_note
from teaching.ui.markup import Content, joined, tag
from teaching.ui.panels.phrases import counted

# For each kind of note: the heading of its shelf, and what one of them is called.
KINDS = {
    "opening": ("The opening", "The opening"),
    "power": ("The powers", "A power"),
    "rules": ("The rules and their evidence", "The rules and their evidence"),
    "method": ("How we know", "How we know"),
    "excerpt": ("Voices from the sources", "From a primary source"),
}
MOST_EVENTS_FOUND = 12
WINTERS = "A Winter belongs to the year of its December, so it runs into the next."


def shelf(description: Description, kind: str) -> list[Note]:
    return [note for note in description.research.notes.values() if note.kind == kind]


def contents(description: Description) -> Markup:
    shelves = (
        tag("section", tag("h4", heading), tag("ul", (tag("li", to_note(n)) for n in notes)))
        for kind, (heading, _) in KINDS.items()
        if (notes := shelf(description, kind))
    )
    return joined(
        tag("h2", "Contents"),
        tag("p.q-faint", "What really happened, how we know, and what the game makes of it."),
        tag("div.q-shelves", shelves),
    )


def note(description: Description, key: str) -> Markup:
    def link(target: str) -> tuple[str, str]:
        return to_leaf(None, "note", target).removesuffix("</a>"), "</a>"

    shown = description.research.notes[key]
    return joined(
        tag("h4", KINDS[shown.kind][1]),
        tag("h2", shown.title),
        tag("div.q-prose", Markup(note_html(shown, description, link))),
        tag("footer", HOW_TO_READ, " ", to_leaf("How to read these notes", "standings")),
    )


def found(description: Description, query: str) -> Markup:
    wanted = fold(query).split()

    def has_all(*texts: str) -> bool:
        folded = fold(" ".join(texts))
        return bool(wanted) and all(word in folded for word in wanted)

    research = description.research
    hits = [
        tag("li", tag("b", to_note(each)), tag("p", _marked(snippet, wanted)))
        for each, snippet in search(research, query)
    ]
    terms = [term for term in research.glossary if has_all(term.term, term.meaning)]
    events = [each for each in description.record.events if has_all(each.when, each.summary)]
    told = [recorded_event(description, event) for event in events[:MOST_EVENTS_FOUND]]
    first = f", of which the first {len(told)}" if len(told) < len(events) else ""
    return joined(
        tag("h2", f"Search for “{query}”"),
        None
        if hits or terms or events
        else tag("p", "Nothing has all of those words. Try fewer, or another spelling."),
        [tag("h4", counted(len(hits), "note")), tag("ul.q-listing", hits)] if hits else None,
        [tag("h4", "In the glossary"), _terms(description, terms)] if terms else None,
        [tag("h4", counted(len(events), "recorded event"), first), tag("ul.q-listing", told)]
        if events
        else None,
    )


def _marked(snippet: str, wanted: list[str]) -> Markup:
    return Markup(" ").join(
        tag("mark", word) if any(each in fold(word) for each in wanted) else word
        for word in snippet.split()
    )


def glossary(description: Description) -> Markup:
    return joined(tag("h2", "Glossary"), _terms(description, description.research.glossary))


def _terms(description: Description, terms: Iterable[Term]) -> Markup:
    entries = []
    for term, meaning, key in sorted(terms, key=lambda each: fold(each.term)):
        about = description.research.notes.get(key)
        see = tag("small", " See ", to_note(about)) if about else None
        entries.append(tag("li", tag("p", tag("b", f"{term}. "), meaning, see)))
    return tag("ul.q-listing", entries)


def cited_sources(description: Description) -> list[Source]:
    """Those that a note, the record or an entry cites. An entry has only the citation's words."""
    record = description.record
    citations = [
        *(note.citations for note in description.research.notes.values()),
        *(event.citations for event in record.events),
        *(power.citations for power in record.powers.values()),
        *(shown.citations for shown in record.maps),
        *(holding.citations for shown in record.maps for _, holding in shown.changes),
    ]
    keys = {citation.key for each in citations for citation in each}
    entries = " ".join({remark.source for remark in description.remarks.values()})
    cited = (s for key, s in description.sources.items() if key in keys or s.cited("") in entries)
    return sorted(cited, key=lambda source: fold(source.cited("")))


def bibliography(description: Description) -> Markup:
    def work(author: str, title: str, year: str, remark: str) -> Markup:
        by = f"{author}, " if author not in ("", title) else None
        line = tag("p", by, tag("i", title), f" ({year})" if year else None)
        return tag("li", line, tag("small", remark))

    books = description.research.further_reading
    unopened = (
        tag("h3", "Further reading"),
        tag(
            "p.q-faint",
            "Nobody opened these in writing the notes, so nothing is cited from them. Check the "
            "details in a library’s catalogue before you cite one.",
        ),
        tag("ul.q-listing", (work(*book) for book in books)),
    )
    return joined(
        tag("h2", "Bibliography"),
        tag("h3", "Sources that are cited"),
        tag("p.q-faint", "Under each is the edition, or the part, that was consulted."),
        tag("ul.q-listing", (work(*source) for source in cited_sources(description))),
        unopened if books else None,
    )


def events(description: Description) -> Markup:
    cells = description.state.tables["cell"]
    years = (
        (
            tag("h4", year),
            tag(
                "ul.q-listing",
                (
                    recorded_event(description, event, _place(cells[event.cell].name))
                    if event.cell in cells
                    else recorded_event(description, event)
                    for event in within
                ),
            ),
        )
        for year, within in groupby(description.record.events, lambda event: event.date.year)
    )
    return joined(
        tag("h2", "What really happened"),
        tag(
            "p.q-faint",
            "The record follows the sources. Nothing that you play changes it. ",
            WINTERS,
        ),
        years,
    )


def _place(name: str) -> Markup:
    return tag("small", tag("i", "On the game’s map: "), name)


def unruled_events(description: Description) -> list[RecordedEvent]:
    return [event for event in description.record.events if event.kind == "context"]


def rare_events(description: Description) -> list[RecordedEvent]:
    """Those of a kind that the game has, which computer play rarely or never brings about."""
    rare = {key for key, frequency in description.frequencies.items() if frequency.is_rare}
    return [e for e in description.record.events if e.id in rare and e.kind != "context"]


def misses(description: Description) -> Markup:
    measured = description.frequencies
    rare = [
        recorded_event(description, event, tag("p.q-frequency", measured[event.id].in_words))
        for event in rare_events(description)
    ]
    unruled = [recorded_event(description, event) for event in unruled_events(description)]
    lead = "Nobody has yet measured how often this scenario produces the recorded events."
    if measured:
        lead = (
            f"The computer played this scenario many times. {'These' if rare else 'No'} recorded "
            f"events came about in fewer than one campaign in {RARE}. If one is missing from "
            "yours, suspect the model before your own choices."
        )
    return joined(
        tag("h2", "What the model gets wrong"),
        tag("p", lead),
        note_links(shelf(description, "method"), "On its limits and its sources"),
        [tag("h4", "Rarely or never produced"), tag("ul.q-listing", rare)] if rare else None,
        [tag("h4", "The game has no rule for these"), tag("ul.q-listing", unruled)]
        if unruled
        else None,
    )


def standings(description: Description) -> Markup:
    meanings: list[Content] = [
        tag("li", tag("p", tag("span.q-badge", name), f" {meaning}"))
        for name, meaning in STANDINGS.items()
    ]
    return joined(
        tag("h2", "How to read these notes"),
        tag("p", HOW_TO_READ),
        tag("p", "A place, a person and a recorded event each have one of three standings."),
        tag("ul.q-listing", meanings),
        tag(
            "p",
            "Where sources disagree on a date, an event gives the range and says why. ",
            WINTERS,
        ),
        tag("p", description.caveat),
    )
