"""How a computer player sizes things up. It can be wrong."""

from collections.abc import Iterable, Iterator

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.engine.situation import Situation, derived
from teaching.engine.state import Cell, Character
from teaching.rulesets.common.men import men_of
from teaching.rulesets.common.trails import tried_in_vain
from teaching.rulesets.mongol.quriltai import is_distant
from teaching.rulesets.mongol.roads import FAR, pace, road_map, route_to, routes, timetable
from teaching.rulesets.mongol.sides import (
    behind_walls,
    conquest_is_paused,
    is_hostile,
    is_mongol,
    way_of_life,
)
from teaching.rulesets.mongol.strength import rough_strength

# Armies this many cells away can be counted on, or must be feared, within a season.
CLOSE = 2
ABLE = ("Worn", "Ready", "Mustered")


@derived()
def _misjudgement(view: Situation, judge: str, enemy: str) -> int:
    error = view.parameters.doctrine.misjudgement
    return 100 + view.hunch(judge, enemy, -error, error)


def edge(view: Situation, ours: list[Character], theirs: list[Character], cell: Cell) -> int:
    """Our strength in this cell, as a percentage of what we take theirs to be this year."""
    own, enemy = ours[0].allegiance, theirs[0].allegiance
    supposed = rough_strength(view, theirs, cell, own) * _misjudgement(view, own, enemy) // 100
    return rough_strength(view, ours, cell, enemy) * 100 // max(1, supposed)


def weight(view: Situation, polity: str, against: str) -> int:
    """A whole realm's army, with horsemen counted for what they are worth against farmers."""
    rides = (way_of_life(view, polity), way_of_life(view, against)) == ("Steppe", "Settled")
    return view.army_of(polity) * (view.parameters.terrain.steppe_cavalry if rides else 100) // 100


def believed(view: Situation, judge: str, other: str) -> int:
    """Another realm's weight, as this one believes it to be this year."""
    return weight(view, other, judge) * _misjudgement(view, judge, other) // 100


def nearby(view: Situation, person: Character, seasons: int) -> Iterator[Cell]:
    """The cells within so many seasons' travel, nearest first."""
    yield view.cells[person.cell]
    for cell, distance in routes(view, person).nearest_first(seasons * pace(view, person)):
        if distance:
            yield view.cells[cell]


def nearest(view: Situation, person: Character, cells: Iterable[str], seasons: int) -> list[Cell]:
    """Those of these cells that would be nearby if the passes were open, nearest first."""
    limit, distances = seasons * pace(view, person), road_map(view, person).distances(person.cell)
    near = sorted((far, cell) for cell in cells if (far := distances.get(cell, FAR)) <= limit)
    return [view.cells[cell] for _, cell in near]


@derived("character.cell", "character.allegiance", "force", "relation")
def enemy_camps(view: Situation, polity: str) -> dict[str, list[Character]]:
    """The leaders of a realm's enemies, by the cell that they are in."""
    camps: dict[str, list[Character]] = {}
    for enemy in view.enemies(polity):
        for leader in view.leaders_of(enemy):
            camps.setdefault(leader.cell, []).append(leader)
    return camps


@derived("character.cell", "character.allegiance", "cell.allegiance", "force", "relation")
def open_camps(view: Situation, polity: str) -> dict[str, list[Character]]:
    """The same, for those who have no walls to shelter them."""
    camps = enemy_camps(view, polity)
    outside = {key: [p for p in camps[key] if not behind_walls(view, p)] for key in camps}
    return {key: camp for key, camp in outside.items() if camp}


@derived("character.cell", "character.allegiance", "force.men", "relation")
def dangers(view: Situation, polity: str) -> dict[str, list[Character]]:
    """For each cell, the largest enemy army close to it, behind walls or not."""
    danger: dict[str, list[Character]] = {}
    for camp in sorted(enemy_camps(view, polity).values(), key=lambda camp: men_of(view, camp)):
        danger.update(dict.fromkeys(view.board.within(camp[0].cell, CLOSE), camp))
    return danger


@derived("character.allegiance", "polity.ruler", "force")
def _stays_home(view: Situation, polity: str) -> bool:
    return way_of_life(view, polity) == "Settled" and len(view.leaders_of(polity)) > 2


def keeps_to_the_capital(view: Situation, leader: Character) -> bool:
    """A settled ruler with several generals leaves the campaigning to them."""
    return not leader.liege and _stays_home(view, leader.allegiance)


def can_be_called_on(view: Situation, leader: Character) -> bool:
    fit = view.forces[leader.id]["condition"] in ABLE
    return fit and not leader.played and not keeps_to_the_capital(view, leader)


@derived("character.cell", "character.allegiance", "force.condition")
def _columns_on_call(view: Situation, polity: str) -> list[Character]:
    return [leader for leader in view.leaders_of(polity) if can_be_called_on(view, leader)]


def helpers_near(view: Situation, leader: Character, cell: str) -> list[Character]:
    """Other columns that the doctrine could bring to a cell."""
    near = view.board.within(cell, CLOSE)
    return [
        p for p in _columns_on_call(view, leader.allegiance) if p.cell in near and p is not leader
    ]


def has_long_stood_still(view: Situation, leader: Character) -> bool:
    return bool(view.turn - max(0, view.forces[leader.id]["set_out_on"]) > TURNS_A_YEAR)


def not_worth_returning_to(view: Situation, leader: Character) -> str:
    """The cell that this army has tried in vain, or "".

    While conquest is paused a distant army may be turned for home in any season, and would then
    cover the same ground a third time. So it does not undo last season's march.
    """
    force = view.forces[leader.id]
    just_marched = force["set_out_on"] == view.turn - 1 and is_mongol(view, leader)
    if just_marched and conquest_is_paused(view) and is_distant(view, leader):
        home = road_map(view, leader).distances(view.world["homeland"])
        if home.get(force["set_out_from"], 0) > home.get(leader.cell, FAR):
            return str(force["set_out_from"])
    return tried_in_vain(view, leader)


def would_pace(view: Situation, leader: Character, goal: str) -> bool:
    """Whether this season's march might end where the army has just been and come back from.

    It may always go back to a siege or to an enemy's gates, where there is work to do.
    """
    if not goal or not (tried := not_worth_returning_to(view, leader)) or leader.played:
        return False
    if goal == tried and (goal in view.sieges or is_an_enemys_seat(view, leader, view.cells[goal])):
        return False
    stage = [cell for _, cell in timetable(view, leader, route_to(view, leader, goal))]
    return tried in stage and (tried == stage[-1] or tried in dangers(view, leader.allegiance))


def is_an_enemys_seat(view: Situation, leader: Character, cell: Cell) -> bool:
    return cell.seat == cell.id and is_hostile(view, leader.allegiance, cell)


def road_is_clear(view: Situation, leader: Character, cell: str) -> bool:
    """Whether there is a way there, not just tried in vain, with no army that we dare not fight."""
    return road_is_safe(view, leader, cell) and not would_pace(view, leader, cell)


def road_is_safe(view: Situation, leader: Character, cell: str) -> bool:
    if not (route := route_to(view, leader, cell)):
        return cell == leader.cell
    camps, needed = open_camps(view, leader.allegiance), view.parameters.doctrine.attack_at
    for step in route:
        if step in camps and edge(view, [leader], camps[step], view.cells[step]) < needed:
            return False
    return True
