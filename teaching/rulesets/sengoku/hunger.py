"""How far an army is from its next meal."""

from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.sengoku.clans import is_besieging
from teaching.rulesets.sengoku.forecast import battle_ahead
from teaching.rulesets.sengoku.morale import is_broken, is_supplied
from teaching.rulesets.sengoku.orders.marching import March
from teaching.rulesets.sengoku.roads import FAR, routes, seasons_for


def _is_open(view: Situation, leader: Character, goal: str) -> bool:
    if March(leader.id, goal).refusal(view):
        return False
    sides = battle_ahead(view, leader, routes(view, leader).to(goal), invading=False)
    if sides is None:
        return True
    ours, theirs = (side.strength.value for side in sides)
    return not is_broken(view, leader) and theirs * 100 <= ours * view.parameters.odds.even


def seasons_from_food(view: Situation, key: str) -> int:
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
