"""The computer players. They choose among legal orders, give reasons, and get no private rules.

Each doctrine is a creed: which wars a khan seeks, and how the beaten are treated. All share one way
of marching, fighting and holding court, so that an experiment between two compares their creeds.
"""

from teaching.engine.orders import Advice
from teaching.engine.rule import principle
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.mongol.doctrine import sacks, war_aims
from teaching.rulesets.mongol.doctrine.council import Creed
from teaching.rulesets.mongol.doctrine.deliberation import follow, ideas_for
from teaching.rulesets.mongol.policies import EXECUTE, KEEP_INTACT

HISTORICAL = Creed(
    aims=(
        war_aims.punish_offenders,
        war_aims.finish_the_steppe,
        war_aims.secure_the_flank,
        war_aims.humble_the_great_neighbour,
        war_aims.open_the_caravan_roads,
        war_aims.take_the_easiest_prize,
    ),
    sacks=sacks.to_punish_defiance,
)
TERROR = HISTORICAL._replace(sacks=sacks.always, captives=EXECUTE, spares_the_yielded=False)
CLEMENCY = HISTORICAL._replace(sacks=sacks.never, survivors=KEEP_INTACT, forgives=True)
PRUDENT = Creed(aims=(war_aims.take_the_easiest_prize,), sacks=sacks.until_feared, forgives=True)


def historical(view: Situation, polity: str) -> list[Advice]:
    """Pursue the aims that the Mongols really had. Punish defiance, and spare those who yield."""
    return follow(HISTORICAL, view, polity)


def terror(view: Situation, polity: str) -> list[Advice]:
    """Pursue the historical aims, destroy every city that resists, and kill captured leaders."""
    return follow(TERROR, view, polity)


def clemency(view: Situation, polity: str) -> list[Advice]:
    """Pursue the historical aims, destroy nothing, and offer even an offender a way out."""
    return follow(CLEMENCY, view, polity)


def prudent(view: Situation, polity: str) -> list[Advice]:
    """Take the easiest prize, one war at a time, and sack only until dread is high."""
    return follow(PRUDENT, view, polity)


DOCTRINES = {each.__name__: each for each in (historical, terror, clemency, prudent)}


def suggest(view: Situation, person: Character) -> list[Advice]:
    """What the computer would do in this person's place, the best of each kind first."""
    return ideas_for(HISTORICAL, view, person)


DOCTRINE = principle(
    "M-DOCTRINE",
    "The computer players",
    house="""Everyone whom nobody plays follows a doctrine, with the same orders and odds as a
    player. An army rests when Spent, relieves sieges, seeks battle at {doctrine.attack_at}% of the
    enemy's strength, and otherwise goes against the nearest place that it can take. All but the
    Mongols take cover below {doctrine.shelter_at}%. An army leaves ground that cannot feed it, and
    does not keep going back to where it has been in vain. A hungry one first tries its realm's
    orders against dice of its own, in case they would leave it standing. An idle one attacks any
    open place next door in Winter, or in any season once it has stood for a year. Each year a realm
    misjudges each enemy by up to {doctrine.misjudgement}%. Under the usual doctrine, historical,
    the khan punishes offenders, finishes the steppe and forest peoples, secures a weaker flank
    before attacking a great neighbour, and opens the caravan roads. Once a great enemy has lost its
    capital and {doctrine.broken_at}% of its seats, he leaves {doctrine.holding_force}% of his men
    to face it and turns elsewhere. His commanders spare those who yield, and all artisans. They
    sack a city that refused terms if it is famous, if it pays an offender
    {doctrine.worth_an_example} or more in tax, or if it belongs to an empire and dread is below
    {doctrine.dread_wanted}. Terror sacks every city that resists, clemency none, and prudent takes
    the easiest prize. Other rulers attack weaker neighbours as often as their ambition says, seek
    peace when weary, leave a capital that they cannot hold, and submit when the case is hopeless.
    No doctrine knows a date or a place by name. Some of these numbers were fitted to the years up
    to 1227, so a match with those years is no evidence that the model is right.""",
)
