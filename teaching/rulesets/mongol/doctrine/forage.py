"""Whatever else an army does, its horses must eat."""

from collections.abc import Iterable, Iterator

from teaching.engine.orders import Advice, Order
from teaching.engine.situation import Situation, derived
from teaching.engine.state import Cell, Character
from teaching.rulesets.common.trails import tried_in_vain
from teaching.rulesets.mongol.climate import grazing_at
from teaching.rulesets.mongol.doctrine.council import Council
from teaching.rulesets.mongol.doctrine.judgement import (
    dangers,
    enemy_camps,
    is_an_enemys_seat,
    keeps_to_the_capital,
    nearby,
    road_is_safe,
    would_pace,
)
from teaching.rulesets.mongol.doctrine.quarters import be_at, good_quarters
from teaching.rulesets.mongol.doctrine.statecraft import peace_is_near
from teaching.rulesets.mongol.orders.approach import Approach
from teaching.rulesets.mongol.orders.engineers import GatherSpecialists
from teaching.rulesets.mongol.orders.marching import March
from teaching.rulesets.mongol.pasture import horsemen, is_great_herd
from teaching.rulesets.mongol.roads import half_steps_to, pace
from teaching.rulesets.mongol.sides import columns_at


def _herds(view: Situation, leaders: Iterable[Character]) -> int:
    return sum([horsemen(view.forces[leader.id]) for leader in leaders])


def _fails_to_feed(view: Situation, leader: Character, cell: Cell, herds: int) -> bool:
    """Whether a season here, among so many horsemen, would wear this army."""
    force = view.forces[leader.id]
    too_long_on_sown = force["seasons_on_sown"] >= view.parameters.herd.seasons
    if too_long_on_sown and cell["terrain"] == "Sown" and is_great_herd(view, force):
        return True
    return herds > grazing_at(view, cell)


@derived("character.cell", "character.allegiance", "force")
def short_of_grass(view: Situation) -> set[str]:
    """The leaders whose horses would go hungry this season if nobody moved."""
    camps: dict[tuple[str, str], list[Character]] = {}
    for leader in (view.characters[key] for key in view.forces):
        camps.setdefault((leader.allegiance, leader.cell), []).append(leader)
    hungry = set()
    for (_, key), camp in camps.items():
        cell, herds = view.cells[key], _herds(view, camp)
        hungry.update([p.id for p in camp if _fails_to_feed(view, p, cell, herds)])
    return hungry


def is_pinned(council: Council, cell: str) -> bool:
    """A siege, or an enemy close by, matters more than grass."""
    return cell in council.view.sieges or cell in dangers(council.view, council.polity)


def _must_move(council: Council, leader: Character) -> bool:
    """The grass goes to those who chose first, and to a player or a court that may not move."""
    view = council.view
    staying = [
        p
        for p in columns_at(view, council.polity, leader.cell)
        if p.id == leader.id
        or (p.id not in council.undecided and p.id not in council.leaving)
        or (p.id in council.undecided and (p.played or keeps_to_the_capital(view, p)))
    ]
    hungry = _fails_to_feed(view, leader, view.cells[leader.cell], _herds(view, staying))
    return hungry and not is_pinned(council, leader.cell)


def _pastures(council: Council, leader: Character) -> Iterator[Cell]:
    """Good quarters if there are any, and otherwise anyone's grass, however far.

    A road that has just been tried in vain comes last, but is better than hunger.
    """
    view, own = council.view, council.polity
    yield from good_quarters(council, leader)
    tried = []
    for cell in nearby(view, leader, len(view.cells)):
        herds = _herds(view, [leader, *columns_at(view, own, cell.id)])
        free = cell.id not in enemy_camps(view, own) and cell.id not in council.spoken_for
        fed = free and not _fails_to_feed(view, leader, cell, herds)
        if fed and road_is_safe(view, leader, cell.id):
            if would_pace(view, leader, cell.id):
                tried.append(cell)
            else:
                yield cell
    yield from tried


def to_pasture(council: Council, leader: Character) -> Iterator[Advice]:
    here = council.view.cells[leader.cell]
    for cell in _pastures(council, leader):
        if cell.id != here.id:
            reason = f"{here.name} cannot feed the horses, and {cell.name} can."
            yield Advice(be_at(leader, cell), reason)


def _sure_to_set_out(council: Council, leader: Character, idea: Advice) -> Advice:
    """An order against a place lapses if peace comes first. A plain march does not.

    It costs nothing if the place is far. If it is near, it puts the attack off for a season.
    """
    view, order = council.view, idea.order
    if not isinstance(order, Approach) or leader.played or order.refusal(view):
        return idea
    # To go back there and not attack would be pacing.
    if order.target == tried_in_vain(view, leader):
        return idea
    far = half_steps_to(view, leader, order.target) > pace(view, leader)
    leaves_for_grass = order.target != leader.cell and not is_pinned(council, leader.cell)
    if not (far or (leaves_for_grass and peace_is_near(council, order.place(view).allegiance))):
        return idea
    march = March(leader.id, order.target, order.stance, order.captives, order.survivors)
    return Advice(march, f"The grass here is gone: set out for {order.place(view).name}.")


def _may_strand(council: Council, leader: Character, order: Order) -> bool:
    """A ride to fetch engineers lapses if the silver is spent, or the skill taught, first."""
    free = not (leader.played or is_pinned(council, leader.cell))
    return free and isinstance(order, GatherSpecialists)


def without_starving(
    council: Council, leader: Character, ideas: Iterator[Advice]
) -> Iterator[Advice]:
    """For an army short of grass: its ideas, less any that would leave it standing hungry."""
    view, here = council.view, council.view.cells[leader.cell]
    must_move = _must_move(council, leader)
    parleying = here.id in council.spoken_for and is_an_enemys_seat(view, leader, here)
    for idea in ideas:
        if _may_strand(council, leader, idea.order):
            continue
        at_work = parleying or isinstance(idea.order, Approach)
        if not must_move or at_work or idea.order.destination(view) != here.id:
            yield _sure_to_set_out(council, leader, idea)
    if must_move:
        yield from to_pasture(council, leader)


def _herds_that_may_stay(council: Council, cell: str) -> int:
    camp = columns_at(council.view, council.polity, cell)
    return _herds(council.view, (p for p in camp if p.id not in council.sure_to_leave))


def has_grass_for_a_levy(council: Council, leader: Character) -> bool:
    view = council.view
    if leader.id in council.sure_to_leave or is_pinned(council, leader.cell):
        return True
    herds = _herds_that_may_stay(council, leader.cell) + view.parameters.muster.levy
    return herds <= grazing_at(view, view.cells[leader.cell])


def has_grass_for_a_column(council: Council, leader: Character) -> bool:
    """Men who are given a new leader spend the season where they are, beside any who stay."""
    view = council.view
    camp = columns_at(view, council.polity, leader.cell)
    others = (p for p in camp if p.id != leader.id and p.id not in council.leaving)
    herds = _herds(view, [leader]) // 2 + _herds(view, others)
    hungry = _fails_to_feed(view, leader, view.cells[leader.cell], herds)
    return not hungry or is_pinned(council, leader.cell)
