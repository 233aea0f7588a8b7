"""A season as one realm can foresee it, for a doctrine that wants to try its orders first."""

from collections.abc import Sequence
from typing import NamedTuple

from teaching.engine.events import Event, trace
from teaching.engine.orders import Given, Order
from teaching.engine.resolve import play_out
from teaching.engine.situation import Situation
from teaching.engine.state import State
from teaching.engine.turn import Turn

# No campaign has a negative seed, so a rehearsal says nothing about the dice to come.
_FIRST_SEED = -1000


class Rehearsal(NamedTuple):
    end: Situation
    events: tuple[Event, ...]


def rehearse(view: Situation, realm: str, orders: Sequence[Order], throw: int) -> Rehearsal:
    """How the season would go if no other realm moved, on this throw of made-up dice.

    Of two orders that clash the first is kept, as it is when a doctrine gives them.
    """
    turn = Turn(view.setting, State(view.turn, view.tables), _FIRST_SEED - throw)
    turn.recall(view)
    for task in view.tasks.values():
        if view.characters[task.id].allegiance != realm:
            turn.remove(turn.record("order_ended", [trace(task)], text=task.name), task)
    kept = {(order.actor, order.slot): order for order in reversed(orders)}
    state, events = play_out(turn, map(Given, kept.values()))
    end = Situation(view.setting, state)
    end.recall(turn)
    return Rehearsal(end, events)
