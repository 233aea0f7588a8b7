"""Replaying a season as one realm could have foreseen it: nobody else moves."""

from teaching.engine.order_text import read_order
from teaching.engine.orders import Given
from teaching.engine.resolve import resolve
from teaching.engine.state import State


def orders_of(view, events, realm):
    """What a realm's people ordered in the season that began with `view`."""
    given = (event.facts for event in events if event.key == "order")
    ours = (facts for facts in given if view.characters[facts["actor"].id].allegiance == realm)
    return [read_order(view, facts["text"]) for facts in ours]


def rehearsals(view, realm, orders, throws):
    """The next state and its events, for each throw of the dice."""
    tasks = {k: task for k, task in view.tasks.items() if view.characters[k].allegiance == realm}
    still, given = State(view.turn, {**view.tables, "task": tasks}), list(map(Given, orders))
    # No campaign has a negative seed, so these are not the dice that were really thrown.
    return [resolve(view.setting, still, given, seed) for seed in range(-throws, 0)]
