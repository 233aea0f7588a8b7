"""What becomes of a beaten army and its commander."""

from teaching.engine.events import Cause
from teaching.engine.situation import Situation
from teaching.engine.state import Cell, Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.bonds import drop_orders
from teaching.rulesets.common.health import wound
from teaching.rulesets.common.marching import go
from teaching.rulesets.sengoku.armies import disband
from teaching.rulesets.sengoku.clans import enemies_at, is_friendly, is_hostile, is_shut_in
from teaching.rulesets.sengoku.geography import dry_land
from teaching.rulesets.sengoku.koku import receive
from teaching.rulesets.sengoku.morale import is_supplied, move_morale
from teaching.rulesets.sengoku.roads import can_sail
from teaching.rulesets.sengoku.strength import Side


def way_out(view: Situation, clan: str, battlefield: str, came_from: str) -> Cell | None:
    """The best cell next door that no enemy holds or stands in."""

    def hardship(cell: Cell) -> tuple[bool, ...]:
        friendly, fed = is_friendly(view, clan, cell), is_supplied(view, clan, cell.id)
        return cell.allegiance != clan, not friendly, not fed, cell.id != came_from

    board = view.board if can_sail(view, clan) else dry_land(view)
    beside = (view.cells[key] for key in board.neighbours[battlefield])
    free = (c for c in beside if not is_hostile(view, clan, c) and not enemies_at(view, clan, c.id))
    return min(free, key=hardship, default=None)


def refuge(turn: Turn, leader: Character) -> str:
    """Where a column can fall back to, or "". Its own cell means the castle."""
    clan = leader.allegiance
    free = way_out(turn, clan, leader.cell, turn.forces[leader.id]["came_from"])
    at_home = turn.cells[leader.cell].allegiance == clan
    if is_shut_in(turn, leader) or (at_home and not (free and free.allegiance == clan)):
        return leader.cell
    return free.id if free else ""


def give_ground(turn: Turn, leader: Character, victor: Side, cause: Cause) -> None:
    cell = refuge(turn, leader)
    if not cell:
        event = turn.record("cornered", [cause], person=leader, cell=turn.cells[leader.cell])
        ransom(turn, leader, victor.clan, event)
    elif cell != leader.cell:
        go(turn, "retreats", leader, (leader.cell, cell), cause)
    elif not turn.forces[leader.id]["shut_in"]:
        event = turn.record("takes_to_castle", [cause], person=leader, cell=turn.cells[cell])
        turn.set(event, turn.forces[leader.id], shut_in=True)
    drop_orders(turn, leader, "The army has been driven back.", cause)


def ransom(turn: Turn, captive: Character, captor: str, cause: Cause) -> None:
    """The column gives up, and its leader buys their freedom."""
    disband(turn, "army_surrenders", captive, cause)
    koku, lord = turn.characters[captive.id].treasury, turn.ruler_of(captor)
    event = turn.record("ransomed", [cause], person=captive, captor=lord, koku=koku)
    receive(turn, event, captive, -koku)
    receive(turn, event, lord, koku)
    drop_orders(turn, captive, f"{captive.name} has lost the army.", event)


def rout(turn: Turn, beaten: Side, victor: Side, kind: str, battle: int) -> None:
    """Those who lose a storm stay where they are: in their siege lines, or in the castle."""
    for leader in (leader for leader in beaten.leaders if leader.id in turn.forces):
        move_morale(turn, "beaten", leader, -1, battle)
    if isinstance(beaten.head, Character):
        _face_the_pursuit(turn, beaten.head, victor, kind, battle)
    for leader in beaten.leaders:
        if leader.id in turn.forces and kind != "storm":
            give_ground(turn, turn.characters[leader.id], victor, battle)


def _face_the_pursuit(
    turn: Turn, commander: Character, victor: Side, kind: str, battle: int
) -> None:
    numbers = turn.parameters.rout
    killed = turn.parameters.surprise.killed if kind == "surprise" else numbers.killed
    if (roll := turn.attempt("C-ODDS", commander.id, "Killed", killed)).succeeded:
        event = turn.record("killed", [battle], person=commander, roll=roll)
        turn.set(event, commander, health="Dead")
    elif (roll := turn.attempt("C-ODDS", commander.id, "Captured", numbers.captured)).succeeded:
        event = turn.record("captured", [battle], person=commander, victor=victor.head, roll=roll)
        ransom(turn, commander, victor.clan, event)
    elif (roll := turn.attempt("C-ODDS", commander.id, "Wounded", numbers.wounded)).succeeded:
        wound(turn, turn.record("wounded", [battle], person=commander, roll=roll), commander)
