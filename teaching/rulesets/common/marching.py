"""Everyone moves at once, step by step, and hostile armies stop each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm

from teaching.engine.events import Cause
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.trails import remember_march

# The cells that someone will enter, each with the fraction of the season gone when they do.
Timetable = Sequence[tuple[Fraction, str]]


@dataclass(slots=True)
class Trip:
    """Where someone really went, starting with where they were, and who stopped them."""

    cells: list[str] = field(default_factory=list)
    stopped_by: str = ""


def has_moved(turn: Turn, person: Character) -> bool:
    return turn.has_changed(person, "cell")


def already_there(view: Situation, traveller: str, goal: str) -> str | None:
    """Judged from where the season began, or a march would lapse by arriving."""
    people = view.began.tables["character"] if isinstance(view, Turn) else view.characters
    person = people[traveller]
    return f"{person.name} is already there." if person.cell == goal else None


def go(turn: Turn, key: str, person: Character, cells: Sequence[str], cause: Cause) -> int:
    """Record a journey along `cells`, which begin where the person is."""
    start, end = turn.cells[cells[0]], turn.cells[cells[-1]]
    event = turn.record(key, [cause], person=person, start=start, cell=end, route="|".join(cells))
    turn.set(event, person, cell=end.id)
    if force := turn.forces.get(person.id):
        turn.set(event, force, came_from=cells[-2])
        if key == "marches":
            remember_march(turn, event, force, start.id, end.id)
    return event


def tell_who_stopped(turn: Turn, person: Character, trip: Trip, cause: Cause) -> None:
    enemy, cell = turn.characters[trip.stopped_by], turn.cells[trip.cells[-1]]
    turn.record("intercepted", [cause], person=person, enemy=enemy, cell=cell)


def march_together(
    view: Situation, timetables: Mapping[str, Timetable], in_the_field: Callable[[str], bool]
) -> dict[str, Trip]:
    """The trips that result. `in_the_field` says whether an army that stays put bars the way."""
    trips = {key: Trip([view.characters[key].cell]) for key in timetables}
    armies = {
        leader: view.characters[leader].cell
        for leader in view.forces
        if leader in timetables or in_the_field(leader)
    }

    def hostile(first: str, second: str) -> bool:
        people = view.characters
        return view.at_war(people[first].allegiance, people[second].allegiance)

    def stop(leader: str, by: str) -> None:
        if leader in trips and not trips[leader].stopped_by:
            trips[leader].stopped_by = by

    for due in _in_order_of_time(timetables):
        steps = {key: cell for key, cell in due.items() if not trips[key].stopped_by}
        crossing: dict[tuple[str, str], list[str]] = {}
        for leader, cell in steps.items():
            if leader in armies:
                crossing.setdefault((armies[leader], cell), []).append(leader)
        # Of two that would swap cells, the smaller is caught before it leaves.
        for (here, there), leaders in crossing.items():
            for other in crossing.get((there, here), ()):
                for leader in leaders:
                    smaller = (view.men(leader), leader) < (view.men(other), other)
                    if smaller and hostile(leader, other):
                        stop(leader, other)
        moved = [key for key in steps if not trips[key].stopped_by]
        for key in moved:
            trips[key].cells.append(steps[key])
        arrived = {key: steps[key] for key in moved if key in armies}
        armies.update(arrived)
        entered = set(arrived.values())
        met = [(other, cell) for other, cell in armies.items() if cell in entered]
        for leader, here in arrived.items():
            for other, cell in met:
                if cell == here and other != leader and hostile(leader, other):
                    stop(leader, other)
                    stop(other, leader)
    return trips


def _in_order_of_time(timetables: Mapping[str, Timetable]) -> list[dict[str, str]]:
    """For each moment at which anyone moves, who enters which cell."""
    # Fractions are slow to hash and to compare, so count in ticks that divide them all.
    ticks = lcm(*{moment.denominator for each in timetables.values() for moment, _ in each})
    moments: dict[int, dict[str, str]] = {}
    for key, timetable in timetables.items():
        for moment, cell in timetable:
            moments.setdefault(moment.numerator * ticks // moment.denominator, {})[key] = cell
    return [moments[tick] for tick in sorted(moments)]
