"""What was decided and what happened, cut to what a reader can take in."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from teaching.engine.causes import Happening, happenings
from teaching.engine.tree import IssuedOrder, Node
from teaching.engine.wording import MAJOR, NOTABLE, ROUTINE
from teaching.study.comparison import Run
from teaching.study.decisions import Decision, decisions_in
from teaching.study.portrait import Portrait
from teaching.study.two_campaigns import OrderDifference

MOST_EFFECTS, MOST_GREAT_EVENTS = 4, 30


class Told(NamedTuple):
    """`date` is given where it is not the line before's."""

    date: str
    text: str


class Choice(NamedTuple):
    """`actor` is left out where it is the one person played."""

    actor: str
    order: str
    policies: str
    unanswered: bool
    followed: list[Told]
    untold: int


def decisions(run: Run) -> list[tuple[str, list[Choice]]]:
    """By season, for those in which the players gave an order."""
    seasons = groupby(decisions_in(run.line), lambda each: each.order.played_in)
    return [
        (str(run.calendar.date(turn)), [_choice(run, each) for each in chosen])
        for turn, chosen in seasons
    ]


def _choice(run: Run, decision: Decision) -> Choice:
    distinct = list({each.text: each for each in decision.followed}.values())
    worthy = [each for each in distinct if each.sentence.weight > ROUTINE] or distinct
    kept = sorted(worthy, key=lambda each: -each.sentence.weight)[:MOST_EFFECTS]
    told = _dated(run, kept, decision.order.played_in)
    actor, _, words = decision.text.partition(": ")
    order, _, policies = words.partition(", ")
    if [actor] == [person.name for person in run.players]:
        actor, order = "", order[:1].upper() + order[1:]
    return Choice(actor, order, policies, decision.unanswered, told, len(worthy) - len(kept))


def _dated(run: Run, chosen: Iterable[Happening], turn: int | None = None) -> list[Told]:
    told = []
    for each in sorted(chosen, key=lambda each: (each.played_in, each.position)):
        date = "" if each.played_in == turn else str(run.calendar.date(each.played_in))
        told.append(Told(date, each.text))
        turn = each.played_in
    return told


def chronicle(portrait: Portrait) -> tuple[list[Told], int]:
    """The great events, the realm's own before others, and how many were left out."""
    ranks: dict[tuple[bool, bool], list[Happening]] = {}
    for node in portrait.run.line[1:]:
        for each in {e.text: e for e in happenings(node) if e.sentence.weight >= NOTABLE}.values():
            ours, great = _concerns(each, node, portrait.realm), each.sentence.weight >= MAJOR
            if (ours or great) and not each.is_offer:
                ranks.setdefault((great, ours), []).append(each)
    kept: list[Happening] = []
    for _, alike in sorted(ranks.items(), reverse=True):
        # Picked evenly, so that a long campaign is not told by its first years alone.
        room = min(len(alike), MOST_GREAT_EVENTS - len(kept))
        kept += [alike[(number + 1) * len(alike) // room - 1] for number in range(room)]
    great_events = sum(len(alike) for (great, _), alike in ranks.items() if great)
    return _dated(portrait.run, kept), max(0, great_events - len(kept))


def _concerns(happening: Happening, node: Node, realm: str) -> bool:
    for state in (node.state, (node.parent or node).state):
        for kind, key, _ in happening.mentions:
            entity = state.tables.get(kind, {}).get(key)
            if realm == (key if kind == "polity" else getattr(entity, "allegiance", None)):
                return True
    return False


def differing_orders(differences: Sequence[OrderDifference]) -> list[tuple[str, str, str]]:
    """The date and each campaign's orders: the players', or else the first that differed."""

    def words(orders: Iterable[IssuedOrder]) -> str:
        return "; ".join(o.text + " (the computer's)" * (o.author != "player") for o in orders)

    shown = [each for each in differences if each.by_player]
    shown = shown or [each for each in differences if each.date == differences[0].date][:10]
    return [(each.date, words(each.first), words(each.second)) for each in shown]
