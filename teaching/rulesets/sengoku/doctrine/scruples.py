"""When a clan will start a war, ask Kyoto first, break its word, or massacre."""

from teaching.engine.state import Polity
from teaching.rulesets.sengoku.clans import contends, size_of
from teaching.rulesets.sengoku.divide import overmighty_clan
from teaching.rulesets.sengoku.doctrine.judgement import has_a_new_lord, is_rested, temper
from teaching.rulesets.sengoku.doctrine.plans import Plans
from teaching.rulesets.sengoku.geography import master_of_kyoto


def always(plans: Plans, other: Polity) -> bool:
    return True


def never(plans: Plans, other: Polity) -> bool:
    return False


def when_rested_and_rich(plans: Plans, other: Polity) -> bool:
    """The newest province has been settled, and there is koku to make good the losses."""
    view = plans.view
    wanted = plans.numbers.war_chest if contends(other) else view.parameters.koku.rich
    # A blessing bought for this very war does not count against it.
    just_paid = view.turn - plans.clan["last_sought_blessing"] == 1
    return (just_paid or plans.lord.treasury >= wanted) and is_rested(view, plans.clan.id)


def when_it_is_useful(plans: Plans, other: Polity) -> bool:
    """Kyoto's master has only to ask. Others go to the trouble in some years.

    Nobody keeps an army that has long been idle waiting for the answer.
    """
    view, clan = plans.view, plans.clan.id
    if plans.is_overdue:
        return False
    return master_of_kyoto(view) == clan or temper(view, clan, "reverence", plans.numbers.reverence)


def when_the_partner_is_weak(plans: Plans, other: Polity) -> bool:
    """Under a new lord, or with a castle under siege, or far smaller than a great clan."""
    view = plans.view
    weak = (
        (plans.is_great and 2 * size_of(view, other.id) < plans.size)
        or has_a_new_lord(view, other.id)
        or any(view.cells[key].allegiance == other.id for key in view.sieges)
    )
    return weak and temper(view, plans.clan.id, "treachery", plans.numbers.treachery)


def to_punish_defiance(plans: Plans, other: Polity) -> bool:
    """A league, or a lord who has refused a summons. Not while every clan is watching."""
    view = plans.view
    summoned = view.turn - other["last_summoned"] < view.parameters.submit.turns_between
    if not (summoned or other["nature"] == "League") or overmighty_clan(view) is plans.clan:
        return False
    return temper(view, plans.clan.id, "cruelty", plans.numbers.cruelty)


def for_plunder(plans: Plans, other: Polity) -> bool:
    poor = plans.lord.treasury < plans.view.parameters.koku.rich
    return poor and temper(plans.view, plans.clan.id, "cruelty", 2 * plans.numbers.cruelty)
