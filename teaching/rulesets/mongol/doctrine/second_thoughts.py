"""A realm's own orders can strand an army on bare ground, as when its ruler makes peace.

So the season is tried beforehand, whenever an army that is short of grass might stand still.
"""

from teaching.engine.events import Event, Ref
from teaching.engine.orders import FIELD, Advice
from teaching.engine.rehearsal import Rehearsal, rehearse
from teaching.engine.state import Character
from teaching.rulesets.mongol.doctrine.council import Council
from teaching.rulesets.mongol.doctrine.forage import is_pinned, short_of_grass, to_pasture
from teaching.rulesets.mongol.orders.marching import March

# An army that is stranded on any of so many throws of the dice goes to grass instead.
THROWS = 3
HUNGER = ("overstocked", "herds_fail")
WORK = ("terms_offered", "invests", "gate_stays_shut")


def _names(event: Event, fact: str, key: str) -> bool:
    return isinstance(named := event.facts.get(fact), Ref) and named.id == key


def _is_stranded(rehearsal: Rehearsal, leader: Character) -> bool:
    """Whether its horses went hungry where it began, with no parley or fight to show for it."""
    here = [event for event in rehearsal.events if _names(event, "cell", leader.cell)]
    hungry = any(event.key in HUNGER and _names(event, "person", leader.id) for event in here)
    return hungry and not any(e.key in WORK or "outcome" in e.facts for e in here)


def _at_risk(council: Council, advice: list[Advice]) -> list[Character]:
    view, hungry = council.view, short_of_grass(council.view)
    marching = {order.actor for order, _ in advice if isinstance(order, March)}
    leaders = (p for p in view.leaders_of(council.polity) if p.id in hungry and not p.played)
    return [p for p in leaders if p.id not in marching and not is_pinned(council, p.cell)]


def on_second_thoughts(council: Council, advice: list[Advice]) -> list[Advice]:
    view, at_risk = council.view, _at_risk(council, advice)
    if not at_risk:
        return advice
    orders = [order for order, _ in advice]
    rehearsals = [rehearse(view, council.polity, orders, throw) for throw in range(THROWS)]
    for leader in at_risk:
        if any(_is_stranded(rehearsal, leader) for rehearsal in rehearsals):
            moves = (idea for idea in to_pasture(council, leader) if not idea.order.refusal(view))
            if move := next(moves, None):
                advice = [i for i in advice if (i.order.actor, i.order.slot) != (leader.id, FIELD)]
                advice.append(move)
                council.allow_for(leader, move.order)
    return advice
