"""Rules of thumb misjudge some plights, so a hungry army tries its orders before it obeys them."""

from collections.abc import Iterator

from teaching.engine.orders import FIELD, Advice, Order
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.sengoku.clans import columns_at, enemies_at, is_hostile, is_shut_in
from teaching.rulesets.sengoku.doctrine.judgement import edge_at, power_of
from teaching.rulesets.sengoku.doctrine.supply import (
    halts,
    is_about_to_be_cut_off,
    is_cut_off,
    will_have_food,
)
from teaching.rulesets.sengoku.doctrine.trials import HOPELESS, Trial, meets_the_enemy
from teaching.rulesets.sengoku.morale import is_supplied
from teaching.rulesets.sengoku.orders.diplomacy import DeclareWar
from teaching.rulesets.sengoku.orders.marching import Hold, March
from teaching.rulesets.sengoku.orders.war import GiveBattle, Invade, Storm
from teaching.rulesets.sengoku.policies import AVOID
from teaching.rulesets.sengoku.roads import FAR, reach, routes


def _choices(view: Situation, leader: Character) -> Iterator[Advice]:
    """What the army could do this season without opening a war, the least bloody first."""
    key, clan = leader.id, leader.allegiance
    near = [view.cells[cell] for cell in reach(view, leader)]
    yield Advice(Hold(key), "We shall be fed soonest if we stay.")
    for cell in near:
        yield Advice(March(key, cell.id, AVOID), f"The quickest way to food is by {cell.name}.")
    yield Advice(GiveBattle(key), "The enemy stands between us and food.")
    # In a rehearsal the enemy stands still. A stronger one would really fall on the stormers.
    watchers = [p for p in enemies_at(view, clan, leader.cell) if not is_shut_in(view, p)]
    if power_of(view, watchers) < power_of(view, columns_at(view, clan, leader.cell)):
        yield Advice(Storm(key), "The nearest food is in the castle.")
    even = view.parameters.doctrine.relieve_at
    for cell in (view.cells[leader.cell], *near):
        if is_hostile(view, clan, cell) and edge_at(view, [leader], cell) >= even:
            yield Advice(Invade(key, cell.id), f"The quickest way to food is to take {cell.name}.")


def _opens_a_war(view: Situation, clan: str, order: Order) -> bool:
    invades = isinstance(order, Invade) and not is_hostile(view, clan, view.cells[order.target])
    return invades or isinstance(order, DeclareWar)


def _at_best(view: Situation, leader: Character, order: Order) -> int:
    """How near to food the order could leave the army, if nothing stood in its way."""
    if not isinstance(order, March) or meets_the_enemy(view, leader, order):
        return 0
    there, clan = leader.changed("cell", order.target), leader.allegiance
    near = (key for key, _ in routes(view, there).nearest_first(FAR))
    fed = (k for k in near if is_supplied(view, clan, k) or will_have_food(view, leader, k))
    seasons = min((len(halts(view, there, key)) for key in fed), default=HOPELESS)
    # A pact or a conquest this season might shorten a long road.
    return seasons - 1 if seasons > 1 else seasons


def _improved(view: Situation, leader: Character, advice: list[Advice]) -> list[Advice]:
    """The clan's orders, with this army's changed if another beats it."""
    best = Trial(view, leader, advice)
    others = [idea for idea in advice if (idea.order.actor, idea.order.slot) != (leader.id, FIELD)]
    # A new war may shut the road to food, and can wait.
    at_peace = [idea for idea in others if not _opens_a_war(view, leader.allegiance, idea.order)]
    for choice in _choices(view, leader) if best.at_worst else ():
        if choice.order.refusal(view) or _at_best(view, leader, choice.order) >= best.at_worst:
            continue
        for rest in (others, at_peace) if at_peace != others else (others,):
            if (trial := Trial(view, leader, [*rest, choice])).beats(best):
                best = trial
    return best.advice


def _may_go_hungry(view: Situation, leader: Character, order: Order | None) -> bool:
    if view.cells[leader.cell].allegiance == leader.allegiance:
        return False
    moves = isinstance(order, March | Invade) and order.target != leader.cell
    return is_cut_off(view, leader) or (moves and is_about_to_be_cut_off(view, leader))


def _at_risk(view: Situation, clan: str, advice: list[Advice]) -> list[list[Character]]:
    """The columns that may go hungry, largest first, grouped by camp, morale and destination."""
    orders = {order.actor: order for order, _ in advice if order.slot == FIELD}
    plights: dict[tuple[str, str, str], list[Character]] = {}
    for leader in view.leaders_of(clan):
        order = orders.get(leader.id)
        if not leader.played and _may_go_hungry(view, leader, order):
            plight = leader.cell, view.forces[leader.id]["morale"], order.target if order else ""
            plights.setdefault(plight, []).append(leader)
    return [sorted(alike, key=lambda p: (-view.men(p.id), p.id)) for alike in plights.values()]


def on_second_thoughts(view: Situation, clan: str, advice: list[Advice]) -> list[Advice]:
    """If the largest of some columns in one plight can do no better, neither can the rest."""
    for alike in _at_risk(view, clan, advice):
        for leader in alike:
            before, advice = advice, _improved(view, leader, advice)
            if advice is before:
                break
    return advice
