"""What Kyoto can ask of a clan: peace or a gift, and how likely it is to be heeded."""

from teaching.engine.decisions import Topic, ask
from teaching.engine.dice import Odds
from teaching.engine.events import Cause
from teaching.engine.rule import rule
from teaching.engine.situation import Situation
from teaching.engine.state import Character, Offer, Polity
from teaching.engine.turn import Turn
from teaching.rulesets.sengoku.authority import (
    authority_rank,
    is_collapsing,
    press_authority,
)
from teaching.rulesets.sengoku.clans import clan_of, contends, size_of
from teaching.rulesets.sengoku.geography import kyoto
from teaching.rulesets.sengoku.koku import receive
from teaching.rulesets.sengoku.petitions import clan_is_gone
from teaching.rulesets.sengoku.renown import add_renown, standing
from teaching.rulesets.sengoku.treaties import conclude, is_proscribed


@rule(
    "S-EDICT",
    "Edicts and sanctions",
    house="""The shogun can order a clan to make peace with its largest enemy, or call on it for a
    gift of {edict.gift} koku. The shogun or the emperor can outlaw it for {edict.outlaw_turns}
    seasons, which shakes its retainers and lets anyone attack it without a blessing. Each is heeded
    {court.obeyed_a_band}% of the time for each band of authority above Collapsing, plus the
    issuer's renown, less {edict.a_province} for each of the clan's provinces. An edict costs
    {cost.edict} koku, and a clan hears one in {edict.turns_between} seasons at most. An edict that
    is heeded earns merit; an order of peace then raises authority, and lowers it if ignored. For
    {cost.ceremony} koku either can hold court, with a {edict.ceremony}% chance of raising
    authority. If a call for peace or a gift carries, a played daimyo is asked whether to obey.
    Defiance costs {renown.blessing} renown and, over a peace, lowers authority again.""",
)
def edict_odds(view: Situation, issuer: Character, clan: Polity) -> Odds:
    numbers = view.parameters
    return Odds.of(
        _by_authority(view),
        standing(view, issuer),
        (f"the provinces of {clan.name}", -numbers.edict.a_province * size_of(view, clan.id)),
        at_most=numbers.treaty.at_most,
    )


def _by_authority(view: Situation) -> tuple[str, int]:
    points = view.parameters.court.obeyed_a_band * authority_rank(view)
    return f"shogunal authority ({view.world['shogunal_authority']})", points


def _binding(view: Situation) -> tuple[str, int]:
    return "mediation binds", view.parameters.court.binding * (not is_collapsing(view))


def arbitration_odds(view: Situation) -> Odds:
    return Odds.of(_by_authority(view), _binding(view), at_most=view.parameters.treaty.at_most)


def peace_edict_odds(view: Situation, issuer: Character, clan: Polity) -> Odds:
    reasons = [(factor.label, factor.value) for factor in edict_odds(view, issuer, clan).factors]
    return Odds.of(*reasons, _binding(view), at_most=view.parameters.treaty.at_most)


def chief_enemy(view: Situation, clan: str) -> Polity | None:
    """The largest clan with which this one could be made to keep the peace."""
    enemies = [view.polities[key] for key in view.enemies(clan)]
    enemies = [e for e in enemies if contends(e) and not is_proscribed(view, clan, e.id)]
    return max(enemies, key=lambda enemy: (size_of(view, enemy.id), enemy.id), default=None)


def impose_peace(turn: Turn, first: Polity, second: Polity, agreed: str, cause: Cause) -> None:
    """Kyoto's truce. Each played ruler is asked in turn, unless their clan has `agreed`."""
    for clan, other in ((first, second), (second, first)):
        if (ruler := turn.ruler_of(clan.id)).played and clan.id != agreed:
            sender = other if other.id == agreed else kyoto(turn)
            ask(turn, PEACE.id, [cause], ruler, sender, other)
            return
    _seal(turn, first, second, cause)


def _seal(turn: Turn, first: Polity, second: Polity, cause: Cause) -> None:
    event = conclude(turn, first, second, "truce", cause, turn.parameters.court.binding_turns)
    if truce := turn.relation("truce", first.id, second.id):
        turn.set(event, truce, arbitrated=True)


def _settle_peace(turn: Turn, offer: Offer, accepted: bool, cause: Cause) -> None:
    ruler, other = turn.characters[offer.recipient], turn.polities[offer.subject]
    own = clan_of(turn, ruler)
    if not accepted:
        press_authority(turn, _defy(turn, ruler, cause), -1, f"the defiance of {own.name}")
    elif offer.sender == other.id:
        _seal(turn, own, other, cause)
    else:
        impose_peace(turn, own, other, own.id, cause)


def _defy(turn: Turn, ruler: Character, cause: Cause) -> int:
    event = turn.record("kyoto_defied", [cause], person=ruler)
    add_renown(turn, event, ruler, -turn.parameters.renown.blessing)
    return event


def pay_gift(turn: Turn, lord: Character, issuer: Character, cause: Cause) -> None:
    koku = min(turn.characters[lord.id].treasury, turn.parameters.edict.gift)
    event = turn.record("gift_to_kyoto", [cause], person=lord, issuer=issuer, koku=koku)
    receive(turn, event, lord, -koku)
    receive(turn, event, issuer, koku)
    add_renown(turn, event, lord, turn.parameters.renown.blessing)


def _settle_gift(turn: Turn, offer: Offer, accepted: bool, cause: Cause) -> None:
    lord = turn.characters[offer.recipient]
    if accepted:
        pay_gift(turn, lord, turn.ruler_of(offer.subject), cause)
    else:
        _defy(turn, lord, cause)


def _war_is_over(view: Situation, offer: Offer) -> str | None:
    ruler = view.characters[offer.recipient]
    if ruler.liege or not view.at_war(ruler.allegiance, offer.subject):
        return "That war is over."
    return is_proscribed(view, ruler.allegiance, offer.subject)


PEACE = Topic("kyotos_peace", _settle_peace, _war_is_over)
GIFT = Topic("kyotos_gift", _settle_gift, clan_is_gone)
