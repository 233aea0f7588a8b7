"""Whether a hungry army had a better order, by what its leader could see."""

from statistics import median

from teaching.engine.orders import FIELD
from teaching.engine.situation import Situation
from teaching.rulesets.sengoku.clans import is_besieging, is_hostile
from teaching.rulesets.sengoku.forecast import battle_ahead
from teaching.rulesets.sengoku.morale import is_broken, is_supplied
from teaching.rulesets.sengoku.orders.diplomacy import DeclareWar
from teaching.rulesets.sengoku.orders.marching import Hold, March
from teaching.rulesets.sengoku.orders.war import GiveBattle, Invade, Storm
from teaching.rulesets.sengoku.policies import AVOID, STAND
from teaching.rulesets.sengoku.roads import FAR, reach, routes, seasons_for
from tests.rulesets.rehearsal import orders_of, rehearsals

THROWS = 9


def _is_open(view, leader, goal):
    if March(leader.id, goal).refusal(view):
        return False
    sides = battle_ahead(view, leader, routes(view, leader).to(goal), invading=False)
    if sides is None:
        return True
    ours, theirs = (side.strength.value for side in sides)
    return not is_broken(view, leader) and theirs * 100 <= ours * view.parameters.odds.even


def seasons_from_food(view, key):
    """By its siege, or a road on which nothing outmatches it. A lost army is never fed."""
    if key not in view.forces:
        return FAR
    leader = view.characters[key]
    if is_supplied(view, leader.allegiance, leader.cell):
        return 0
    ways = routes(view, leader)
    fed = (
        cell for cell, _ in ways.nearest_first(FAR) if is_supplied(view, leader.allegiance, cell)
    )
    roads = (ways.to(cell) for cell in fed if _is_open(view, leader, cell))
    waits = [seasons_for(view, leader, road) for road in roads]
    if is_besieging(view, leader.allegiance, leader.cell):
        waits.append(max(0, view.sieges[leader.cell]["falls"] - view.turn) + 1)
    return min(waits, default=FAR)


def _rehearsed(view, key, orders):
    """How far from food these orders usually leave the army, and with how many men."""
    played = rehearsals(view, view.characters[key].allegiance, orders, THROWS)
    ends = [Situation(view.setting, end) for end, _ in played]
    return median(seasons_from_food(end, key) for end in ends), median(end.men(key) for end in ends)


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


def better_order(game, node, key):
    """An order that does better for this army than all that its clan ordered, or None."""
    view = game.view_of(node.parent)
    if key not in view.forces:
        return None
    return beats(view, key, orders_of(view, node.events, view.characters[key].allegiance))


def beats(view, key, orders):
    """An order that leaves the army nearer to food, and loses fewer men than that saves.

    The rest of the clan keeps its orders, but the lord holds back any new war.
    """
    seasons, men = _rehearsed(view, key, orders)
    a_seasons_hunger = view.men(key) * view.parameters.attrition.loss / 100
    others = [o for o in orders if (o.actor, o.slot) != (key, FIELD) and not _opens_a_war(view, o)]
    for order in _alternatives(view, key) if seasons else ():
        nearer, left = _rehearsed(view, key, [*others, order])
        if nearer < seasons and men - left <= (seasons - nearer) * a_seasons_hunger:
            return order
    return None
