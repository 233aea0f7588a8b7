"""A campaign beside the record. It needs no pandas until a table."""

from typing import TYPE_CHECKING

from teaching.campaign.campaign import Campaign
from teaching.engine.errors import BadValue
from teaching.study import control
from teaching.study.comparison import MapPair, Run
from teaching.study.matching import Outcome, first_divergence, in_words

if TYPE_CHECKING:
    from geopandas import GeoDataFrame
    from pandas import DataFrame


class AgainstRecord:
    def __init__(self, campaign: Campaign) -> None:
        self.run = Run(campaign)
        self.runs = (self.run,)
        self.description = self.run.description
        self.record = self.description.record
        if not self.record:
            raise BadValue(
                f"“{self.description.title}” has no record/ folder to compare with. "
                "Two campaigns of it can still be compared: compare(first, second)."
            )

    @property
    def outcomes(self) -> list[Outcome]:
        return self.run.outcomes

    def divergence(self, realm: str = "") -> Outcome | None:
        """The first real divergence, or the first in which that realm had a part."""
        outcomes = [
            each
            for each in self.outcomes
            if not realm
            or realm in map(self.record.counted_as, (each.event.actor, each.event.against))
        ]
        return first_divergence(outcomes, self.run.calendar, self.run.last_turn)

    def maps(self, turn: int | None = None) -> MapPair:
        """The campaign at that turn, and the record's map that is nearest in time."""
        return self.maps_in(self.run.calendar.season_number(self.run.node(turn).turn))

    def maps_in(self, season_number: int) -> MapPair:
        """The record's map nearest to that season, and the campaign as near as it reaches."""
        node = self.run.at(season_number)
        mine, date = control.controls_in(node.state), self.run.calendar.date(node.turn)
        now = self.run.calendar.season_number(node.turn)
        if not (shown := control.nearest_map(self.record, season_number)):
            return MapPair(mine, {}, {}, f"This campaign in {date}. The record has no map.")
        theirs, gap = control.recorded_controls(self.record, shown), shown.date.first - now
        apart = f"{in_words(gap)} {'later' if gap > 0 else 'earlier'}" if gap else "the same moment"
        recorded = shown.date.in_prose
        caption = f"This campaign in {date}, beside the record's map of {recorded}: {apart}."
        counted = {
            cell: control.Control(holder, tuple(lords))
            for cell, each in mine.items()
            for holder, *lords in [dict.fromkeys(map(self.record.counted_as, (each[0], *each[1])))]
        }
        return MapPair(mine, theirs, control.differences(counted, theirs), caption, shown)

    def events(self) -> "DataFrame":
        from teaching.study import tables

        return tables.events(self.run)

    def cells(self, turn: int | None = None) -> "GeoDataFrame":
        from teaching.study import tables

        return tables.cells_against_record(self.maps(turn), self.description)
