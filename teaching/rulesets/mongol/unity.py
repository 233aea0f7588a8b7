"""The unity of the khanate."""

from teaching.engine.events import Cause, trace
from teaching.engine.rule import rule
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.health import is_alive
from teaching.rulesets.common.loyalty import net_pressures
from teaching.rulesets.common.waiting import NEVER, too_soon
from teaching.rulesets.mongol.dread import shake_dread
from teaching.rulesets.mongol.sides import conquest_is_paused, is_mongol
from teaching.rulesets.mongol.stats import UNITY


def press_unity(turn: Turn, event: int, direction: int, label: str) -> None:
    turn.press(event, turn.world, "khanate_unity", direction, label)


def princes_of(view: Situation, polity: str) -> list[Character]:
    return [p for p in view.people_of(polity) if p["station"] == "Prince" and is_alive(p)]


def bypassed_by(view: Situation, heir: Character, father: str) -> list[Character]:
    """The ruler's sons who are passed over: the heir's elder brothers, or all if he is no son."""
    sons = [p for p in princes_of(view, heir.allegiance) if p.parent == father and p.id != heir.id]
    return [son for son in sons if heir.parent != father or son.born < heir.born]


def bypass(turn: Turn, heir: Character, father: str, cause: Cause) -> None:
    for prince in bypassed_by(turn, heir, father):
        event = turn.record("bypassed", [cause], person=prince, heir=heir)
        turn.press(event, prince, "loyalty", -1, f"being passed over for {heir.name}")
        if is_mongol(turn, prince):
            press_unity(turn, event, -1, f"{prince.name} passed over")


def mourn_the_khan(turn: Turn, dead: Character, cause: Cause) -> None:
    """The scenario's fall is of one band. Any more is the house's, and is told apart."""
    before = turn.world["khanate_unity"]
    after = UNITY.step(before, -1)
    key = "khan_dies" if after != before else "khan_dies_amid_discord"
    event = turn.record(key, [cause], dead=dead, before=before, after=after)
    turn.set(event, turn.world, khanate_unity=after, khan_died=turn.turn)
    at_best = UNITY.step("United", -turn.parameters.unity.khans_death)
    if not UNITY.at_least(at_best, after):
        event = turn.record("interregnum", [event], before=after, after=at_best)
        turn.set(event, turn.world, khanate_unity=at_best)
    shake_dread(turn, turn.parameters.dread.khans_death, f"the death of {dead.name}", cause)


def in_mourning(view: Situation) -> str | None:
    """Why the princes can agree on nothing yet, or None."""
    wait = view.parameters.quriltai.mourning
    return too_soon(view, view.world["khan_died"], wait, "The Great Khan died")


@rule(
    "M-UNITY-1",
    "Unity",
    scenario="""The khanate's unity rises after a successful redistribution, a settlement, or public
    consensus. It falls when a prince is bypassed, a tribal bloc is left whole, or a Great Khan
    dies.""",
    house="""A turn's causes are set against each other, and move it by one band. A redistribution
    counts from {unity.redistributed_men} men. A settlement is a share of the realm's revenue made
    over to a prince, who accepts it {goodwill.settlement}% of the time, and can have one in
    {unity.settlement_turns} seasons. Consensus is a quriltai or a law proclaimed. Sons are bypassed
    when a younger brother, or anyone else, is named heir or succeeds unnamed. A revolt costs a band
    too. A Great Khan's death costs a band besides, and leaves unity at best {unity.khans_death}
    bands below United.""",
)
def settle_unity(turn: Turn) -> None:
    net_pressures(turn, "khanate_unity", UNITY)


def note_fraying(turn: Turn) -> None:
    """Keep the turn on which conquest paused, from which an unasked quriltai is counted."""
    paused, world = conquest_is_paused(turn), turn.world
    if paused != (world["frayed_since"] != NEVER):
        event = turn.record(
            "conquest_pauses" if paused else "conquest_resumes", [trace(world, "khanate_unity")]
        )
        turn.set(event, world, frayed_since=turn.turn if paused else NEVER)
