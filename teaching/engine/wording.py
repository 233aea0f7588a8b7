"""Templates, and the words in which one version of the rules explains itself."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from teaching.engine.events import Event, Ref
from teaching.engine.stats import Stat

Origin = Literal["scenario", "house"]
ROUTINE, MINOR, NOTABLE, MAJOR = range(4)

_BLANK = re.compile(r"\{([\w.]+)\}")


def fill(template: str, facts: Mapping[str, object]) -> str:
    """Plain substitution. Templates travel in saves, so they must never be able to run anything."""

    def shown(blank: re.Match[str]) -> str:
        fact = facts.get(blank[1], blank[0])
        if isinstance(fact, Ref):
            return fact.name
        return f"{fact:,}" if isinstance(fact, int) and "year" not in blank[1] else str(fact)

    return _BLANK.sub(shown, template)


class Sentence(NamedTuple):
    """How one kind of event is told, and the clause behind it. `weight` is ROUTINE to MAJOR."""

    rule: str
    origin: Origin
    weight: int
    template: str


# The first event of a turn that is played under other rules than the turn before.
RULES_CHANGED = "rules_changed"
RULES_CHANGED_SENTENCE = Sentence(
    "C-TURN",
    "house",
    MAJOR,
    "From here the campaign follows other rules (version {after}, not {before}). "
    "Whatever they add starts at its default.",
)


class RuleText(NamedTuple):
    """A rule in words: the scenario's clause and the house's. Either may be empty."""

    title: str
    scenario: str
    house: str

    @property
    def origin(self) -> Origin:
        return "scenario" if self.scenario else "house"


@dataclass(frozen=True, slots=True)
class Edition:
    """The words of one version of a ruleset, with its numbers filled in, and its stats."""

    version: str
    sentences: Mapping[str, Sentence]
    rules: Mapping[str, RuleText]
    stats: tuple[Stat, ...] = ()
    men_column: str = "men"
    parameters: Mapping[str, int] = field(default_factory=dict)
    treasury_column: str = "treasury"

    def tell(self, event: Event) -> str:
        return fill(self.sentences[event.key].template, event.facts)


def in_series(items: Iterable[str]) -> str:
    """As in "A, B and C"."""
    words = list(items)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
