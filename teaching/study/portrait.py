"""A campaign as a report or an export sees it: whose story it is, and what it is set beside."""

from functools import cached_property

from teaching.campaign.campaign import Campaign
from teaching.engine.state import Character, State
from teaching.study import control
from teaching.study.against_record import AgainstRecord
from teaching.study.comparison import MapPair, Run
from teaching.study.measures import largest_power
from teaching.study.two_campaigns import TwoCampaigns


def followers(state: State) -> list[Character]:
    """The played characters, and all who answer to them."""
    people: dict[str, Character] = dict(state.tables["character"])
    found = [person for person in people.values() if person.played]
    for lord in found:
        found += [each for each in people.values() if each.liege == lord.id and not each.played]
    return found


class Portrait:
    def __init__(self, campaign: Campaign, other: Campaign | None = None) -> None:
        self.run = Run(campaign)
        self.campaign, self.other, self.description = campaign, other, self.run.description
        self.record = self.description.record
        self.history = AgainstRecord(campaign) if self.record else None
        self.pair = None if other is None else TwoCampaigns(campaign, other)
        self.runs = self.pair.runs if self.pair else (self.run,)

    @cached_property
    def realm(self) -> str:
        """The one last played. With no player, that of the first featured role, or the largest."""
        for node in reversed(self.run.line):
            for person in node.state.tables["character"].values():
                if person.played:
                    return str(person.allegiance)
        opening = self.run.line[0].state
        people = opening.tables["character"]
        featured = (people[r.id].allegiance for r in self.description.roles if r.id in people)
        return next(featured, largest_power(control.controls_in(opening))[0])

    @cached_property
    def realm_name(self) -> str:
        known = (node.state.tables["polity"].get(self.realm) for node in reversed(self.run.line))
        return next((str(realm.name) for realm in known if realm), self.realm)

    @cached_property
    def beside_record(self) -> MapPair | None:
        """The last turn and the record's nearest map, if it has any."""
        return self.history.maps() if self.history and self.record.maps else None

    def people(self, state: State) -> list[Character]:
        everyone = state.tables["character"].values()
        if self.run.players:
            return followers(state)
        return [person for person in everyone if person.allegiance == self.realm]

    def territory(self, state: State) -> frozenset[str]:
        return control.sphere(control.controls_in(state), self.realm)

    def recorded_territory(self, controls: control.Controls) -> frozenset[str]:
        return control.sphere(controls, self.record.counted_as(self.realm))
