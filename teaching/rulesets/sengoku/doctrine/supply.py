"""Where an army will find food, and what stands in its way."""

from itertools import pairwise
from typing import NamedTuple

from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.sengoku.clans import (
    are_allies,
    columns_at,
    enemies_at,
    is_besieging,
    is_friendly,
    is_hostile,
    is_shut_in,
)
from teaching.rulesets.sengoku.doctrine.judgement import can_storm, power_of
from teaching.rulesets.sengoku.doctrine.plans import Host
from teaching.rulesets.sengoku.fealty import DISAFFECTED
from teaching.rulesets.sengoku.forecast import battle_ahead
from teaching.rulesets.sengoku.morale import is_broken, is_supplied
from teaching.rulesets.sengoku.roads import FAR, routes, timetable
from teaching.rulesets.sengoku.rout import way_out

# A road that a stronger enemy bars counts as so many seasons longer.
BARRED = 100


class Outlook(NamedTuple):
    """Where an army would be fed, and how many hungry seasons it would end before that."""

    hungry: int
    food: str


def halts(view: Situation, leader: Character, goal: str) -> list[str]:
    """Where the army would end each season on the way."""
    route, ends = routes(view, leader).to(goal), []
    while route:
        steps = len(timetable(view, leader, route))
        ends.append(route[steps - 1])
        route = route[steps:]
    return ends


def is_cut_off(view: Situation, leader: Character) -> bool:
    return not is_supplied(view, leader.allegiance, leader.cell)


def would_starve(view: Situation, leader: Character, goal: str) -> bool:
    return not all(will_have_food(view, leader, key) for key in halts(view, leader, goal))


def is_sure_of_food(view: Situation, clan: str, cell: str) -> bool:
    """A province that is besieged or disaffected may be lost before the army has eaten."""
    sources = (view.cells[key] for key in view.board.within(cell, 1) if key not in view.sieges)
    return any(is_friendly(view, clan, s) and s["loyalty"] not in DISAFFECTED for s in sources)


def is_barred(view: Situation, leader: Character, goal: str) -> bool:
    return any(enemies_at(view, leader.allegiance, key) for key in routes(view, leader).to(goal))


def will_have_food(view: Situation, leader: Character, cell: str) -> bool:
    """Whether the army would be supplied there, once this season's doomed castles have fallen."""
    clan = leader.allegiance

    def will_feed(key: str) -> bool:
        siege = view.sieges.get(key)
        abandoned = key == leader.cell != cell and is_besieging(view, clan, key)
        if siege and siege["falls"] <= view.turn and not abandoned:
            # A siege that is overdue has been fought to a standstill, and may be again.
            return siege["falls"] == view.turn and are_allies(view, clan, siege["clan"])
        if key != leader.cell and is_besieging(view, clan, key):
            comrades = [p for p in columns_at(view, clan, key) if not p.played]
            return bool(comrades) and can_storm(view, comrades)
        return is_friendly(view, clan, view.cells[key])

    return any(map(will_feed, view.board.within(cell, 1)))


def is_about_to_be_cut_off(view: Situation, leader: Character) -> bool:
    return not (is_cut_off(view, leader) or will_have_food(view, leader, leader.cell))


def _gives_ground(view: Situation, host: Host, route: tuple[str, ...]) -> bool:
    """Whether the first battle on this road is more than the columns can face."""
    leader, *comrades = host
    if (sides := battle_ahead(view, leader, route, invading=False)) is None:
        return False
    ours, theirs = (side.strength.value for side in sides)
    ours += power_of(view, comrades)
    return is_broken(view, leader) or theirs * 100 > ours * view.parameters.odds.even


def _ends_in(view: Situation, host: Host, halt: str) -> str:
    """Where a season's march would leave the army if nobody else moved, or "" if it is cornered."""
    leader = host[0]
    clan, route = leader.allegiance, routes(view, leader).to(halt)
    for count, (came_from, key) in enumerate(pairwise((leader.cell, *route)), start=1):
        if view.cells[key].allegiance != clan and _gives_ground(view, host, route[:count]):
            refuge = way_out(view, clan, key, came_from)
            return refuge.id if refuge else ""
        if any(not is_shut_in(view, foe) for foe in enemies_at(view, clan, key)):
            return key
    return halt


def outlook(view: Situation, leader: Character, halt: str, comrades: Host) -> Outlook:
    """After this season's march to `halt`, where `comrades` are bound too, and the best road on."""
    if not (end := _ends_in(view, [leader, *comrades], halt)):
        return Outlook(FAR + 1, "")
    if will_have_food(view, leader, end):
        return Outlook(0, end)
    there = leader.changed("cell", end)
    ways = routes(view, there)

    def by_way_of(food: str) -> Outlook:
        shut = is_broken(view, leader) and is_hostile(view, leader.allegiance, view.cells[food])
        barred = shut or _gives_ground(view, [there], ways.to(food))
        return Outlook(len(halts(view, there, food)) + BARRED * barred, food)

    fed = (key for key, _ in ways.nearest_first(FAR) if will_have_food(view, leader, key))
    return min(map(by_way_of, fed), key=lambda each: each.hungry, default=Outlook(FAR, ""))
