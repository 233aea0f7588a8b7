"""Rules of thumb misjudge some plights, so a hungry army tries its orders before it obeys them."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from teaching.engine.orders import FIELD, Advice, Order
from teaching.engine.rehearsal import rehearse
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.sengoku.clans import enemies_at, is_hostile
from teaching.rulesets.sengoku.doctrine.supply import is_barred, is_cut_off
from teaching.rulesets.sengoku.hunger import seasons_from_food
from teaching.rulesets.sengoku.orders.diplomacy import DeclareWar
from teaching.rulesets.sengoku.orders.marching import Hold, March
from teaching.rulesets.sengoku.orders.war import GiveBattle, Invade, Storm
from teaching.rulesets.sengoku.policies import AVOID, STAND
from teaching.rulesets.sengoku.roads import reach

# So many throws of the dice must agree if no battle is expected, and if one is. Failing that, many
# are thrown.
FEW_THROWS, SOME_THROWS, MANY_THROWS = 2, 4, 16
# In seasons: a longer road to food is as bad as none, and a smaller gain may be only luck.
HOPELESS, WORTH_A_CHANGE = 12, 0.25


class Prospect(NamedTuple):
    """How a season leaves an army: so many seasons from food, with so many men."""

    seasons: float
    men: float


def _prospect(view: Situation, leader: Character, advice: list[Advice], fights: bool) -> Prospect:
    """The average end of the season, if no other clan moves."""
    orders, seasons, men = [order for order, _ in advice], [], []
    for throw in range(MANY_THROWS):
        end = rehearse(view, leader.allegiance, orders, throw).end
        seasons.append(min(HOPELESS, seasons_from_food(end, leader.id)))
        men.append(end.men(leader.id))
        if len(seasons) == (SOME_THROWS if fights else FEW_THROWS) and len(set(seasons)) == 1:
            break
    return Prospect(fmean(seasons), fmean(men))


def _meets_the_enemy(view: Situation, leader: Character, order: Order) -> bool:
    if isinstance(order, March):
        hostile = is_hostile(view, leader.allegiance, view.cells[order.target])
        return hostile or is_barred(view, leader, order.target)
    return not isinstance(order, Hold) or bool(enemies_at(view, leader.allegiance, leader.cell))


def _choices(view: Situation, leader: Character) -> Iterator[Advice]:
    """All that the army could do this season without opening a war, the least bloody first."""
    key, near = leader.id, [view.cells[cell] for cell in reach(view, leader)]
    yield Advice(Hold(key), "We shall be fed soonest if we stay.")
    for cell in near:
        yield Advice(March(key, cell.id, AVOID), f"The quickest way to food is by {cell.name}.")
    for cell in near:
        if _meets_the_enemy(view, leader, march := March(key, cell.id, STAND)):
            yield Advice(march, f"The quickest way to food is by {cell.name}, fight who may.")
    yield Advice(GiveBattle(key), "The enemy stands between us and food.")
    yield Advice(Storm(key), "The nearest food is in the castle.")
    for cell in (view.cells[leader.cell], *near):
        if is_hostile(view, leader.allegiance, cell):
            yield Advice(Invade(key, cell.id), f"The quickest way to food is to take {cell.name}.")


def _opens_a_war(view: Situation, clan: str, order: Order) -> bool:
    invades = isinstance(order, Invade) and not is_hostile(view, clan, view.cells[order.target])
    return invades or isinstance(order, DeclareWar)


def _improved(view: Situation, leader: Character, advice: list[Advice]) -> list[Advice]:
    """The clan's orders, with this army's changed if that saves more men than it costs."""
    own = [idea for idea in advice if (idea.order.actor, idea.order.slot) == (leader.id, FIELD)]
    fights = any(_meets_the_enemy(view, leader, idea.order) for idea in own)
    best = _prospect(view, leader, advice, fights)
    others = [idea for idea in advice if idea not in own]
    # A new war may shut the road to food, and can wait.
    at_peace = [idea for idea in others if not _opens_a_war(view, leader.allegiance, idea.order)]
    hunger = view.men(leader.id) * view.parameters.attrition.loss / 100
    for choice in _choices(view, leader):
        if best.seasons >= WORTH_A_CHANGE and choice.order.refusal(view) is None:
            fights = _meets_the_enemy(view, leader, choice.order)
            for rest in (others, at_peace) if at_peace != others else (others,):
                other = _prospect(view, leader, [*rest, choice], fights)
                sooner = best.seasons - other.seasons
                if sooner >= WORTH_A_CHANGE and best.men - other.men <= sooner * hunger:
                    best, advice = other, [*rest, choice]
    return advice


def on_second_thoughts(view: Situation, clan: str, advice: list[Advice]) -> list[Advice]:
    """One army's new road may open or shut another's, so a change is followed by a second look."""
    hungry = [p for p in view.leaders_of(clan) if not p.played and is_cut_off(view, p)]
    for _ in hungry:
        before = advice
        for leader in hungry:
            advice = _improved(view, leader, advice)
        if advice is before:
            break
    return advice
