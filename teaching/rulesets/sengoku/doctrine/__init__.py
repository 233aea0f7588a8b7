"""The computer players. They choose among legal orders, give reasons, and get no private rules.

Each doctrine is a `Creed`: what it fights for (`motives.py`), what it will stoop to
(`scruples.py`), and what its ruler attends to at court (`statecraft.py`, `household.py`).
"""

from teaching.engine.orders import Advice
from teaching.engine.rule import principle
from teaching.engine.situation import Situation
from teaching.rulesets.sengoku.doctrine import household, motives, scruples, statecraft
from teaching.rulesets.sengoku.doctrine.plans import Creed
from teaching.rulesets.sengoku.doctrine.staff import follow

HISTORICAL = Creed(
    cannot_ignore=(motives.keep_a_rival_from_the_gate,),
    fights_to=(
        motives.win_back_lost_land,
        motives.press_the_war,
        motives.march_on_kyoto,
        motives.aid_an_ally,
        motives.answer_an_appeal,
        motives.exploit_a_succession,
        motives.subdue_local_lords,
        motives.round_off_the_domain,
        motives.master_the_region,
        motives.take_what_lies_open,
    ),
    starts_a_war=scruples.when_rested_and_rich,
    seeks_a_blessing=scruples.when_it_is_useful,
    breaks_a_pact=scruples.when_the_partner_is_weak,
    massacres=scruples.to_punish_defiance,
    at_court=(
        statecraft.reassure_the_realm,
        statecraft.sue_for_peace,
        statecraft.throw_off_a_weak_overlord,
        statecraft.court_the_ready,
        statecraft.overawe_the_weak,
        household.fill_the_ranks,
        household.soothe_the_disaffected,
        statecraft.secure_the_rear,
        household.arm_and_drill,
        statecraft.seek_a_title,
        household.hire_ships,
        statecraft.undermine_a_neighbour,
    ),
)

LEGITIMIST = Creed(
    cannot_ignore=(motives.punish_an_outlaw,),
    fights_to=(
        motives.punish_bad_faith,
        motives.win_back_lost_land,
        motives.press_the_war,
        motives.march_on_kyoto,
        motives.aid_an_ally,
        motives.subdue_local_lords,
        motives.take_what_lies_open,
    ),
    starts_a_war=scruples.when_rested_and_rich,
    seeks_a_blessing=scruples.always,
    breaks_a_pact=scruples.never,
    massacres=scruples.never,
    at_court=(
        statecraft.reassure_the_realm,
        statecraft.take_the_quarrel_to_kyoto,
        statecraft.sue_for_peace,
        statecraft.overawe_the_weak,
        household.fill_the_ranks,
        household.soothe_the_disaffected,
        statecraft.secure_the_rear,
        statecraft.rise_in_rank,
        household.arm_and_drill,
        household.hire_ships,
    ),
)

OPPORTUNIST = Creed(
    cannot_ignore=(),
    fights_to=(
        motives.strike_the_distracted,
        motives.exploit_a_succession,
        motives.answer_an_appeal,
        motives.press_the_war,
        motives.take_what_can_be_taken,
    ),
    starts_a_war=scruples.always,
    seeks_a_blessing=scruples.never,
    breaks_a_pact=scruples.always,
    massacres=scruples.for_plunder,
    at_court=(
        statecraft.sue_for_peace,
        statecraft.throw_off_a_weak_overlord,
        statecraft.court_the_ready,
        statecraft.overawe_the_weak,
        household.fill_the_ranks,
        household.soothe_the_disaffected,
        statecraft.undermine_a_neighbour,
        household.arm_and_drill,
        statecraft.secure_the_rear,
        household.hire_ships,
    ),
)


def historical(view: Situation, polity: str) -> list[Advice]:
    """Secure the domain, take neighbours as occasion offers, and look to Kyoto only when great."""
    return follow(HISTORICAL, view, polity)


def legitimist(view: Situation, polity: str) -> list[Advice]:
    """Keep every pact, fight with Kyoto's blessing, and take quarrels to the shogun."""
    return follow(LEGITIMIST, view, polity)


def opportunist(view: Situation, polity: str) -> list[Advice]:
    """Attack whoever is weak or busy, whatever was sworn, and pay Kyoto no heed."""
    return follow(OPPORTUNIST, view, polity)


def prudent(view: Situation, polity: str) -> list[Advice]:
    """Another name for the historical doctrine."""
    return historical(view, polity)


DOCTRINES = {each.__name__: each for each in (historical, legitimist, opportunist, prudent)}

DOCTRINE = principle(
    "S-DOCTRINE",
    "The computer players",
    house="""Everyone whom nobody plays follows a doctrine, with the same orders and odds as a
    player: historical, unless you choose legitimist or opportunist. None knows a date or a clan's
    name. Each year it misjudges each rival by up to {doctrine.misjudgement}%. It invades the best
    province that it has a motive for, with {doctrine.attack_at}% of the defenders' power. It wants
    {doctrine.home_at}% against a clan's home, which is fought for hardest, {doctrine.betray_at}% to
    break a pact or provoke an overmighty clan, and {doctrine.storm_at}% to storm, since most
    castles were starved or talked out. With {doctrine.relieve_at}% it relieves a castle, or fights
    for a motive that it cannot ignore. Most wars open in Spring and Summer. A lord is minded to
    open one in {doctrine.appetite}% of years, plus {doctrine.appetite_a_province} for each province
    and {doctrine.appetite_a_band} for each band of bushido. Unless an opportunist, the lord first
    saves {doctrine.war_chest} koku and gives the newest province up to {doctrine.rest} seasons to
    settle. These keep small clans from vanishing at once. Most daimyo wanted only their own region,
    so a ruler looks no farther than {doctrine.region} borders from home, unless one of the
    {doctrine.aspiring}% whom a lot makes ambitious, or already master of {doctrine.committed}
    provinces. Those two numbers make realm divide likely, and not certain. A clan is great from
    {doctrine.great} provinces: only then does it aim at Kyoto, open a war overseas or demand
    submission. An army that has not marched for {doctrine.restless} seasons takes any neighbouring
    province where it has {doctrine.open_at}%, unless that means war with a serious rival, and will
    do so in Autumn too. An army that is cut off makes for the nearest food, and first tries its
    orders against dice of its own, as if no other clan moved. None keeps going back to where it has
    been in vain. A historical lord breaks a pact with a weakened partner in {doctrine.treachery}%
    of years, and seeks a blessing first in {doctrine.reverence}%. Titles are wanted most when they
    are cheapest, which keeps shogunal authority from settling at either end.""",
)
