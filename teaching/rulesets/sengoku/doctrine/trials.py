"""Weighing one order for a hungry army against another, by playing the season out."""

from statistics import fmean

from teaching.engine.orders import FIELD, Advice, Order
from teaching.engine.rehearsal import rehearse
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.sengoku.clans import enemies_at, is_hostile
from teaching.rulesets.sengoku.doctrine.supply import is_barred
from teaching.rulesets.sengoku.hunger import seasons_from_food
from teaching.rulesets.sengoku.orders.marching import Hold, March

# Throws of the dice: for a glance at a plain march, at a fight, and for weighing two orders.
FEW_THROWS, SOME_THROWS, MANY_THROWS = 1, 3, 24
# In seasons: a longer road to food is as bad as none, and a smaller gain may be only luck.
HOPELESS, WORTH_A_CHANGE = 12, 0.25


class Trial:
    """How a clan's orders leave one army, throw by throw, if no other clan moves."""

    def __init__(self, view: Situation, leader: Character, advice: list[Advice]) -> None:
        self.view, self.leader, self.advice = view, leader, advice
        self._orders = [order for order, _ in advice]
        own = (o for o in self._orders if (o.actor, o.slot) == (leader.id, FIELD))
        fights = any(meets_the_enemy(view, leader, order) for order in own)
        self.glance = SOME_THROWS if fights else FEW_THROWS
        self._ends: list[tuple[int, int]] = []

    def _thrown(self, throws: int) -> list[tuple[int, int]]:
        key, clan = self.leader.id, self.leader.allegiance
        for throw in range(len(self._ends), throws):
            end = rehearse(self.view, clan, self._orders, throw).end
            self._ends.append((min(HOPELESS, seasons_from_food(end, key)), end.men(key)))
        return self._ends[:throws]

    def seasons(self, throws: int) -> list[int]:
        """How far from food each throw ends."""
        return [seasons for seasons, _ in self._thrown(throws)]

    def men(self, throws: int) -> list[int]:
        return [men for _, men in self._thrown(throws)]

    @property
    def at_worst(self) -> int:
        return max(self.seasons(2 * self.glance))

    def beats(self, other: "Trial") -> bool:
        """Whether it brings food sooner, at less cost in men than the hunger saved.

        Both meet the same dice, and most orders are dismissed at a glance.
        """
        if min(self.seasons(self.glance)) >= other.at_worst:
            return False
        hunger = self.view.men(self.leader.id) * self.view.parameters.attrition.loss / 100
        for throws in (2 * SOME_THROWS, MANY_THROWS):
            sooner = fmean(other.seasons(throws)) - fmean(self.seasons(throws))
            if sooner <= 0:
                return False
        cost = fmean(other.men(throws)) - fmean(self.men(throws))
        return sooner >= WORTH_A_CHANGE and cost <= sooner * hunger


def meets_the_enemy(view: Situation, leader: Character, order: Order) -> bool:
    if isinstance(order, March):
        hostile = is_hostile(view, leader.allegiance, view.cells[order.target])
        return hostile or is_barred(view, leader, order.target)
    return not isinstance(order, Hold) or bool(enemies_at(view, leader.allegiance, leader.cell))
