"""The season's marches."""

from collections.abc import Sequence

from teaching.engine.events import Cause
from teaching.engine.orders import FIELD
from teaching.engine.rule import rule
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.acts import has_posture
from teaching.rulesets.common.marching import Trip, go, has_moved, march_together, tell_who_stopped
from teaching.rulesets.mongol.policies import Sallying
from teaching.rulesets.mongol.roads import route_to, timetable
from teaching.rulesets.mongol.sides import behind_walls, is_friendly
from teaching.rulesets.mongol.stats import CONDITION


def is_in_the_field(turn: Turn, leader: Character) -> bool:
    """An army at its own walls stays inside them, unless it sallies or has come to relieve them."""
    relieving = has_moved(turn, leader) and leader.cell in turn.sieges
    return not behind_walls(turn, leader) or relieving or has_posture(turn, leader, Sallying)


@rule(
    "M-MOVE-2",
    "Desert",
    scenario="""A march through Desert costs an army one band of condition, unless it ends at an
    Oasis or a friendly City.""",
    house="""This is judged as each season ends, and a Desert cell takes {steps.desert} of the
    season's steps.""",
)
def desert_takes_its_toll(view: Situation, leader: Character, entered: Sequence[str]) -> bool:
    """Whether a season's march through these cells costs a band."""
    end = view.cells[entered[-1]]
    standing_city = end["landmark"] == "City" and end["submission"] != "Devastated"
    watered = end["terrain"] == "Oasis" or (
        standing_city and is_friendly(view, leader.allegiance, end)
    )
    return not watered and any(view.cells[cell]["terrain"] == "Desert" for cell in entered)


def march(turn: Turn) -> None:
    """Everyone whose order has a destination sets out for it."""
    timetables = {}
    waiting = [p for p in turn.plans.values() if p.order.slot == FIELD and not p.carried_out]
    for plan in turn.still_legal(waiting):
        person, goal = turn.characters[plan.order.actor], plan.order.destination(turn)
        if goal and (route := route_to(turn, person, goal)):
            timetables[person.id] = timetable(turn, person, route)
    trips = march_together(
        turn, timetables, lambda key: is_in_the_field(turn, turn.characters[key])
    )
    for key, trip in trips.items():
        person = turn.characters[key]
        if len(trip.cells) > 1:
            _arrive(turn, person, trip, bound_for=timetables[key][-1][1])
        elif trip.stopped_by:
            tell_who_stopped(turn, person, trip, turn.motive(person))


def _arrive(turn: Turn, person: Character, trip: Trip, bound_for: str) -> None:
    key = "marches" if person.id in turn.forces else "travels"
    event = go(turn, key, person, trip.cells, turn.motive(person))
    if trip.stopped_by and trip.cells[-1] != bound_for:
        tell_who_stopped(turn, person, trip, event)
    if person.id in turn.forces and desert_takes_its_toll(turn, person, trip.cells[1:]):
        wear(turn, "desert_march", person, event)


def wear(turn: Turn, key: str, leader: Character, cause: Cause, to: str = "") -> None:
    """Lower an army's condition by one band, or `to` a given one."""
    force, cell = turn.forces[leader.id], turn.cells[turn.characters[leader.id].cell]
    condition = to or CONDITION.step(force["condition"], -1)
    if condition != force["condition"]:
        event = turn.record(key, [cause], person=leader, cell=cell, condition=condition)
        turn.set(event, force, condition=condition)
