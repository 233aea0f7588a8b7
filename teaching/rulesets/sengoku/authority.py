"""Shogunal authority, and what Kyoto's word is worth."""

from teaching.engine.dice import Factor
from teaching.engine.events import trace
from teaching.engine.rule import rule
from teaching.engine.situation import Situation
from teaching.engine.state import Character, Polity
from teaching.engine.turn import Turn
from teaching.engine.wording import in_series
from teaching.rulesets.common.loyalty import net_pressures
from teaching.rulesets.sengoku.stats import AUTHORITY


def authority_rank(view: Situation) -> int:
    return AUTHORITY.rank(view.world["shogunal_authority"])


def is_collapsing(view: Situation) -> bool:
    return authority_rank(view) == 0


def press_authority(turn: Turn, event: int, direction: int, label: str) -> None:
    turn.press(event, turn.world, "shogunal_authority", direction, label)


def shogun(view: Situation) -> Character | None:
    seats = (realm for realm in view.polities.values() if realm["nature"] == "Shogunate")
    return next((view.ruler_of(realm.id) for realm in seats), None)


def has_sought_blessing(view: Situation, clan: Polity) -> bool:
    return bool(view.turn - clan["last_sought_blessing"] < view.parameters.court.blessing_turns)


def is_blessed(view: Situation, clan: Polity) -> bool:
    recent = view.turn - clan["last_blessed"] < view.parameters.court.blessing_turns
    return recent and not is_collapsing(view)


def is_outlawed(view: Situation, clan: Polity) -> bool:
    recent = view.turn - clan["last_outlawed"] < view.parameters.edict.outlaw_turns
    return recent and not is_collapsing(view)


@rule(
    "S-COURT",
    "Shogunal authority",
    scenario="""Shogunal authority drops a band when a clan fights another without seeking Kyoto's
    blessing, and rises a band when a clan asks for a title or for arbitration instead of attacking.
    At Collapsing, imperial sanctions and shogunal edicts do nothing.""",
    house="""A war counts once, when it opens, and not at all against Local powers or an outlaw. The
    turn's causes are all listed, and move authority one band at most, so that it does not sit at
    Collapsing. Having moved, it stays for {court.settling} seasons, so that it does not swing with
    every messenger; what happens meanwhile is kept in a balance, and counts when they are over.
    Seeking a blessing costs {cost.blessing} koku, and covers {court.blessing_turns} seasons.
    A clan asks for a title or arbitration once in {court.turns_between} seasons at most,
    and attacks no province that season. A title costs {cost.title} koku, and {court.title_a_band}
    more for each band of authority, and gives renown even at Collapsing; each higher rank needs
    {court.provinces_a_rank} more provinces. Arbitration costs {cost.arbitration} koku, and brings a
    truce {court.obeyed_a_band}% of the time for each band of authority above Collapsing. A played
    shogun decides who gets a title, and either keeps {cost.title} koku of the fee or sends it
    back. A reading in which mediation binds raises three numbers. Above Collapsing, any call for
    peace has {court.binding} points more chance; Kyoto's truces last {court.binding_turns} seasons
    longer than others; and with the switch court.inviolable on they cannot be broken.""",
)
def settle_authority(turn: Turn) -> None:
    before = turn.world["shogunal_authority"]
    if turn.turn - turn.world["authority_moved"] < turn.parameters.court.settling:
        _keep_for_later(turn)
        return
    if balance := turn.world["authority_balance"]:
        _bring_forward(turn, balance)
    net_pressures(turn, "shogunal_authority", AUTHORITY)
    if turn.world["shogunal_authority"] != before:
        turn.set(len(turn.events) - 1, turn.world, authority_moved=turn.turn)


def _keep_for_later(turn: Turn) -> None:
    world = turn.world
    if pressures := turn.pressures.pop(trace(world, "shogunal_authority"), []):
        due = world["authority_moved"] + turn.parameters.court.settling
        earlier = [trace(world, "authority_balance")] if world["authority_balance"] else []
        event = turn.record(
            "authority_waits",
            [*(pressure.event for pressure in pressures), *earlier],
            [Factor(pressure.label, pressure.direction, "bands") for pressure in pressures],
            reasons=in_series(dict.fromkeys(pressure.label for pressure in pressures)),
            when=str(turn.setting.calendar.date(due)),
        )
        balance = world["authority_balance"] + sum(pressure.direction for pressure in pressures)
        turn.set(event, world, authority_balance=balance)


def _bring_forward(turn: Turn, balance: int) -> None:
    news = "respect" if balance > 0 else "disregard"
    event = turn.record("authority_weighed", [trace(turn.world, "authority_balance")], news=news)
    turn.set(event, turn.world, authority_balance=0)
    for _ in range(abs(balance)):
        press_authority(turn, event, +1 if balance > 0 else -1, f"the {news} lately shown to Kyoto")
