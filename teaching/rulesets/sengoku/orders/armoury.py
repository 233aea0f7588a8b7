"""Orders that turn koku into guns, ships and skill."""

from dataclasses import dataclass

from teaching.engine.dice import Odds
from teaching.engine.events import Cause
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.waiting import too_soon
from teaching.rulesets.sengoku.clans import clan_of
from teaching.rulesets.sengoku.geography import has_harbour
from teaching.rulesets.sengoku.orders.base import Decree, Gamble
from teaching.rulesets.sengoku.orders.muster import Purchase, not_at_home
from teaching.rulesets.sengoku.renown import add_merit
from teaching.rulesets.sengoku.roads import can_sail
from teaching.rulesets.sengoku.stats import BUSHIDO, FIREARMS


@dataclass(frozen=True)
class BuyGuns(Purchase):
    """Buy guns from the Portuguese. Your own army's firearms rise by one band."""

    wording = "buy guns"
    cost = "guns"

    def objection(self, view: Situation) -> str | None:
        person, numbers = self.person(view), view.parameters.nanban
        if person["firearms"] == FIREARMS[-1]:
            return f"There is nothing better than {FIREARMS[-1]}."
        shores = (view.cells[key] for key in view.board.within(person.cell, 1))
        holders = (view.polities[c.allegiance] for c in shores if has_harbour(view, c))
        if not any(h.id == person.allegiance or h["nature"] == "Local" for h in holders):
            return "It takes a port or a coast, here or next door, held by you or by Local powers."
        if not numbers.scarce:
            return None
        better = FIREARMS.step(person["firearms"], +1)
        years = {"Drilled gunners": numbers.gunners_year, "Mass volley": numbers.volley_year}
        if view.date.year < years.get(better, 0):
            return f"Nobody can offer {better} before {years[better]}."
        last = clan_of(view, person)["last_purchase"]
        return too_soon(view, last, numbers.turns_between, "The clan bought guns")

    def carry_out(self, turn: Turn, cause: Cause) -> None:
        buyer = self.person(turn)
        firearms = FIREARMS.step(buyer["firearms"], +1)
        event = self.begin(turn, "guns_bought", cause, firearms=firearms)
        turn.set(event, buyer, firearms=firearms)
        turn.set(event, clan_of(turn, buyer), last_purchase=turn.turn)


@dataclass(frozen=True)
class HireShips(Decree):
    """Take a fleet into your service, so that your clan can cross the sea."""

    wording = "hire ships"
    rule = "S-LAND-3"
    group = Purchase.group
    cost = "ships"

    @classmethod
    def suits(cls, view: Situation, actor: Character) -> bool:
        return bool(view.seats_of(actor.allegiance))

    def objection(self, view: Situation) -> str | None:
        person = self.person(view)
        if can_sail(view, person.allegiance):
            return "The clan already has a fleet."
        if not has_harbour(view, view.cells[person.cell]):
            return "Ships can be hired only on the coast."
        return not_at_home(view, person)

    def carry_out(self, turn: Turn, cause: Cause) -> None:
        turn.set(self.begin(turn, "ships_hired", cause), self.person(turn), fleet=True)


@dataclass(frozen=True)
class Drill(Gamble):
    """Train your men. It may raise bushido by a band, as far as Veteran."""

    wording = "drill the men"
    rule = "S-BATTLE-1"
    group = Purchase.group
    cost = key = "drill"
    success = "Bushido rises"
    for_soldiers = True
    needs_army = True

    def objection(self, view: Situation) -> str | None:
        seasoned = BUSHIDO.at_least(self.person(view)["bushido"], "Veteran")
        return "Drill can teach a Veteran nothing more." if seasoned else None

    def odds(self, view: Situation) -> Odds:
        return Odds.of(("a season's training", view.parameters.drill.chance))

    def conclude(self, turn: Turn, event: int, succeeded: bool) -> None:
        if succeeded:
            leader = self.person(turn)
            turn.set(event, leader, bushido=BUSHIDO.step(leader["bushido"], +1))
            add_merit(turn, event, leader)
