"""What a doctrine is made of, and what a clan has settled so far this season."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from teaching.engine.orders import Advice
from teaching.engine.situation import Situation
from teaching.engine.state import Cell, Character, Polity
from teaching.rulesets.sengoku.clans import size_of
from teaching.rulesets.sengoku.stats import FULL

# Best first. The first that is legal is taken.
Ideas = Iterator[Advice]
# Its largest column comes first.
Host = list[Character]
# Best first. Each is the same idea for each column of a host, or none if its orders stand.
Moves = Iterator[list[Advice]]
# The reason for attacking a province, if this motive gives one.
Motive = Callable[["Plans", Cell], str | None]
# Whether a clan would do something to this other power.
Scruple = Callable[["Plans", Polity], bool]


@dataclass(frozen=True)
class Creed:
    """`fights_to` and `at_court` begin with what matters most.

    For the motives that it `cannot_ignore`, a clan fights in any year, and at even odds.
    """

    cannot_ignore: tuple[Motive, ...]
    fights_to: tuple[Motive, ...]
    starts_a_war: Scruple
    seeks_a_blessing: Scruple
    breaks_a_pact: Scruple
    massacres: Scruple
    at_court: tuple[Callable[["Plans"], Ideas], ...]


class Prize(NamedTuple):
    """A province that is worth attacking, and the power that it would take."""

    province: Cell
    needs: int
    worth: int
    reason: str


class Plans:
    """One clan's thinking, for one season."""

    def __init__(self, creed: Creed, view: Situation, clan: str, may_open_war: bool) -> None:
        self.creed, self.view, self.numbers = creed, view, view.parameters.doctrine
        self.clan, self.lord = view.polities[clan], view.ruler_of(clan)
        self.size = size_of(view, clan)
        self.is_great = self.size >= self.numbers.great
        self.may_open_war = may_open_war
        # Late in the year, a war is opened only for what lies open beside an army long idle.
        self.is_late = False
        # After Summer the store is kept for next year's campaign. A player is left to judge.
        kept = FULL if view.date.season in ("Autumn", "Winter") else self.numbers.reserve
        kept = view.parameters.koku.rich if self.lord.played else kept
        self.has_koku_to_spare = self.lord.treasury >= kept
        # Worked out when an army first asks.
        self.prizes: list[Prize] | None = None
        # The provinces that an army is already bound for, and the columns with nothing to do.
        self.spoken_for: set[str] = set()
        self.idle: list[Character] = []
        # Those whose land a hungry column is about to cross. No war is opened on them.
        self.owed_peace: set[str] = set()
        # The hungry columns that are bound for each halt, and would meet an enemy there together.
        self.foraging: dict[str, Host] = {}
        # The columns that the last host to march did not need.
        self.detached: list[Character] = []
        # Whether any army is attacking, whom a new war is against, and the lord's order for it.
        self.attacking = False
        self.victim = ""
        self.warlike_act: Advice | None = None
        # Whether that war is for an army that has been kept waiting already.
        self.is_overdue = False
