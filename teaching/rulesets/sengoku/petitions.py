"""What a clan can ask of Kyoto: a blessing or a title."""

from teaching.engine.decisions import Topic, ask
from teaching.engine.dice import Odds
from teaching.engine.events import Cause
from teaching.engine.situation import Situation
from teaching.engine.state import Character, Offer, Polity
from teaching.engine.turn import Turn
from teaching.rulesets.sengoku.authority import is_outlawed, shogun
from teaching.rulesets.sengoku.clans import clan_of, leading_clan, size_of
from teaching.rulesets.sengoku.fealty import sway_retainers
from teaching.rulesets.sengoku.geography import master_of_kyoto
from teaching.rulesets.sengoku.koku import receive
from teaching.rulesets.sengoku.renown import add_renown, standing
from teaching.rulesets.sengoku.stats import TITLES


def blessing_odds(view: Situation, lord: Character) -> Odds:
    """The court blesses whoever is winning (S-GOAL)."""
    numbers, clan = view.parameters.blessing, clan_of(view, lord)
    return Odds.of(
        ("any clan that pays", numbers.chance),
        ("being the leading clan", numbers.winning * (leading_clan(view) is clan)),
        ("holding Kyoto", numbers.winning * (master_of_kyoto(view) == clan.id)),
        ("being outlawed", -numbers.winning * is_outlawed(view, clan)),
        standing(view, lord),
    )


def next_title(view: Situation, clan: Polity) -> str:
    """The rank above its own or, if it is too small for that, its own confirmed."""
    earned = 1 + (size_of(view, clan.id) - 1) // view.parameters.court.provinces_a_rank
    title: str = clan["title"]
    return TITLES.step(title, +1) if earned > TITLES.rank(title) else title


def confer_title(turn: Turn, clan: Polity, cause: Cause) -> None:
    lord, title = turn.ruler_of(clan.id), next_title(turn, clan)
    key = "title_confirmed" if title == clan["title"] else "title_conferred"
    event = turn.record(key, [cause], person=lord, clan=clan, title=title)
    turn.set(event, clan, title=title)
    add_renown(turn, event, lord, turn.parameters.renown.title)
    sway_retainers(turn, event, clan.id, +1, f"the honours of {lord.name}", "Loyal")


def petition_for_title(turn: Turn, lord: Character, event: int) -> None:
    """`event` is the petition, and must be the latest."""
    judge = shogun(turn)
    if judge and judge.played:
        ask(turn, TITLE.id, [event], judge, lord, clan_of(turn, lord))
        return
    if judge:
        receive(turn, event, judge, turn.parameters.cost.title)
    confer_title(turn, clan_of(turn, lord), event)


def _settle_title(turn: Turn, offer: Offer, accepted: bool, cause: Cause) -> None:
    judge, clan = turn.characters[offer.recipient], turn.polities[offer.subject]
    key = "title_sold" if accepted else "title_withheld"
    event = turn.record(key, [cause], person=judge, clan=clan)
    receive(turn, event, judge if accepted else turn.ruler_of(clan.id), turn.parameters.cost.title)
    if accepted:
        confer_title(turn, clan, event)


def clan_is_gone(view: Situation, offer: Offer) -> str | None:
    return None if offer.subject in view.polities else "That clan is no more."


TITLE = Topic("title", _settle_title, clan_is_gone)
