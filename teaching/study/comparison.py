"""The sides of a comparison: a campaign held as it stood, and a pair of maps."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from teaching.campaign.arguments import whole_number
from teaching.campaign.campaign import Campaign
from teaching.campaign.display import brief
from teaching.campaign.scenario import bundled_scenarios, load_scenario
from teaching.engine.errors import BadValue, QuriltaiError
from teaching.engine.tree import Node
from teaching.storage.description import Description
from teaching.storage.record import ControlMap
from teaching.study.control import Controls
from teaching.study.matching import Outcome, match_events

NO_SCORE = (
    "This is not a score. Where a campaign differs from history, ask why: a decision, the dice, "
    "or something that the model leaves out."
)


def studied(description: Description) -> Description:
    """The scenario with its notes and record. A save from before it had any borrows them."""
    if description.record or description.research.notes:
        return description
    if description.id in bundled_scenarios():
        with suppress(QuriltaiError):
            installed = load_scenario(description.id).description
            if installed.atlas.properties.keys() == description.atlas.properties.keys():
                return replace(
                    description,
                    record=installed.record,
                    research=installed.research,
                    frequencies=installed.frequencies,
                    sources={**description.sources, **installed.sources},
                )
    return description


def as_they_stand(first: Campaign, second: Campaign | Node | None) -> list[Campaign]:
    """Copies that later play leaves alone. `second` may be a turn of the first one's tree."""
    copies = [_a_campaign(first).branch()]
    if isinstance(second, Node):
        copies.append(first.branch())
        copies[1].go_to(second)
    elif second is not None:
        copies.append(_a_campaign(second).branch())
    return copies


def _a_campaign(given: object) -> Campaign:
    if not isinstance(given, Campaign):
        raise BadValue(
            f"Only a campaign can be compared, not {brief(given)}. "
            "To read one from a file, use teaching.open_campaign."
        )
    return given


class Run:
    """One branch of a campaign, as it stood when the comparison was made."""

    def __init__(self, campaign: Campaign) -> None:
        self.line = _a_campaign(campaign).game.node.line()
        self.doctrines = dict(campaign.doctrine_names)
        self.own_rules = sorted(campaign.game.setting.replacements)
        self.seed = campaign.seed
        self.calendar = campaign.game.setting.calendar
        self.description = studied(campaign.scenario.description)
        people = self.line[0].state.tables["character"].values()
        self.players = [person for person in people if person.played]

    @property
    def last_turn(self) -> int:
        return self.line[-1].turn

    @property
    def last_season(self) -> int:
        return self.calendar.season_number(self.last_turn)

    def date_of(self, season_number: int) -> str:
        return str(self.calendar.date(season_number - self.calendar.season_number(0)))

    @cached_property
    def outcomes(self) -> list[Outcome]:
        neighbours = self.description.atlas.board.neighbours
        return match_events(self.description.record, self.line, self.calendar, neighbours)

    def at(self, season_number: int) -> Node:
        """The turn nearest to that season's beginning."""
        turn = season_number - self.calendar.season_number(0)
        return self.line[min(max(turn, 0), self.last_turn)]

    def played_in(self, season_number: int) -> Node | None:
        """The turn that holds that season's orders and events, if it has been played."""
        turn = season_number - self.calendar.season_number(0)
        return self.line[turn + 1] if 0 <= turn < self.last_turn else None

    @property
    def realms(self) -> list[str]:
        """Those that the players served at the opening."""
        return list(dict.fromkeys(person.allegiance for person in self.players))

    def node(self, turn: int | None) -> Node:
        return self.line[-1 if turn is None else whole_number(turn, "turn", 0, self.last_turn)]


class MapPair(NamedTuple):
    """`caption` names the date of each map. `shown` is the record's, if one of the two is."""

    first: Controls
    second: Controls
    differences: Mapping[str, str]
    caption: str
    shown: ControlMap | None = None
