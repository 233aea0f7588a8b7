"""How far people get in a season, and what bars the way."""

from fractions import Fraction

from teaching.engine.board import Routes
from teaching.engine.rule import rule
from teaching.engine.situation import Situation, derived, lasting
from teaching.engine.state import Character
from teaching.rulesets.common.marching import Timetable
from teaching.rulesets.sengoku.clans import allies_of, is_friendly, is_shut_in, provinces_of
from teaching.rulesets.sengoku.geography import dry_land, is_sea

FAR = 10_000
_SIDES = ("cell.allegiance", "relation", "polity.overlord")


@rule(
    "S-LAND-3",
    "The sea",
    scenario="""Sea cells never change allegiance, and nobody crosses one without a character who
    has a fleet.""",
    house="""One fleet carries everyone in its owner's clan, and passes to the owner's heir. Ships
    can be hired for {cost.ships} koku in a coastal province of one's own clan. Enemies who meet at
    sea fight as on closed ground.""",
)
@lasting("character.fleet", "character.allegiance")
def can_sail(view: Situation, clan: str) -> bool:
    return any(person["fleet"] for person in view.people_of(clan))


def pace(view: Situation, person: Character) -> int:
    numbers = view.parameters.pace
    return numbers.army if person.id in view.forces else numbers.traveller


@derived()
def _steps(opening: Situation, toll: int) -> dict[str, int]:
    """The steps that each cell takes, with `toll` more for each province."""
    steps = opening.parameters.steps
    return {
        cell.id: steps.of(cell["terrain"]) + toll * (not is_sea(cell))
        for cell in opening.cells.values()
    }


@derived()
def _steps_from(opening: Situation, start: str, sails: bool) -> dict[str, int]:
    board = opening.board if sails else dry_land(opening)
    ways = Routes(board, start, _steps(opening, 0), frozenset(), board.neighbours[start])
    return dict(ways.nearest_first(FAR))


def steps_from(view: Situation, start: str, sails: bool) -> dict[str, int]:
    """How far each cell is, if nobody barred the way."""
    return _steps_from(view.setting.at_opening, start, sails)


@lasting(*_SIDES)
def _ground(view: Situation, clan: str) -> tuple[dict[str, int], frozenset[str]]:
    """What each cell costs this clan's armies, and the provinces that they cannot pass."""
    plain = _steps(view.setting.at_opening, 0)
    costs = dict(_steps(view.setting.at_opening, view.parameters.pace.army))
    costs |= {key: plain[key] for ally in allies_of(view, clan) for key in provinces_of(view, ally)}
    return costs, frozenset([key for foe in view.enemies(clan) for key in provinces_of(view, foe)])


@lasting(*_SIDES)
def _routes(view: Situation, start: str, army_of: str, sails: bool, came_from: str) -> Routes:
    board = view.board if sails else dry_land(view)
    exits = board.neighbours[start]
    if not army_of:
        return Routes(board, start, _steps(view.setting.at_opening, 0), frozenset(), exits)
    costs, hostile = _ground(view, army_of)
    if start in hostile:
        exits = tuple(key for key in exits if key not in hostile or key == came_from) or exits
    return Routes(board, start, costs, hostile, exits)


def routes(view: Situation, person: Character) -> Routes:
    force, sails = view.forces.get(person.id), can_sail(view, person.allegiance)
    if force is None:
        return _routes(view, person.cell, "", sails, "")
    return _routes(view, person.cell, person.allegiance, sails, force["came_from"])


@rule(
    "S-MARCH",
    "Marching",
    house="""An army has {pace.army} steps a season, and someone with no army {pace.traveller}. A
    Plain takes {steps.plain}, Hills {steps.hills}, a Mountain {steps.mountain} and a sea
    {steps.sea}. An army halts for the season in any province that is not its own clan's or an
    ally's. It cannot pass through an enemy's province until the castle has fallen, and it cannot
    leave a castle in which it is besieged. If its road is closed before it sets out, it goes round,
    unless that would leave it without supplies: then it stays where it is fed.""",
)
def timetable(view: Situation, person: Character, route: tuple[str, ...]) -> Timetable:
    """As much of a route as fits in one season. The first cell always does."""
    costs, season = _steps(view.setting.at_opening, 0), pace(view, person)
    steps: list[tuple[Fraction, str]] = []
    spent = 0
    for cell in (view.cells[key] for key in route):
        spent += costs[cell.id]
        if steps and spent > season:
            break
        steps.append((Fraction(min(spent, season), season), cell.id))
        foreign = not is_sea(cell) and not is_friendly(view, person.allegiance, cell)
        if foreign and person.id in view.forces:
            break
    return steps


def seasons_for(view: Situation, person: Character, route: tuple[str, ...]) -> int:
    seasons = 0
    while route:
        route = route[len(timetable(view, person, route)) :]
        seasons += 1
    return seasons


def no_road(view: Situation, person: Character, goal: str) -> str | None:
    """Why this person cannot set out for `goal`, or None."""
    if goal == person.cell:
        return None
    if is_shut_in(view, person):
        return f"{person.name} is shut up in the castle, and must give battle to get out."
    if routes(view, person).reaches(goal):
        return None
    place, overland = view.cells[goal], dry_land(view).within(person.cell, len(view.cells))
    if goal not in overland and not can_sail(view, person.allegiance):
        return f"Nobody in the clan has a fleet, and {place.name} cannot be reached by land."
    return f"Enemy provinces bar every road to {place.name}."


def reach(view: Situation, person: Character) -> list[str]:
    """The cells that this person can get to this season."""
    if is_shut_in(view, person):
        return []
    ways = routes(view, person)
    near = [cell for cell, cost in ways.nearest_first(3 * pace(view, person)) if cost]
    return [cell for cell in near if seasons_for(view, person, ways.to(cell)) == 1]
