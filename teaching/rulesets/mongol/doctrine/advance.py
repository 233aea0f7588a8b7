"""Which place an army goes against, and with whom."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from teaching.engine.orders import Advice
from teaching.engine.situation import Situation, derived
from teaching.engine.state import Cell, Character
from teaching.rulesets.common.men import men_of
from teaching.rulesets.mongol.climate import grazing_at
from teaching.rulesets.mongol.doctrine.claims import coveted
from teaching.rulesets.mongol.doctrine.council import Council
from teaching.rulesets.mongol.doctrine.fronts import fronts, main_enemy
from teaching.rulesets.mongol.doctrine.judgement import (
    CLOSE,
    can_be_called_on,
    dangers,
    edge,
    enemy_camps,
    has_long_stood_still,
    is_an_enemys_seat,
    keeps_to_the_capital,
    nearest,
    road_is_clear,
)
from teaching.rulesets.mongol.doctrine.neighbours import LAND, MEN, is_small, old_capital
from teaching.rulesets.mongol.doctrine.siegecraft import against_a_place, is_worth_a_visit
from teaching.rulesets.mongol.orders.engineers import GatherSpecialists
from teaching.rulesets.mongol.orders.marching import March, ReturnHome
from teaching.rulesets.mongol.policies import RETREAT
from teaching.rulesets.mongol.quriltai import is_distant
from teaching.rulesets.mongol.roads import FAR, half_steps_to, pace, road_map
from teaching.rulesets.mongol.sides import (
    conquest_is_paused,
    defenders_of,
    khanate,
)
from teaching.rulesets.mongol.specialists import has_more_to_teach

BREACHES_GREAT_WALLS = ("Chinese engineers", "Counterweight trebuchets")


@derived("cell.allegiance", "cell.submission", "cell.last_asked", "relation", "world.khanate_unity")
def places_wanted(view: Situation, own: str) -> dict[str, Cell]:
    """The Mongols want everything, unless their conquests are paused."""
    if own != khanate(view):
        return {seat.id: seat for enemy in view.enemies(own) for seat in coveted(view, own, enemy)}
    seats = (seat for enemy in view.enemies(own) for seat in view.seats_of(enemy))
    paused = conquest_is_paused(view)
    return {} if paused else {seat.id: seat for seat in seats if is_worth_a_visit(view, seat)}


def _defenders(council: Council, place: Cell) -> int:
    pays_us = council.is_mongol and place["submission"] == "Tributary"
    return 0 if pays_us else defenders_of(council.view, place)


def _has_men_enough(council: Council, place: Cell) -> bool:
    """For its defenders, and for the army that may come to help them."""
    if (sent := council.spoken_for.get(place.id)) is None:
        return False
    defenders, numbers = _defenders(council, place), council.numbers
    relief = men_of(council.view, dangers(council.view, council.polity).get(place.id, []))
    wanted = max(relief // 2, defenders * numbers.enough_at // 100)
    if council.is_mongol:
        wanted = min(wanted, grazing_at(council.view, place))
    return sent >= max(wanted, defenders * numbers.besiege_at // 100)


def _dares(council: Council, host: list[Character], place: Cell) -> bool:
    """Whether these columns, with those already sent, can face the place and any relief."""
    view, numbers = council.view, council.numbers
    sent, men = council.spoken_for.get(place.id, 0), men_of(view, host)
    if (sent + men) * 100 < _defenders(council, place) * numbers.besiege_at:
        return False
    danger = dangers(view, council.polity).get(place.id)
    if not danger or sent >= men_of(view, danger):
        return True
    # Horsemen can risk a stronger army's coming, since they will probably slip away from it.
    needed = numbers.raids_at if council.is_mongol else numbers.besiege_at
    return edge(view, host, danger, place) * (sent + men) >= needed * men


def _gather_a_host(council: Council, leader: Character, place: Cell) -> list[Character]:
    """The leader, with the nearest free columns that it takes to dare the place. Or nobody."""
    view, host = council.view, [leader]
    if _dares(council, host, place):
        return host
    distances = road_map(view, leader).distances(place.id)
    limit = max(distances.get(leader.cell, 0), council.numbers.call * pace(view, leader))
    posted = fronts(view) if council.is_mongol else {}
    free = [
        other
        for other in council.undecided.values()
        if distances.get(other.cell, FAR) <= limit
        and council.called.get(other.id, place.id) == place.id
        and (other.cell == place.id or other.cell not in view.sieges)
        and posted.get(other.id) == posted.get(leader.id)
        and can_be_called_on(view, other)
    ]
    if not free or not _dares(council, [leader, *free], place):
        return []
    for other in sorted(free, key=lambda p: (distances[p.cell], p.id)):
        host.append(other)
        if _dares(council, host, place):
            break
    return host


def _go_against(council: Council, leader: Character, place: Cell) -> Iterator[Advice]:
    host = _gather_a_host(council, leader, place)
    if host and road_is_clear(council.view, leader, place.id):
        helpers = {other.id: place.id for other in host[1:] if not leader.played}
        council.called.update(helpers)
        yield from against_a_place(council, leader, place)
        # No order against the place would do, so the others are not needed after all.
        for key in helpers:
            del council.called[key]


def press_the_siege(council: Council, leader: Character) -> Iterator[Advice]:
    place = places_wanted(council.view, council.polity).get(leader.cell)
    if place and (place.id in council.view.sieges or not _has_men_enough(council, place)):
        yield from _go_against(council, leader, place)


def answer_the_call(council: Council, leader: Character) -> Iterator[Advice]:
    if leader.id in council.called:
        place = places_wanted(council.view, council.polity).get(council.called[leader.id])
        if place and road_is_clear(council.view, leader, place.id):
            yield from against_a_place(council, leader, place)


def ride_to_the_quriltai(council: Council, leader: Character) -> Iterator[Advice]:
    view = council.view
    a_prince = council.is_mongol and leader["station"] == "Prince"
    if a_prince and conquest_is_paused(view) and is_distant(view, leader):
        yield Advice(ReturnHome(leader.id), "A prince must be there when the realm is settled.")


@derived("cell.allegiance", "cell.expertise")
def _schools(view: Situation, own: str) -> list[str]:
    return [seat.id for seat in view.seats_of(own) if seat["expertise"] != "None"]


def find_engineers(council: Council, leader: Character) -> Iterator[Advice]:
    view = council.view
    for city in (
        nearest(view, leader, _schools(view, council.polity), 1) if council.is_mongol else ()
    ):
        if city.id not in council.spoken_for and has_more_to_teach(view, city, leader):
            reason = "Engineers will open walls that horsemen cannot."
            yield Advice(GatherSpecialists(leader.id, city.id), reason)


def go_against_a_place(council: Council, leader: Character) -> Iterator[Advice]:
    """An army keeps to the place that it set out for, and otherwise takes the most promising."""
    view = council.view
    wanted = places_wanted(view, council.polity)
    if not wanted:
        return
    if keeps_to_the_capital(view, leader):
        yield from _seize_what_lies_open(council, leader, wanted)
        return
    front = fronts(view)[leader.id] if council.is_mongol else ""
    task = view.tasks.get(leader.id)
    if task and (underway := wanted.get(task["target"])) and front in ("", underway.allegiance):
        yield from _go_against(council, leader, underway)
    for place in _in_order_of_promise(council, leader, wanted, front):
        if not _has_men_enough(council, place):
            yield from _go_against(council, leader, place)


def _seize_what_lies_open(
    council: Council, ruler: Character, wanted: dict[str, Cell]
) -> Iterator[Advice]:
    """Even a ruler who keeps to the court takes a place next door that nobody can defend."""
    view = council.view
    for place in (wanted[key] for key in view.board.neighbours[ruler.cell] if key in wanted):
        guards = men_of(view, dangers(view, council.polity).get(place.id, []))
        if (place.garrison + guards) * council.numbers.enough_at < view.men(ruler.id) * 100:
            yield from _go_against(council, ruler, place)


def take_stock(council: Council, leader: Character) -> Iterator[Advice]:
    """As each year ends, an idle army takes any open place next door, wanted or not."""
    if council.view.date.ends_year and leader.id not in council.view.tasks:
        yield from _take_what_lies_open(council, leader)


def end_a_long_wait(council: Council, leader: Character) -> Iterator[Advice]:
    """An army that has stood still for over a year takes such a place, even from under cover."""
    if has_long_stood_still(council.view, leader):
        yield from _take_what_lies_open(council, leader)


def _take_what_lies_open(council: Council, leader: Character) -> Iterator[Advice]:
    view = council.view
    camps = enemy_camps(view, council.polity)
    for place in (view.cells[key] for key in view.board.within(leader.cell, 1)):
        if is_an_enemys_seat(view, leader, place) and place["submission"] != "Devastated":
            near = (p for key in view.board.within(place.id, CLOSE) for p in camps.get(key, ()))
            guards = place.garrison + men_of(view, near)
            if guards * council.numbers.enough_at < view.men(leader.id) * 100:
                for order, reason in against_a_place(council, leader, place):
                    yield Advice(order, f"{place.name} lies open, and the army is idle. {reason}")


def _in_order_of_promise(
    council: Council, leader: Character, wanted: dict[str, Cell], front: str
) -> Iterator[Cell]:
    """The places on this column's own front, nearest first, and then any others close by."""
    view, numbers = council.view, council.numbers
    if not front:
        seasons = numbers.call if council.is_mongol else numbers.range
        yield from nearest(view, leader, wanted, seasons)
        return
    distances, season = road_map(view, leader).distances(leader.cell), pace(view, leader)
    # A holding force keeps away from the enemy's court, where the best of its armies gather.
    holding = front != main_enemy(view) and not is_small(view, front)
    court = view.board.within(view.ruler_of(front).cell, numbers.keeps_off) if holding else {}
    queue = [
        (distances.get(key, FAR) + extra * season // 100, key, False)
        for key, extra in _trouble(view, front).items()
        if key in wanted and key not in court
    ]
    heapify(queue)
    while queue:
        trouble, key, checked = heappop(queue)
        if distances.get(key, FAR) > numbers.mongol_range * season:
            continue
        if not checked and _has_men_enough(council, wanted[key]):
            continue
        # A closed pass may make the real road longer, and then the place waits its turn again.
        if not checked and (detour := half_steps_to(view, leader, key) - distances[key]):
            heappush(queue, (trouble + detour, key, True))
        else:
            yield wanted[key]
    yield from (place for place in nearest(view, leader, wanted, 1) if place.allegiance != front)


@derived(*LAND, *MEN, "character.cell", "character.siegecraft")
def _trouble(view: Situation, enemy: str) -> dict[str, int]:
    """What each of an enemy's seats costs besides the march, in hundredths of a season."""
    numbers, capital = view.parameters.doctrine, old_capital(view, enemy)
    from_home = view.board.within(view.world["homeland"], len(view.cells))
    to_capital = view.board.within(capital, len(view.cells)) if capital else {}
    armies = {leader.cell for leader in view.leaders_of(enemy)}
    columns = view.leaders_of(khanate(view))
    unskilled = all(leader["siegecraft"] not in BREACHES_GREAT_WALLS for leader in columns)
    return {
        seat.id: (from_home.get(seat.id, 0) + to_capital.get(seat.id, 0)) * numbers.off_the_line
        + (seat["submission"] == "Tributary") * 100
        + (seat.id in armies) * numbers.army_inside * 100
        - (seat.id == capital) * numbers.capital_lure * 100
        - seat["famous"] * 100
        + unskilled * (seat["walls"] == "Great walls") * 200
        - unskilled * (seat["expertise"] in BREACHES_GREAT_WALLS) * 100
        for seat in view.seats_of(enemy)
    }


def join_the_host(council: Council, leader: Character) -> Iterator[Advice]:
    """A Mongol column that dares nothing alone rides to the largest one on its front."""
    view = council.view
    if not council.is_mongol or not places_wanted(view, council.polity):
        return
    posted = fronts(view)
    comrades = (p for p in view.leaders_of(council.polity) if posted[p.id] == posted[leader.id])
    largest = max(comrades, key=lambda p: (view.men(p.id), p.id))
    apart = largest.cell not in view.board.within(leader.cell, CLOSE + 1)
    if posted[leader.id] and apart and road_is_clear(view, leader, largest.cell):
        order = March(leader.id, largest.cell, stance=RETREAT)
        yield Advice(order, f"Nothing here can be dared alone: join {largest.name}.")
