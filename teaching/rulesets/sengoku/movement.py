"""The season's marches (S-MARCH)."""

from teaching.engine.orders import FIELD
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.marching import Trip, go, march_together, tell_who_stopped
from teaching.rulesets.sengoku.clans import is_shut_in
from teaching.rulesets.sengoku.fealty import feel_the_march
from teaching.rulesets.sengoku.morale import is_supplied
from teaching.rulesets.sengoku.roads import routes, timetable


def march(turn: Turn) -> None:
    """Everyone whose order has a destination sets out for it."""
    timetables = {}
    for plan in turn.still_legal(plan for (_, slot), plan in turn.plans.items() if slot == FIELD):
        person, goal = turn.characters[plan.order.actor], plan.order.destination(turn)
        if goal in ("", person.cell):
            continue
        stage = timetable(turn, person, routes(turn, person).to(goal))
        if stage and _is_diverted_from_food(turn, person, goal, stage[-1][1]):
            turn.cancel(plan, "The road has been closed, and the way round has no supplies.")
        else:
            timetables[person.id] = stage
    trips = march_together(turn, timetables, lambda key: not is_shut_in(turn, turn.characters[key]))
    for key, trip in trips.items():
        person = turn.characters[key]
        if len(trip.cells) > 1:
            _arrive(turn, person, trip)
        elif trip.stopped_by:
            tell_who_stopped(turn, person, trip, turn.motive(person))


def _is_diverted_from_food(turn: Turn, person: Character, goal: str, halt: str) -> bool:
    """Whether a fed army would end the season hungry, and not where it was bound as it began."""
    clan = person.allegiance
    if person.id not in turn.forces or is_supplied(turn, clan, halt):
        return False
    earlier = Situation(turn.setting, turn.began)
    if person.id not in earlier.forces or not is_supplied(turn, clan, person.cell):
        return False
    leader = earlier.characters[person.id]
    planned = timetable(earlier, leader, routes(earlier, leader).to(goal))
    return bool(planned) and planned[-1][1] != halt


def _arrive(turn: Turn, person: Character, trip: Trip) -> None:
    armed = person.id in turn.forces
    event = go(turn, "marches" if armed else "travels", person, trip.cells, turn.motive(person))
    if armed:
        turn.set(event, turn.forces[person.id], last_marched=turn.turn)
        feel_the_march(turn, turn.characters[person.id], event)
    if trip.stopped_by:
        tell_who_stopped(turn, person, trip, event)
