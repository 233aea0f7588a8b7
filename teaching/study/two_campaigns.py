"""A campaign beside another campaign. It needs no pandas until a table."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from teaching.campaign.campaign import Campaign
from teaching.engine.errors import BadValue
from teaching.engine.tree import IssuedOrder, Node
from teaching.study import control
from teaching.study.comparison import MapPair, Run

if TYPE_CHECKING:
    from geopandas import GeoDataFrame
    from pandas import DataFrame


class OrderDifference(NamedTuple):
    """What one person was told to do in each campaign, in the season that `date` names."""

    season_number: int
    date: str
    person: str
    name: str
    first: tuple[IssuedOrder, ...]
    second: tuple[IssuedOrder, ...]

    @property
    def unshared(self) -> list[list[IssuedOrder]]:
        """Each side's orders, without those that both gave."""
        shared = {order.text for order in self.first} & {order.text for order in self.second}
        return [[o for o in side if o.text not in shared] for side in (self.first, self.second)]

    @property
    def by_player(self) -> bool:
        """Whether a player chose differently. The rest follow from that, or from luck."""
        chosen = (
            {o.text for o in side if o.author == "player"} for side in (self.first, self.second)
        )
        return next(chosen) != next(chosen)


class TwoCampaigns:
    def __init__(self, first: Campaign, second: Campaign) -> None:
        self.runs = Run(first), Run(second)
        self.description, other = (run.description for run in self.runs)
        if self.description.atlas.properties.keys() != other.atlas.properties.keys():
            raise BadValue(
                f"“{self.description.title}” and “{other.title}” are not on the same map, "
                "so their campaigns cannot be compared."
            )

    @property
    def seasons(self) -> range:
        """The season numbers from the earlier opening to the later end."""
        first = min(run.calendar.season_number(0) for run in self.runs)
        return range(first, max(run.last_season for run in self.runs) + 1)

    def maps(self, season_number: int | None = None) -> MapPair:
        """Each campaign in that season, or as near to it as it reaches."""
        return self.maps_in(self.seasons[-1] if season_number is None else season_number)

    def maps_in(self, season: int) -> MapPair:
        first, second = (control.controls_in(run.at(season).state) for run in self.runs)
        dates = [run.calendar.date(run.at(season).turn) for run in self.runs]
        caption = f"The first campaign in {dates[0]}, beside the second in {dates[1]}."
        return MapPair(first, second, control.differences(first, second), caption)

    @property
    def caveats(self) -> list[str]:
        """What differs besides the orders, and so could also explain a difference."""
        first, second = (_conditions(run) for run in self.runs)
        found = [
            f"{name}: {first.get(name, 'as usual')} in the first, "
            f"{second.get(name, 'as usual')} in the second"
            for name in {**first, **second}
            if first.get(name) != second.get(name)
        ]
        one, other = (run.line[0].state for run in self.runs)
        return found or (["They do not open from the same position"] if one != other else [])

    @cached_property
    def order_differences(self) -> list[OrderDifference]:
        """For every season that both have played, the players' own differences first."""
        played = [
            {run.calendar.season_number(node.turn - 1): node for node in run.line[1:]}
            for run in self.runs
        ]
        found: list[OrderDifference] = []
        for season in sorted(played[0].keys() & played[1].keys()):
            date = str(self.runs[0].calendar.date(played[0][season].turn - 1))
            differing = _differing(season, date, [side[season] for side in played])
            found += sorted(differing, key=lambda each: not each.by_player)
        return found

    def events(self) -> "DataFrame":
        from teaching.study import tables

        return tables.events_of_two(self.runs)

    def cells(self, turn: int | None = None) -> "GeoDataFrame":
        """`turn` is the first campaign's. By default, each at its last."""
        from teaching.study import tables

        first = self.runs[0]
        season = None if turn is None else first.calendar.season_number(first.node(turn).turn)
        return tables.cells_of_two(self.maps(season), self.description)

    def orders(self) -> "DataFrame":
        from teaching.study import tables

        return tables.orders(self.order_differences)


def _conditions(run: Run) -> dict[str, object]:
    description, edition = run.description, run.line[-1].edition
    readings = {each.id: each.title for each in description.readings}
    return {
        "Seed": run.seed,
        "Opening": description.chapter.title if description.chapter else description.title,
        "Reading": readings.get(description.reading, "the usual one"),
        "Played": ", ".join(person.name for person in run.players) or "nobody",
        **{f"Doctrine of {key}": name for key, name in run.doctrines.items()},
        "Rules replaced": ", ".join(run.own_rules) or "none",
        "Version of the rules": edition.version,
        **{f"Parameter {name}": value for name, value in edition.parameters.items()},
    }


def _differing(season: int, date: str, nodes: Sequence[Node]) -> list[OrderDifference]:
    given: dict[str, tuple[list[IssuedOrder], list[IssuedOrder]]] = {}
    names: dict[str, str] = {}
    for side, node in enumerate(nodes):
        people = (node.parent or node).state.tables["character"]
        for order in node.orders:
            given.setdefault(order.actor, ([], []))[side].append(order)
            names[order.actor] = people[order.actor].name if order.actor in people else order.actor
    return [
        OrderDifference(season, date, person, names[person], tuple(first), tuple(second))
        for person, (first, second) in given.items()
        if [order.text for order in first] != [order.text for order in second]
    ]
