"""A campaign's events in the record's terms: who took, besieged, beat or succeeded whom.

Deeds are read from stored changes alone, so they can be found in a save of any rules.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from teaching.engine.causes import Happening, last_change
from teaching.engine.events import EXISTS, Change, Event, Ref, Trace
from teaching.engine.state import State
from teaching.engine.tree import Node
from teaching.study.control import control_of

AT_A_PLACE = ("captured", "yielded", "sacked", "besieged")
FIGHTS = ("battle", "stalemate")
_BONDS = {"war": "war", "truce": "peace", "alliance": "alliance"}


class Act(NamedTuple):
    """`kind` is one of the record's, or "left". Whatever the kind has no use for is empty."""

    kind: str
    actor: str = ""
    against: str = ""
    cell: str = ""
    person: str = ""


class Deed(NamedTuple):
    """With no `happening`, it was already so when the campaign opened."""

    act: Act
    turn: int
    happening: Happening | None = None

    @classmethod
    def of(cls, act: Act, happening: Happening) -> "Deed":
        return cls(act, happening.played_in, happening)


def deeds_in(line: Sequence[Node], watched: frozenset[str]) -> list[Deed]:
    """Every deed, in order. Yielding is looked for only in the `watched` cells."""
    deeds = [Deed(act, line[0].turn) for act in _as_it_opens(line[0].state, watched)]
    for parent, node in pairwise(line):
        for position, event in enumerate(node.events):
            if event.changes or event.is_battle:
                acts = dict.fromkeys(_acts(event, parent.state, node.state))
                deeds += [Deed.of(act, Happening(node, position)) for act in acts]
        deeds += _falls(node)
        deeds += _yieldings(parent.state, node, watched)
    return deeds


def _as_it_opens(state: State, watched: frozenset[str]) -> Iterator[Act]:
    for bond in state.tables["relation"].values():
        if bond.bond in _BONDS:
            yield Act(_BONDS[bond.bond], bond.first, bond.second)
    for realm in state.tables["polity"].values():
        yield Act("succeeded", realm.id, person=realm.ruler)
        if realm.overlord:
            yield Act("submitted", realm.overlord, realm.id)
    for cell in (state.tables["cell"][key] for key in sorted(watched)):
        control = control_of(state, cell)
        yield Act("captured", cell.allegiance, cell=cell.id)
        yield from (Act("yielded", lord, cell=cell.id) for lord in (control.holder, *control.lords))
        if cell.stats.get("submission") == "Devastated":
            yield Act("sacked", cell.allegiance, cell=cell.id)


def _acts(event: Event, before: State, after: State) -> Iterator[Act]:
    attacker, defender = (event.facts.get(side) for side in ("attacker", "defender"))
    place, outcome = event.facts.get("cell"), event.facts.get("outcome")
    if outcome and isinstance(attacker, Ref) and isinstance(defender, Ref):
        sides = [_realm_of(side.id, before, after) for side in (attacker, defender)]
        if defender.kind == "character" and isinstance(place, Ref):
            victor, loser = sides[::-1] if outcome == "defender" else sides
            yield Act("stalemate" if outcome == "indecisive" else "battle", victor, loser, place.id)
        elif defender.kind == "cell":
            yield Act("besieged", sides[0], cell=defender.id)
    for change in event.changes:
        if act := _act(change, before, after):
            yield act


def _realm_of(person: str, before: State, after: State) -> str:
    found = before.tables["character"].get(person) or after.tables["character"].get(person)
    return found.allegiance if found else ""


def _act(change: Change, before: State, after: State) -> Act | None:
    kind, subject, field, old, new = change
    realms, cells = after.tables["polity"], after.tables["cell"]
    match kind, field:
        case "cell", "allegiance":
            return Act("captured", new, old, subject)
        case "cell", "submission" if new == "Devastated":
            return Act("sacked", cells[subject].allegiance, cell=subject)
        case "landmark", "last_sacked":
            cell = after.tables["landmark"][subject].cell
            return Act("sacked", cells[cell].allegiance, cell=cell)
        case "polity", "ruler":
            return Act("succeeded", subject, person=new)
        case "polity", "overlord" if new:
            return Act("submitted", new, subject)
        case "polity", "overlord" if subject in realms and old in realms:
            return Act("revolted", subject, old)
        case "character", "health" if new == "Dead":
            return Act("died", person=subject)
        case "character", "allegiance" if old in realms:
            return Act("defected", new, old, person=subject)
    if field != EXISTS:
        return None
    if kind == "character" and new is None:
        # Someone whose realm has ended can leave the board alive.
        health = old.stats.get("health")
        return None if health == "Dead" else Act("left" if health else "died", person=subject)
    if kind == "siege" and new:
        return Act("besieged", _realm_of(new.besieger, before, after), cell=subject)
    if kind == "relation" and new and new.bond in _BONDS:
        renewed = subject in before.tables["relation"]
        return None if renewed else Act(_BONDS[new.bond], new.first, new.second)
    if kind == "relation" and old and old.bond == "war" and {old.first, old.second} <= {*realms}:
        ended = subject not in after.tables["relation"]
        return Act("peace", old.first, old.second) if ended else None
    return None


def _falls(node: Node) -> Iterator[Deed]:
    """A realm falls with its last cell, whether or not its ruler lives on as a fugitive."""
    last_losses = {
        change.before: Deed.of(Act("fell", change.after, change.before), Happening(node, position))
        for position, event in enumerate(node.events)
        for change in event.changes
        if change.field == "allegiance" and change.kind == "cell"
    }
    if last_losses:
        landed = {cell.allegiance for cell in node.state.tables["cell"].values()}
        yield from (deed for realm, deed in last_losses.items() if realm not in landed)


def _yieldings(before: State, node: Node, watched: frozenset[str]) -> Iterator[Deed]:
    for key in sorted(watched):
        was, now = (control_of(state, state.tables["cell"][key]) for state in (before, node.state))
        if was == now:
            continue
        traces = [Trace("cell", key, "allegiance"), Trace("cell", key, "submission")]
        traces += [Trace("polity", realm, "overlord") for realm in (now.holder, *now.lords)]
        causes = (last_change(node, trace) for trace in traces)
        if cause := next((each for each in causes if each and each.node is node), None):
            for realm in (now.holder, *now.lords):
                if not was.obeys(realm):
                    yield Deed.of(Act("yielded", realm, cell=key), cause)
