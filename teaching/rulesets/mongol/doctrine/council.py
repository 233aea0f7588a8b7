"""What a doctrine believes, and what one realm has settled so far this season."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from teaching.engine.orders import Advice, Order
from teaching.engine.situation import Situation
from teaching.engine.state import Cell, Character
from teaching.rulesets.mongol.care import may_massacre
from teaching.rulesets.mongol.orders.approach import Approach
from teaching.rulesets.mongol.policies import EXECUTE, RECRUIT, REDISTRIBUTE
from teaching.rulesets.mongol.sides import khanate

# The wars that a khan would open for one purpose, the best first.
WarAim = Callable[[Situation, Character], Iterator[Advice]]


class Creed(NamedTuple):
    """`sacks` gives the reason for destroying a city that refused terms, or "" to spare it.

    One who `forgives` offers terms to an offender, and makes peace even when winning.
    """

    aims: tuple[WarAim, ...]
    sacks: Callable[[Situation, Cell], str]
    captives: str = RECRUIT
    survivors: str = REDISTRIBUTE
    spares_the_yielded: bool = True
    forgives: bool = False


class Council:
    """A realm's people speak in turn, and each allows for what the others have chosen."""

    def __init__(self, creed: Creed, view: Situation, polity: str) -> None:
        self.creed, self.view, self.polity = creed, view, polity
        self.numbers = view.parameters.doctrine
        self.is_mongol = polity == khanate(view)
        self.enemies = view.enemies(polity)
        # The men already sent to each cell.
        self.spoken_for: dict[str, int] = {}
        # The leaders who are to march off this season.
        self.leaving: set[str] = set()
        # Those of them whose order no peace can cancel.
        self.sure_to_leave: set[str] = set()
        # The people whom someone at this court is already dealing with.
        self.favoured: set[str] = set()
        # The leaders who have yet to speak, and the places to which some have been called.
        self.undecided = {leader.id: leader for leader in view.leaders_of(polity)}
        self.called: dict[str, str] = {}

    def allow_for(self, person: Character, order: Order) -> None:
        """Note where this order takes someone, for those who speak later."""
        if goal := order.destination(self.view):
            self.spoken_for[goal] = self.spoken_for.get(goal, 0) + self.view.men(person.id)
            if goal != person.cell:
                self.leaving.add(person.id)
                if not isinstance(order, Approach):
                    self.sure_to_leave.add(person.id)

    def may_be_cruel(self, leader: Character) -> bool:
        """The computer sacks cities, and may kill its captives. It never advises a student to."""
        return not leader.played and may_massacre(self.view, leader)

    def captives_of(self, leader: Character) -> str:
        kills = self.creed.captives == EXECUTE
        return RECRUIT if kills and not self.may_be_cruel(leader) else self.creed.captives
