"""Where an army rests, and where it waits."""

from collections.abc import Iterator
from itertools import chain

from teaching.engine.orders import Advice, Order
from teaching.engine.situation import Situation, lasting
from teaching.engine.state import Cell, Character
from teaching.rulesets.mongol.climate import grazing_at
from teaching.rulesets.mongol.doctrine.council import Council
from teaching.rulesets.mongol.doctrine.judgement import (
    ABLE,
    CLOSE,
    enemy_camps,
    has_long_stood_still,
    is_an_enemys_seat,
    keeps_to_the_capital,
    nearby,
    nearest,
    road_is_clear,
)
from teaching.rulesets.mongol.orders.marching import March, Rest
from teaching.rulesets.mongol.pasture import (
    best_condition_at,
    horsemen,
    is_great_herd,
)
from teaching.rulesets.mongol.policies import RETREAT
from teaching.rulesets.mongol.sides import (
    behind_walls,
    columns_at,
    is_friendly,
    seats_near,
    way_of_life,
)
from teaching.rulesets.mongol.stats import WARLORDS

# Levies and musters are still to come, so ground is chosen for a herd this many percent larger.
ROOM_TO_GROW = 15
FIT = ("Ready", "Mustered")


def be_at(leader: Character, cell: Cell) -> Order:
    if cell.id == leader.cell:
        return Rest(leader.id, stance=RETREAT)
    return March(leader.id, cell.id, stance=RETREAT)


def _fits(view: Situation, herds: int, cell: Cell) -> bool:
    return herds * (100 + ROOM_TO_GROW) <= grazing_at(view, cell) * 100


def _can_rest_at(council: Council, leader: Character, cell: Cell) -> bool:
    view, own = council.view, council.polity
    if cell.id in view.sieges or not best_condition_at(view, own, cell):
        return False
    if cell.id in enemy_camps(view, own):
        return False
    herds = council.spoken_for.get(cell.id, 0)
    if cell.id != leader.cell:
        herds = max(herds, sum(horsemen(view.forces[p.id]) for p in columns_at(view, own, cell.id)))
    own_herd = horsemen(view.forces[leader.id])
    # A herd too large for any pasture can still have one to itself.
    alone_on_grass = not herds and cell["terrain"] == "Steppe"
    has_room = alone_on_grass or _fits(view, herds + own_herd, cell)
    return has_room and road_is_clear(view, leader, cell.id)


def _rest_at(council: Council, leader: Character, cell: Cell) -> Advice:
    condition = council.view.forces[leader.id]["condition"]
    return Advice(be_at(leader, cell), f"The army is {condition}, and can recover at {cell.name}.")


def rest_when_spent(council: Council, leader: Character) -> Iterator[Advice]:
    """A Spent army goes as far as it must."""
    if council.view.forces[leader.id]["condition"] not in ABLE:
        for cell in nearby(council.view, leader, council.numbers.range):
            if _can_rest_at(council, leader, cell):
                yield _rest_at(council, leader, cell)
                return


def rest_where_we_stand(council: Council, leader: Character) -> Iterator[Advice]:
    """A Worn army rests if that costs no march."""
    view, here = council.view, council.view.cells[leader.cell]
    if view.forces[leader.id]["condition"] == "Worn" and _can_rest_at(council, leader, here):
        yield _rest_at(council, leader, here)


@lasting("cell.allegiance", "cell.walls", "relation")
def _frontier_walls(view: Situation, own: str) -> list[str]:
    walled = [seat.id for seat in view.seats_of(own) if seat["walls"] != "None"]
    exposed = [seats_near(view, enemy, CLOSE) for enemy in view.enemies(own)]
    return [key for key in walled if any(key in near for near in exposed)]


