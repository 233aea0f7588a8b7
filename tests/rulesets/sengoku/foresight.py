"""Whether a hungry army had a better order, by what its leader could see."""

from statistics import fmean, median

from teaching.engine.orders import FIELD
from teaching.engine.situation import Situation
from teaching.rulesets.sengoku.clans import is_hostile
from teaching.rulesets.sengoku.hunger import seasons_from_food
from teaching.rulesets.sengoku.orders.diplomacy import DeclareWar
from teaching.rulesets.sengoku.orders.marching import Hold, March
from teaching.rulesets.sengoku.orders.war import GiveBattle, Invade, Storm
from teaching.rulesets.sengoku.policies import AVOID, STAND
from teaching.rulesets.sengoku.roads import reach
from tests.rulesets.rehearsal import orders_of, rehearsals

THROWS, THROWS_TO_CONFIRM = 9, 51
# In seasons. A lost army counts as this far from food, so that one disaster does not swamp a mean.
HOPELESS = 12


def _rehearsed(view, key, orders):
    """How far from food these orders usually leave the army, and with how many men."""
    played = rehearsals(view, view.characters[key].allegiance, orders, THROWS)
    ends = [Situation(view.setting, end) for end, _ in played]
    return median(seasons_from_food(end, key) for end in ends), median(end.men(key) for end in ends)


def _on_average(view, key, orders):
    played = rehearsals(view, view.characters[key].allegiance, orders, THROWS_TO_CONFIRM)
    ends = [Situation(view.setting, end) for end, _ in played]
    seasons = (min(HOPELESS, seasons_from_food(end, key)) for end in ends)
    return fmean(seasons), fmean(end.men(key) for end in ends)


def _alternatives(view, key):
    """Every march, hold and attack within a season's reach, but none that opens a war."""
    leader = view.characters[key]
    near = [leader.cell, *reach(view, leader)]
    hostile = [cell for cell in near if is_hostile(view, leader.allegiance, view.cells[cell])]
    orders = [Hold(key), Storm(key), GiveBattle(key), *(Invade(key, cell) for cell in hostile)]
    orders += [March(key, cell, stance) for cell in near for stance in (AVOID, STAND)]
    return [order for order in orders if order.refusal(view) is None]


def _opens_a_war(view, order):
    clan = view.characters[order.actor].allegiance
    invades = isinstance(order, Invade) and not is_hostile(view, clan, view.cells[order.target])
    return invades or isinstance(order, DeclareWar)


def better_order(game, node, key, confirm=False):
    """An order that does better for this army than all that its clan ordered, or None."""
    view = game.view_of(node.parent)
    if key not in view.forces:
        return None
    return beats(view, key, orders_of(view, node.events, view.characters[key].allegiance), confirm)


def beats(view, key, orders, confirm=False):
    """An order that leaves the army nearer to food, and loses fewer men than that saves.

    The rest of the clan keeps its orders, but the lord holds back any new war. Nine throws can
    flatter a gamble: to `confirm`, the order must gain half a season on the average of many.
    """
    outcome, least_gain = (_on_average, 0.5) if confirm else (_rehearsed, 1)
    seasons, men = outcome(view, key, orders)
    a_seasons_hunger = view.men(key) * view.parameters.attrition.loss / 100
    others = [o for o in orders if (o.actor, o.slot) != (key, FIELD) and not _opens_a_war(view, o)]
    for order in _alternatives(view, key) if seasons else ():
        nearer, left = outcome(view, key, [*others, order])
        gain = seasons - nearer
        if gain >= least_gain and men - left <= gain * a_seasons_hunger:
            return order
    return None
