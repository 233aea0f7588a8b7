"""What a battle of any kind costs, and what follows from it."""

from teaching.engine.dice import Roll
from teaching.engine.rule import rule
from teaching.engine.state import Cell, Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.battle import Verdict, count_the_fallen, record_battle
from teaching.rulesets.common.bonds import drop_orders
from teaching.rulesets.common.men import apportion, withdraw_men
from teaching.rulesets.common.odds import battle_odds, decide
from teaching.rulesets.sengoku.castles import besiege
from teaching.rulesets.sengoku.fealty import feel_the_fortunes, sway
from teaching.rulesets.sengoku.morale import move_morale
from teaching.rulesets.sengoku.renown import add_merit, add_renown
from teaching.rulesets.sengoku.rout import rout
from teaching.rulesets.sengoku.strength import Side
from teaching.rulesets.sengoku.treaties import keep_war_alive

# Among the bodies of men on one side, the garrison is the one with no leader.
_GARRISON = ""


@rule(
    "S-BATTLE-3",
    "A decisive battle",
    scenario="""At {odds.clear}% of the enemy's power, the stronger side very likely wins. The loser
    loses {battle.loser_loss_min}-{battle.loser_loss_max}% of its men and a band of morale, and the
    winner gains a band.""",
    house="""The losing commander is killed {rout.killed}% of the time, captured {rout.captured}%
    and wounded {rout.wounded}%. A captive's column gives up, and the captive is ransomed for all
    their koku. A beaten army falls back to its clan's land, an ally's, ground that is in supply or
    the way that it came, in that order. Beaten in its own province, with no other to fall back to,
    it takes to the castle.""",
)
def losers_losses(turn: Turn, cell: Cell) -> Roll:
    span = turn.parameters.battle.span("loser_loss")
    return turn.roll("S-BATTLE-3", cell.id, "The loser's losses, in percent", span)


@rule(
    "S-BATTLE-4",
    "An indecisive battle",
    scenario="""When neither side has more than {odds.even}% of the other's power, both lose
    {battle.draw_loss_min}-{battle.draw_loss_max}% of their men. No province changes hands, and
    neither side's morale improves.""",
    house="Both stay where they are, and fight again only if one of them is ordered to.",
)
def losses_in_a_draw(turn: Turn, cell: Cell, side: str) -> Roll:
    span = turn.parameters.battle.span("draw_loss")
    return turn.roll("S-BATTLE-4", cell.id, f"The {side}'s losses, in percent", span)


def weigh(turn: Turn, cell: Cell, attacker: Side, defender: Side) -> Verdict:
    odds = battle_odds(turn, attacker.strength.value, defender.strength.value)
    return Verdict(*decide(turn, cell.id, odds), odds.defender)


def fight(
    turn: Turn, cell: Cell, kind: str, attacker: Side, defender: Side, verdict: Verdict
) -> int:
    """A battle once the dice have spoken: its event, its losses and its aftermath."""
    sides, men = (attacker, defender), (attacker.strength.men, defender.strength.men)
    fallen = count_the_fallen(turn, cell, verdict.outcome, men, losers_losses, losses_in_a_draw)
    because = [turn.motive(side.head) for side in sides if isinstance(side.head, Character)]
    ours, theirs = ((side.head, side.strength) for side in sides)
    key = f"{kind}_{verdict.outcome}"
    event = record_battle(turn, key, because, cell, kind, ours, theirs, verdict, fallen)
    _take_losses(turn, event, cell, attacker, fallen.attacker)
    _take_losses(turn, event, cell, defender, fallen.defender)
    keep_war_alive(turn, event, attacker.clan, defender.clan)
    for leader in (*attacker.leaders, *defender.leaders):
        turn.record("took_part", [event], person=leader, cell=cell)
    if verdict.outcome == "indecisive":
        _break_off(turn, cell, [*attacker.leaders, *defender.leaders], event)
    else:
        winner, loser = sides if verdict.outcome == "attacker" else sides[::-1]
        _triumph(turn, cell, winner, loser, event)
        rout(turn, loser, winner, kind, event)
        if isinstance(winner.head, Character) and loser.with_garrison:
            besiege(turn, turn.characters[winner.head.id], cell, event)
    return event


def _take_losses(turn: Turn, event: int, cell: Cell, side: Side, count: int) -> None:
    bodies = {leader.id: turn.men(leader.id) for leader in side.leaders}
    bodies[_GARRISON] = cell.garrison if side.with_garrison else 0
    for body, lost in apportion(count, bodies).items():
        if body == _GARRISON:
            turn.set(event, cell, garrison=cell.garrison - lost)
        else:
            withdraw_men(turn, event, body, lost)


def _break_off(turn: Turn, cell: Cell, leaders: list[Character], event: int) -> None:
    sway(turn, event, cell, -1, "being fought over")
    for leader in leaders:
        sway(turn, event, leader, -1, f"useless slaughter in {cell.name}")
        drop_orders(turn, leader, "The battle settled nothing.", event)


def _triumph(turn: Turn, cell: Cell, winner: Side, loser: Side, battle: int) -> None:
    numbers, clan = turn.parameters.renown, turn.polities[winner.clan]
    worthy = loser.strength.men * 100 >= winner.strength.men * numbers.worthy
    points = numbers.victory * worthy
    event = turn.record("victory", [battle], victor=winner.head, loser=loser.head, points=points)
    turn.set(event, clan, battles_won=clan["battles_won"] + 1)
    for head, change in ((winner.head, points), (loser.head, -points)):
        if isinstance(head, Character):
            add_renown(turn, event, head, change)
    for leader in winner.leaders:
        add_merit(turn, event, leader, turn.parameters.merit.victory)
    for side, direction, news in ((winner, +1, "victory"), (loser, -1, "defeat")):
        label = f"the {news} in {cell.name}"
        for power in dict.fromkeys([side.clan, *(leader.allegiance for leader in side.leaders)]):
            feel_the_fortunes(turn, battle, power, cell, direction, label)
        if side.with_garrison:
            sway(turn, battle, cell, direction, label)
    for leader in (leader for leader in winner.leaders if leader.id in turn.forces):
        move_morale(turn, "elated", leader, +1, battle)
