"""The season's marches (S-MARCH)."""

from teaching.engine.orders import FIELD
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.marching import Trip, go, march_together, tell_who_stopped
from teaching.rulesets.sengoku.clans import is_shut_in
from teaching.rulesets.sengoku.fealty import feel_the_march
from teaching.rulesets.sengoku.roads import routes, timetable


def march(turn: Turn) -> None:
    """Everyone whose order has a destination sets out for it."""
    timetables = {}
    for plan in turn.still_legal(plan for (_, slot), plan in turn.plans.items() if slot == FIELD):
        person, goal = turn.characters[plan.order.actor], plan.order.destination(turn)
        if goal not in ("", person.cell):
            timetables[person.id] = timetable(turn, person, routes(turn, person).to(goal))
    trips = march_together(turn, timetables, lambda key: not is_shut_in(turn, turn.characters[key]))
    for key, trip in trips.items():
        person = turn.characters[key]
        if len(trip.cells) > 1:
            _arrive(turn, person, trip)
        elif trip.stopped_by:
            tell_who_stopped(turn, person, trip, turn.motive(person))


def _arrive(turn: Turn, person: Character, trip: Trip) -> None:
    armed = person.id in turn.forces
    event = go(turn, "marches" if armed else "travels", person, trip.cells, turn.motive(person))
    if armed:
        turn.set(event, turn.forces[person.id], last_marched=turn.turn)
        feel_the_march(turn, turn.characters[person.id], event)
    if trip.stopped_by:
        tell_who_stopped(turn, person, trip, event)
