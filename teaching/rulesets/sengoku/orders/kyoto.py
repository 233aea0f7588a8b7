"""Petitions to Kyoto, and the edicts that come from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from teaching.engine.decisions import ask
from teaching.engine.dice import Odds
from teaching.engine.events import Cause
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.waiting import too_soon
from teaching.rulesets.sengoku.authority import authority_rank, is_collapsing, press_authority
from teaching.rulesets.sengoku.clans import clan_of, contenders, contends
from teaching.rulesets.sengoku.edicts import (
    GIFT,
    arbitration_odds,
    chief_enemy,
    edict_odds,
    impose_peace,
    pay_gift,
    peace_edict_odds,
)
from teaching.rulesets.sengoku.fealty import sway_retainers
from teaching.rulesets.sengoku.orders.base import PETITIONS, Decree, Gamble
from teaching.rulesets.sengoku.petitions import blessing_odds, petition_for_title
from teaching.rulesets.sengoku.renown import add_merit, add_renown
from teaching.rulesets.sengoku.treaties import is_proscribed

GROUP = "Kyoto"


@dataclass(frozen=True)
class SeekBlessing(Gamble):
    """Ask the court to bless your cause. Asking is enough to let you open wars without lowering
    shogunal authority. If granted it gives renown and slows realm divide, except at Collapsing."""

    wording = "seek Kyoto's blessing"
    rule = "S-COURT"
    group = GROUP
    phase = PETITIONS
    cost = key = "blessing"
    success = "It is granted"
    for_lords = True

    def odds(self, view: Situation) -> Odds:
        return blessing_odds(view, self.person(view))

    @classmethod
    def hindrance(cls, view: Situation, actor: Character) -> str | None:
        last, between = (
            clan_of(view, actor)["last_sought_blessing"],
            view.parameters.court.blessing_turns,
        )
        return too_soon(view, last, between, "You sought a blessing")

    def conclude(self, turn: Turn, event: int, succeeded: bool) -> None:
        lord = self.person(turn)
        turn.set(event, clan_of(turn, lord), last_sought_blessing=turn.turn)
        if succeeded and not is_collapsing(turn):
            turn.set(event, clan_of(turn, lord), last_blessed=turn.turn)
            add_renown(turn, event, lord, turn.parameters.renown.blessing)


@dataclass(frozen=True)
class Petition(Decree):
    """Going to Kyoto instead of attacking."""

    rule = "S-COURT"
    group = GROUP
    phase = PETITIONS
    for_lords = True

    @classmethod
    def hindrance(cls, view: Situation, actor: Character) -> str | None:
        last, between = clan_of(view, actor)["last_petition"], view.parameters.court.turns_between
        return too_soon(view, last, between, "You petitioned Kyoto")

    def drawbacks(self, view: Situation) -> list[str]:
        return ["Your clan can attack no province this season"]

    def defer_to_kyoto(self, turn: Turn, event: int) -> None:
        clan = clan_of(turn, self.person(turn))
        turn.set(event, clan, last_petition=turn.turn)
        press_authority(turn, event, +1, f"the petition of {clan.name}")


@dataclass(frozen=True)
class AskForTitle(Petition):
    """Pay for a title. It gives renown, pleases your retainers and raises shogunal authority."""

    wording = "ask for a title"
    cost = "title"

    @classmethod
    def price(cls, view: Situation) -> int:
        return super().price(view) + view.parameters.court.title_a_band * authority_rank(view)

    def carry_out(self, turn: Turn, cause: Cause) -> None:
        event = self.begin(turn, "asks_for_title", cause)
        self.defer_to_kyoto(turn, event)
        petition_for_title(turn, self.person(turn), event)


@dataclass(frozen=True)
class AskForArbitration(Petition, Gamble):
    """Ask the shogun to order a truce with an enemy. Asking raises shogunal authority."""

    wording = "ask for arbitration with {polity}"
    cost = key = "arbitration"
    success = "Kyoto is heeded"
    lacking = "You are at war with no clan."

    @classmethod
    def candidates(cls, view: Situation, actor: Character) -> Iterable[str]:
        return [key for key in view.enemies(actor.allegiance) if contends(view.polities[key])]

    def objection(self, view: Situation) -> str | None:
        if self.target not in self.candidates(view, self.person(view)):
            return f"{view.polities[self.target].name} is not a clan at war with you."
        return is_proscribed(view, self.person(view).allegiance, self.target)

    def odds(self, view: Situation) -> Odds:
        return arbitration_odds(view)

    def conclude(self, turn: Turn, event: int, succeeded: bool) -> None:
        self.defer_to_kyoto(turn, event)
        if succeeded:
            clan = clan_of(turn, self.person(turn))
            impose_peace(turn, clan, turn.polities[self.target], clan.id, event)


@dataclass(frozen=True)
class Edict(Gamble):
    rule = "S-EDICT"
    group = GROUP
    stations: ClassVar[tuple[str, ...]] = ("Shogun",)
    cost = "edict"
    success = "It is heeded"

    @classmethod
    def hindrance(cls, view: Situation, actor: Character) -> str | None:
        if is_collapsing(view):
            return "Shogunal authority is Collapsing, so edicts and sanctions do nothing."
        return None

    @classmethod
    def candidates(cls, view: Situation, actor: Character) -> Iterable[str]:
        return [clan.id for clan in contenders(view)]

    def objection(self, view: Situation) -> str | None:
        clan, between = view.polities[self.target], view.parameters.edict.turns_between
        if not contends(clan):
            return f"{clan.name} is not a clan."
        return too_soon(view, clan["last_edict"], between, f"{clan.name} had an edict")

    def odds(self, view: Situation) -> Odds:
        return edict_odds(view, self.person(view), view.polities[self.target])

    def conclude(self, turn: Turn, event: int, succeeded: bool) -> None:
        turn.set(event, turn.polities[self.target], last_edict=turn.turn)
        if succeeded:
            add_merit(turn, event, self.person(turn))
            self.take_effect(turn, event)

    def take_effect(self, turn: Turn, event: int) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class OrderPeace(Edict):
    """Command a clan to make a truce with its largest enemy. Authority rises if it is heeded, and
    falls if it is not."""

    wording = "order peace on {polity}"
    key = "peace_edict"

    def objection(self, view: Situation) -> str | None:
        at_peace = f"{view.polities[self.target].name} has no war that an edict could end."
        return super().objection(view) or (None if chief_enemy(view, self.target) else at_peace)

    def odds(self, view: Situation) -> Odds:
        return peace_edict_odds(view, self.person(view), view.polities[self.target])

    def conclude(self, turn: Turn, event: int, succeeded: bool) -> None:
        fate = "carries" if succeeded else "comes to nothing"
        label = f"an edict to {turn.polities[self.target].name} that {fate}"
        press_authority(turn, event, +1 if succeeded else -1, label)
        super().conclude(turn, event, succeeded)

    def take_effect(self, turn: Turn, event: int) -> None:
        if enemy := chief_enemy(turn, self.target):
            impose_peace(turn, turn.polities[self.target], enemy, "", event)


@dataclass(frozen=True)
class Outlaw(Edict):
    """Declare a clan an enemy of the realm. Its retainers are shaken, and anyone may attack it."""

    wording = "outlaw {polity}"
    stations = ("Shogun", "Emperor")
    key = "outlaws"

    def take_effect(self, turn: Turn, event: int) -> None:
        turn.set(event, turn.polities[self.target], last_outlawed=turn.turn)
        sway_retainers(turn, event, self.target, -1, "serving an outlaw")


@dataclass(frozen=True)
class CallForGift(Edict):
    """Call on a clan to send koku to your court."""

    wording = "call for a gift from {polity}"
    key = "gift_edict"

    def take_effect(self, turn: Turn, event: int) -> None:
        lord, issuer = turn.ruler_of(self.target), self.person(turn)
        if lord.played:
            ask(turn, GIFT.id, [event], lord, issuer, clan_of(turn, issuer))
        else:
            pay_gift(turn, lord, issuer, event)


@dataclass(frozen=True)
class HoldCourt(Gamble):
    """Spend on the old ceremonies, to remind the clans who confers their titles. It may raise
    shogunal authority, even from Collapsing."""

    wording = "hold court"
    rule = "S-EDICT"
    group = GROUP
    stations = ("Shogun", "Emperor")
    cost = key = "ceremony"
    success = "The clans take notice"

    def odds(self, view: Situation) -> Odds:
        return Odds.of(("the old ceremonies", view.parameters.edict.ceremony))

    def conclude(self, turn: Turn, event: int, succeeded: bool) -> None:
        if succeeded:
            host = self.person(turn)
            add_renown(turn, event, host, turn.parameters.renown.blessing)
            press_authority(turn, event, +1, f"the ceremonies of {host.name}")
