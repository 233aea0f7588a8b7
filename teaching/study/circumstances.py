"""How a campaign stood, and what it did instead, around the date of a recorded event."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice, zip_longest

from teaching.engine.calendar import TURNS_A_YEAR, Calendar
from teaching.engine.causes import Happening, happenings
from teaching.engine.events import Ref
from teaching.engine.state import State, relation_id
from teaching.engine.tree import Node
from teaching.engine.wording import MINOR
from teaching.storage.record import Record, RecordedEvent
from teaching.study.control import control_of
from teaching.study.deeds import AT_A_PLACE, Act

MOST_NEARBY = 8
_TERMS = {"war": "at war", "truce": "under a truce", "alliance": "allies"}


def how_it_stood(wanted: Act, state: State) -> str:
    """A clause on the state of the matter, such as "Zhongdu was held by Jin", or ""."""
    kind, actor, against, cell, key = wanted
    realms, person = state.tables["polity"], state.tables["character"].get(key)
    if kind == "died":
        return f"{person.name} was still alive" if person else ""
    if kind == "defected":
        return f"{person.name} served {realms[person.allegiance].name}" if person else ""
    if kind == "succeeded":
        ruler = actor in realms and state.tables["character"].get(realms[actor].ruler)
        return f"the ruler of {realms[actor].name} was {ruler.name}" if ruler else ""
    if kind in AT_A_PLACE:
        place = state.tables["cell"][cell]
        held = control_of(state, place)
        names = [realms[each].name for each in (held.holder, held.overlord) if each in realms]
        return f"{place.name} was held by {', under '.join(names)}" if names else ""
    if actor not in realms or against not in realms:
        return ""
    for vassal, lord in ((against, actor), (actor, against)):
        if realms[vassal].overlord == lord:
            return f"{realms[vassal].name} stood under {realms[lord].name}"
    bonds = state.tables["relation"]
    terms = [said for bond, said in _TERMS.items() if relation_id(bond, actor, against) in bonds]
    both = f"{realms[actor].name} and {realms[against].name}"
    return f"{both} were {' and '.join(terms) or 'neither at war nor allied'}"


def holds(wanted: Act, state: State) -> bool:
    """Whether this state shows the result of the act, if it is of a kind that lasts."""
    kind, actor, against, cell, person = wanted
    realms, place = state.tables["polity"], state.tables["cell"][cell]
    match kind:
        case "captured":
            return bool(place.allegiance == actor)
        case "yielded":
            return control_of(state, place).obeys(actor)
        case "sacked":
            return bool(place.stats.get("submission") == "Devastated")
        case "submitted":
            return against in realms and realms[against].overlord == actor
        case "succeeded":
            return actor in realms and realms[actor].ruler == person
        case "war" | "alliance" | "peace":
            bond = "truce" if kind == "peace" else kind
            return relation_id(bond, actor, against) in state.tables["relation"]
    return False


def has_come_about(event: RecordedEvent, wanted: Act, opening: State, season: int) -> bool:
    """Whether an opening, in this season, already shows the result of a recorded event.

    These are the results that show as an absence. `deeds_in` finds the rest.
    """
    kind, actor, against, cell, key = wanted
    realms, person = opening.tables["polity"], opening.tables["character"].get(key)
    if event.date.first > season:
        return False
    if kind == "context":
        return event.latest.last == season
    if kind in ("fell", "submitted"):
        cells = opening.tables["cell"]
        landless = all(each.allegiance != against for each in cells.values())
        return landless and control_of(opening, cells[cell]).obeys(actor)
    if kind == "revolted":
        return {actor, against} <= realms.keys() and realms[actor].overlord != against
    if kind == "defected":
        serves = person.allegiance if person else against
        return serves != against and against in realms and actor in ("", serves)
    # Being absent or at peace shows nothing of a death or a peace that may be still to come.
    if event.date.first == season:
        return False
    if kind == "peace":
        at_war = relation_id("war", actor, against) in opening.tables["relation"]
        return {actor, against} <= realms.keys() and not at_war
    return kind == "died" and person is None


def nearby(
    event: RecordedEvent,
    record: Record,
    line: Sequence[Node],
    calendar: Calendar,
    neighbours: Mapping[str, Sequence[str]],
) -> list[Happening]:
    """What most concerned the event's place, people and realms within a year of it, in order.

    Each of them has a turn in the choosing, so that the busiest does not crowd out the rest.
    """
    realms = dict.fromkeys(filter(None, (event.actor, event.against)))
    subjects = [
        {("cell", event.cell)},
        *({("character", key)} for key in event.people),
        *({("polity", realm), ("polity", record.counted_as(realm))} for realm in realms),
        {("cell", cell) for cell in neighbours.get(event.cell, ())},
    ]
    seasons = range(event.date.first - TURNS_A_YEAR, event.latest.last + TURNS_A_YEAR + 1)
    about: list[list[tuple[int, Happening]]] = [[] for _ in subjects]
    for node in (node for node in line if calendar.season_number(node.turn - 1) in seasons):
        for each in filter(_is_news, happenings(node)):
            named = {ref[:2] for ref in each.mentions} | {c[:2] for c in each.event.changes}
            touched = [n for n, subject in enumerate(subjects) if subject & named]
            for n in touched:
                about[n].append((len(touched) * each.sentence.weight, each))
    turns = zip_longest(*(sorted(some, key=lambda pair: -pair[0]) for some in about))
    best: dict[tuple[str, Ref | None], Happening] = {}
    for _, each in filter(None, chain.from_iterable(turns)):
        # Someone who does the same thing every season is told doing it once.
        best.setdefault((each.event.key, next(iter(each.mentions), None)), each)
    chosen = islice(best.values(), MOST_NEARBY)
    return sorted(chosen, key=lambda each: (each.node.turn, each.position))


def _is_news(happening: Happening) -> bool:
    """An offer is told by its answer."""
    return happening.sentence.weight >= MINOR and not (happening.is_order or happening.is_offer)
