"""Where two histories first part: a campaign and the record, or two campaigns."""

from dataclasses import dataclass, field

from teaching.campaign import display
from teaching.engine.causes import Happening, happenings
from teaching.engine.tree import Node
from teaching.study.matching import NEVER, Outcome
from teaching.study.two_campaigns import OrderDifference, TwoCampaigns

MINE_AND_RECORD = "This campaign", "The record"
FIRST_AND_SECOND = "The first campaign", "The second campaign"


@dataclass(frozen=True, repr=False)
class Divergence:
    """What `first` and `second` each say of `date`. Against the record, `event` is its id."""

    date: str
    first: str
    second: str
    event: str = ""
    season_number: int = field(default=0, compare=False)

    def _sides(self) -> list[tuple[str, str]]:
        names = MINE_AND_RECORD if self.event else FIRST_AND_SECOND
        sides = list(zip(names, (self.first, self.second), strict=True))
        return sides[::-1] if self.event else sides

    def __repr__(self) -> str:
        lines = (f"  {name}: {words}" for name, words in self._sides())
        return "\n".join([f"First divergence: {self.date}", *lines])

    def _repr_html_(self) -> str:
        tag = display.tag
        lines = (tag("div", tag("i", f"{name}: "), words) for name, words in self._sides())
        return display.block(tag("b", f"First divergence: {self.date}"), *lines)


def from_the_record(outcome: Outcome) -> Divergence:
    """Its date is the campaign's own, if that acted before the record did."""
    event = outcome.event
    if outcome.gap < 0 and outcome.status != NEVER:
        return Divergence(outcome.date, outcome.account, f"{event.when}: {event.summary}", event.id)
    return Divergence(event.when, outcome.account, event.summary, event.id)


def of_orders(difference: OrderDifference) -> Divergence:
    texts = ("; ".join(order.text for order in side) for side in difference.unshared)
    first, second = (
        f"{text}." if text else f"{difference.name} had no such order." for text in texts
    )
    return Divergence(difference.date, first, second, season_number=difference.season_number)


def between(pair: TwoCampaigns) -> Divergence | None:
    """The first order that differed or, if luck parted them before that, the first event."""
    ordered = next(iter(pair.order_differences), None)
    for season in pair.seasons:
        if ordered and ordered.season_number == season:
            return of_orders(ordered)
        nodes = [node for run in pair.runs if (node := run.played_in(season))]
        if len(nodes) == len(pair.runs) and nodes[0] is not nodes[1]:
            own = [_weightiest_only_in(*nodes), _weightiest_only_in(*nodes[::-1])]
            if any(own):
                first, second = (each.text if each else "That did not happen." for each in own)
                date = str(pair.runs[0].calendar.date(nodes[0].turn - 1))
                return Divergence(date, first, second, season_number=season)
    return None


def only_in(node: Node, other: Node) -> list[Happening]:
    """What happened in one turn and not in the other, the weightiest first."""
    shared = {each.text for each in happenings(other)}
    own = {e.text: e for e in happenings(node) if not e.is_order and e.text not in shared}
    return sorted(own.values(), key=lambda each: -each.sentence.weight)


def _weightiest_only_in(node: Node, other: Node) -> Happening | None:
    return next(iter(only_in(node, other)), None)