def man_the_frontier(council: Council, leader: Character) -> Iterator[Advice]:
    """A settled army with nothing to attack stands at a wall that the enemy will come to."""
    view, own = council.view, council.polity
    may_fight = leader["station"] in WARLORDS
    if not (leader.liege and may_fight) or way_of_life(view, own) != "Settled":
        return
    walls, task = _frontier_walls(view, own), view.tasks.get(leader.id)
    posts = [view.cells[task["target"]]] if task and task["target"] in walls else []
    for cell in posts + nearest(view, leader, walls, council.numbers.range):
        vacant = cell.id not in council.spoken_for and _is_good_quarters(view, leader, cell)
        if vacant and _has_room(council, leader, cell) and road_is_clear(view, leader, cell.id):
            yield Advice(be_at(leader, cell), f"{cell.name} faces the enemy, and needs an army.")
            return


def leave_the_front(council: Council, leader: Character) -> Iterator[Advice]:
    """A khatun or a civilian may not attack, and does not stay for years at an enemy's door."""
    view = council.view

    def is_exposed(key: str) -> bool:
        beside = (view.cells[other] for other in view.board.within(key, 1))
        return any(is_an_enemys_seat(view, leader, cell) for cell in beside)

    if leader["station"] in WARLORDS or not has_long_stood_still(view, leader):
        return
    for cell in good_quarters(council, leader) if is_exposed(leader.cell) else ():
        if not is_exposed(cell.id):
            reason = f"These men have no commander to lead an attack, and {cell.name} is safer."
            yield Advice(be_at(leader, cell), reason)


def _is_good_quarters(view: Situation, leader: Character, cell: Cell) -> bool:
    """Friendly ground that will feed the army, even after the year's new men have joined it."""
    force, terrain = view.forces[leader.id], cell["terrain"]
    if terrain == "Sown" and is_great_herd(view, force):
        return False
    fed = terrain == "Steppe" or _fits(view, horsemen(force), cell)
    return fed and is_friendly(view, leader.allegiance, cell)


def _has_room(council: Council, leader: Character, cell: Cell) -> bool:
    """Whether an army that comes here will find grass, beside those that are here already."""
    view = council.view
    there = [p for p in columns_at(view, council.polity, cell.id) if p.id not in council.leaving]
    herds = sum(horsemen(view.forces[p.id]) for p in [leader, *there])
    return cell.id == leader.cell or herds <= grazing_at(view, cell)


def _is_crowded(council: Council, cell: Cell) -> bool:
    view = council.view
    columns = columns_at(view, council.polity, cell.id)
    return len(columns) > 1 and not _fits(
        view, sum(horsemen(view.forces[p.id]) for p in columns), cell
    )


def good_quarters(council: Council, leader: Character) -> Iterator[Cell]:
    """Where the army is already bound, if that will do, and then the nearest."""
    view, task = council.view, council.view.tasks.get(leader.id)
    bound_for = [view.cells[task["target"]]] if task and task["target"] in view.cells else []
    for cell in chain(bound_for, nearby(view, leader, council.numbers.range)):
        if _is_good_quarters(view, leader, cell) and _can_rest_at(council, leader, cell):
            yield cell


def find_quarters(council: Council, leader: Character) -> Iterator[Advice]:
    """With nothing to do, an army camps on friendly ground that can feed it."""
    view = council.view
    here = view.cells[leader.cell]
    if council.enemies and keeps_to_the_capital(view, leader) and behind_walls(view, leader):
        return
    if (
        view.forces[leader.id]["condition"] in FIT
        and leader.id not in view.tasks
        and _is_good_quarters(view, leader, here)
        and not _is_crowded(council, here)
    ):
        return
    for cell in good_quarters(council, leader):
        yield Advice(be_at(leader, cell), f"{cell.name} can feed the army.")
        return
    homes = nearest(view, leader, (s.id for s in view.seats_of(council.polity)), len(view.cells))
    if homes and not is_friendly(view, council.polity, here):
        yield Advice(be_at(leader, homes[0]), "There is nothing more to do so far from home.")
