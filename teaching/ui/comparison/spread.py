"""What lies before the reader: the two sides, the date, the filters and the open page."""

from functools import cached_property

from teaching.campaign.campaign import Campaign
from teaching.engine.causes import Happening
from teaching.storage.record import RecordedEvent
from teaching.study import overlay
from teaching.study.against_record import AgainstRecord
from teaching.study.comparison import MapPair
from teaching.study.matching import NEVER, NO_CHANCE, NOT_YET, Outcome
from teaching.study.two_campaigns import TwoCampaigns
from teaching.ui.desk import Desk

# A page of the side panel, as the words of the click that opens it.
Leaf = tuple[str, ...]
EVENTS, PLACE, MISSES, CHARTS, ORDERS = "events", "place", "misses", "charts", "orders"
HOLDERS, DIFFERENCES = LENSES = "Who holds what", "Differences"
# Besides a status, the events can be filtered by these.
ALL, UNLIKE = "all", "unlike"


class Spread:
    """`season` is a season number. `trail` has the pages that Back returns through."""

    def __init__(self, campaigns: list[Campaign]) -> None:
        first, *other = self.campaigns = campaigns
        self.study = TwoCampaigns(first, *other) if other else AgainstRecord(first)
        self.pair = self.study if isinstance(self.study, TwoCampaigns) else None
        self.runs = self.study.runs
        self.description = self.study.description
        self.record = self.description.record
        self.desks = [Desk(campaign) for campaign in campaigns]
        self.names = ("First campaign", "Second campaign") if other else ("My campaign",)
        self.realms = list(dict.fromkeys(realm for run in self.runs for realm in run.realms))
        # It opens at the last date that both have reached, so that like is beside like.
        ends = [run.last_season for run in self.runs]
        self.season, self.played_to = min(ends), max(ends)
        self.lens, self.status, self.only_mine = HOLDERS, ALL, False
        self.trail: list[Leaf] = [(CHARTS if other else EVENTS,)]
        self.watched = ""
        # The cells that the open page is about.
        self.marked: list[str] = []
        self._maps: tuple[int, MapPair] | None = None

    @cached_property
    def seasons(self) -> range:
        """Beside the record, the timeline runs on to its end, so that all its maps can be seen."""
        ends = [self.played_to]
        if not self.pair:
            ends += [event.latest.last + 1 for event in self.record.events]
            ends += [shown.date.first for shown in self.record.maps]
        return range(min(run.calendar.season_number(0) for run in self.runs), max(ends) + 1)

    @property
    def maps(self) -> MapPair:
        if self._maps is None or self._maps[0] != self.season:
            self._maps = self.season, self.study.maps_in(self.season)
        return self._maps[1]

    @property
    def leaf(self) -> Leaf:
        return self.trail[-1]

    @cached_property
    def outcomes(self) -> list[dict[str, Outcome]]:
        """Each campaign's, by the event's id."""
        return [{each.event.id: each for each in run.outcomes} for run in self.runs]

    @cached_property
    def events(self) -> dict[str, RecordedEvent]:
        return {event.id: event for event in self.record.events}

    @cached_property
    def followers(self) -> list[overlay.Overlay]:
        return overlay.followers(self.runs)

    def statuses(self, event: RecordedEvent) -> list[str]:
        """One for each campaign, which is "" if the event was over before it opened."""
        return [side[event.id].status if event.id in side else "" for side in self.outcomes]

    def is_mine(self, event: RecordedEvent) -> bool:
        """Whether a player's realm had a part in it, or one of its people."""
        counted = self.record.counted_as
        people = self.runs[0].line[0].state.tables["character"]
        parties = [event.actor, event.against]
        parties += [people[key].allegiance for key in event.people if key in people]
        return bool({*map(counted, parties)} & {*map(counted, self.realms)})

    def listed(self, status: str) -> list[RecordedEvent]:
        """The events that pass this filter, and the one for the player's realm if that is on."""

        def passes(found: list[str]) -> bool:
            if status == UNLIKE:
                # To have been played for longer is no difference.
                undone = (NOT_YET, *NO_CHANCE)
                return len({NEVER if each in undone else each for each in found}) > 1
            return any(found) and status in (ALL, *found)

        events = (e for e in self.record.events if not self.only_mine or self.is_mine(e))
        return [event for event in events if passes(self.statuses(event))]

    def date_of(self, season: int) -> str:
        return self.runs[0].date_of(season)

    def place_name(self, cell: str) -> str:
        return str(self.description.atlas.properties[cell]["name"])

    def turn_to(self, season: int) -> None:
        self.season = min(max(season, self.seasons[0]), self.seasons[-1])

    def happening(self, side: str, node: str, position: str) -> Happening:
        return Happening(self.desks[int(side)].game.tree.nodes[int(node)], int(position))

    def open(self, *leaf: str) -> None:
        if leaf in self.trail:
            del self.trail[self.trail.index(leaf) :]
        self.trail.append(leaf)
        self._attend()

    def open_tab(self, name: str) -> None:
        self.trail, self.marked = [(name,)], []

    def go_back(self) -> None:
        self.trail = self.trail[:-1] or self.trail
        self._attend()

    def _attend(self) -> None:
        """Turn the maps to the date and the place of the open page: the moment just after it."""
        match self.leaf:
            case ("event", key):
                self.marked = [self.events[key].cell]
                self.turn_to(self.events[key].latest.last + 1)
            case ("why", side, node, position):
                happening = self.happening(side, node, position)
                self.marked = [ref.id for ref in happening.mentions if ref.kind == "cell"]
                self.turn_to(self.runs[int(side)].calendar.season_number(happening.node.turn))
            case ("season", number):
                self.marked = []
                self.turn_to(int(number) + 1)
            case ("look", "cell", cell):
                self.marked = [cell]
            case ("read", *_):
                pass
            case _:
                self.marked = []
