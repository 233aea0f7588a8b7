"""Why a clan might attack a province. Each motive is a condition on the state, and its reason."""

from teaching.engine.state import Cell
from teaching.rulesets.common.waiting import NEVER
from teaching.rulesets.sengoku.authority import is_outlawed
from teaching.rulesets.sengoku.clans import allies_of, contends, provinces_of, size_of
from teaching.rulesets.sengoku.doctrine.judgement import aspires, defence_of, has_a_new_lord, power
from teaching.rulesets.sengoku.doctrine.plans import Plans
from teaching.rulesets.sengoku.geography import dry_land, kyoto


def _holder(plans: Plans, province: Cell) -> str:
    return plans.view.polities[province.allegiance].name


def keep_a_rival_from_the_gate(plans: Plans, province: Cell) -> str | None:
    """Another clan has pushed out from its own home, as far as the border of ours."""
    view, holder = plans.view, plans.view.polities[province.allegiance]
    at_the_gate = province.id in dry_land(view).neighbours[plans.clan.capital]
    if at_the_gate and contends(holder) and holder.capital != province.id:
        home = view.cells[plans.clan.capital].name
        return f"{holder.name} holds {province.name}, and {home} is not safe while it does."
    return None


def was_ours(plans: Plans, province: Cell) -> bool:
    return plans.view.setting.at_opening.cells[province.id].allegiance == plans.clan.id


def win_back_lost_land(plans: Plans, province: Cell) -> str | None:
    if was_ours(plans, province):
        return f"{province.name} was ours, and we mean to have it back."
    return None


def press_the_war(plans: Plans, province: Cell) -> str | None:
    if plans.view.at_war(plans.clan.id, province.allegiance):
        return f"We are at war with {_holder(plans, province)}, and can take {province.name}."
    return None


def march_on_kyoto(plans: Plans, province: Cell) -> str | None:
    """Most daimyo never tried. Those who did were ambitious, great already, and not far off."""
    if not (plans.is_great and aspires(plans.view, plans.clan.id)):
        return None
    view, capital = plans.view, kyoto(plans.view).cell
    borders = dry_land(view).within(capital, plans.numbers.kyoto_within)
    ours = [borders[key] for key in provinces_of(view, plans.clan.id) if key in borders]
    if province.id not in borders or borders[province.id] >= min(ours, default=len(borders)):
        return None
    where = "holds the capital" if province.id == capital else "lies on the road to Kyoto"
    return f"{province.name} {where}, and we are great enough to have a say there."


def aid_an_ally(plans: Plans, province: Cell) -> str | None:
    view = plans.view
    for ally in allies_of(view, plans.clan.id):
        if ally != plans.clan.id and view.at_war(ally, province.allegiance):
            return (
                f"{_holder(plans, province)} is at war with our ally, {view.polities[ally].name}."
            )
    return None


def answer_an_appeal(plans: Plans, province: Cell) -> str | None:
    if province["slipped"] != NEVER:
        return f"{province.name} is slipping from the grip of {_holder(plans, province)}."
    return None


def exploit_a_succession(plans: Plans, province: Cell) -> str | None:
    if has_a_new_lord(plans.view, province.allegiance):
        return f"{_holder(plans, province)} has a new lord, who is not yet secure."
    return None


def subdue_local_lords(plans: Plans, province: Cell) -> str | None:
    if not contends(plans.view.polities[province.allegiance]):
        return f"The lords of {province.name} have no master, and a rival may get there first."
    return None


def round_off_the_domain(plans: Plans, province: Cell) -> str | None:
    view = plans.view
    around = [view.cells[key].allegiance for key in dry_land(view).neighbours[province.id]]
    if (ours := around.count(plans.clan.id)) > 1:
        return f"{province.name} borders {ours} of our provinces, and threatens them."
    return None


def master_the_region(plans: Plans, province: Cell) -> str | None:
    if plans.is_great and size_of(plans.view, province.allegiance) < plans.size:
        return f"We are the greater clan, and {_holder(plans, province)} has not submitted."
    return None


def lies_open(plans: Plans, province: Cell) -> bool:
    """An army next door could take it with ease, and its holder could not make a war of it."""
    view, clan, holder = plans.view, plans.clan.id, plans.view.polities[province.allegiance]
    could_fight = contends(holder) and 2 * view.army_of(holder.id) > view.army_of(clan)
    if could_fight and not view.at_war(clan, holder.id):
        return False
    beside = dry_land(view).neighbours[province.id]
    ours = max([power(view, p.id) for p in view.leaders_of(clan) if p.cell in beside], default=0)
    return ours > 0 and ours * 100 >= defence_of(view, clan, province) * plans.numbers.open_at


def take_what_lies_open(plans: Plans, province: Cell) -> str | None:
    if lies_open(plans, province):
        return f"{province.name} is far too weakly held by {_holder(plans, province)}."
    return None


def punish_an_outlaw(plans: Plans, province: Cell) -> str | None:
    if is_outlawed(plans.view, plans.view.polities[province.allegiance]):
        return f"Kyoto has declared {_holder(plans, province)} an enemy of the realm."
    return None


def punish_bad_faith(plans: Plans, province: Cell) -> str | None:
    view, holder = plans.view, plans.view.polities[province.allegiance]
    if view.turn - holder["last_broke_faith"] < view.parameters.divide.memory:
        return f"{holder.name} has broken its word, and must answer for it."
    return None


def strike_the_distracted(plans: Plans, province: Cell) -> str | None:
    for enemy in plans.view.enemies(province.allegiance):
        if enemy != plans.clan.id and contends(other := plans.view.polities[enemy]):
            return f"A war with {other.name} keeps {_holder(plans, province)} busy."
    return None


def take_what_can_be_taken(plans: Plans, province: Cell) -> str | None:
    return f"{province.name} is the best prize that we are strong enough to take."
