"""What everyone does who does not rule a clan."""

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.engine.orders import Advice
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.common.waiting import NEVER
from teaching.rulesets.sengoku.authority import is_collapsing
from teaching.rulesets.sengoku.clans import contenders, contends, is_warrior, leading_clan
from teaching.rulesets.sengoku.doctrine.household import equip, levy
from teaching.rulesets.sengoku.doctrine.judgement import whim
from teaching.rulesets.sengoku.doctrine.plans import Ideas, Plans
from teaching.rulesets.sengoku.edicts import edict_odds, peace_edict_odds
from teaching.rulesets.sengoku.fealty import DISAFFECTED
from teaching.rulesets.sengoku.orders import diplomacy, intrigue, kyoto, missions, muster, service
from teaching.rulesets.sengoku.orders.marching import March
from teaching.rulesets.sengoku.stats import AGENTS, BUSHIDO, FULL


def _is_on_duty(view: Situation, person: Character) -> bool:
    """Servants take turns at the lesser business, a season each. A player is always on duty."""
    return person.played or (view.turn + person.born) % TURNS_A_YEAR == 0


def has_business(view: Situation, person: Character) -> bool:
    return person.id in view.forces or _is_on_duty(view, person)


def on_the_road(plans: Plans, person: Character) -> Ideas:
    view, home = plans.view, plans.clan
    if person.id in view.tasks:
        return
    if person["station"] in AGENTS and person.liege:
        yield from _missions(view, person)
    astray = view.cells[person.cell].allegiance != home.id or person.cell in view.sieges
    if astray and contends(home) and is_warrior(person) and home.capital not in view.sieges:
        yield Advice(March(person.id, home.capital), "There is nothing to do here.")


def _missions(view: Situation, agent: Character) -> Ideas:
    clan, near = agent.allegiance, [view.cells[key] for key in view.board.within(agent.cell, 3)]
    foreign = [cell for cell in near if view.at_war(clan, cell.allegiance)]
    if agent.played:
        foreign += [cell for cell in near if cell.allegiance not in ("", clan)]
    if agent["station"] == "Monk":
        restless = [c for c in near if c.allegiance == clan and c["loyalty"] in DISAFFECTED]
        for cell in (*restless, *foreign)[:2]:
            yield Advice(missions.Preach(agent.id, cell.id), f"{cell.name} could be swayed.")
        return
    foes = [p for cell in near for p in view.leaders_at(cell.id) if view.at_war(clan, p.allegiance)]
    for foe in foes:
        if agent["cover"] == foe.cell:
            yield Advice(missions.Assassinate(agent.id, foe.id), "We have cover near the target.")
        elif foe.cell in view.sieges:
            yield Advice(missions.Sabotage(agent.id, foe.id), "A siege turns on its stores.")
    for cell in foreign[:2]:
        yield Advice(missions.Infiltrate(agent.id, cell.id), f"{cell.name} could be unsettled.")


def in_service(plans: Plans, person: Character) -> Ideas:
    view = plans.view
    if person.id in view.forces:
        yield from _as_a_general(plans, person)
    if person.played or (
        person.treasury >= view.parameters.koku.rich and _is_on_duty(view, person)
    ):
        yield from _serve(plans, person)


def _as_a_general(plans: Plans, person: Character) -> Ideas:
    view, clan = plans.view, plans.clan.id
    for other in view.people_at(person.cell) if person.house else ():
        free = other.allegiance == clan and not other.house and other.id not in view.forces
        if free and (BUSHIDO.at_least(other["bushido"], person["bushido"]) or not other.liege):
            yield Advice(muster.HandOverArmy(person.id, other.id), "They are the better general.")
    if person.treasury < view.parameters.koku.rich:
        return
    if view.men(person.id) > view.parameters.army.household:
        yield from levy(plans, person)
        if person.treasury >= plans.numbers.reserve and _is_on_duty(view, person):
            # The clan buys guns seldom, so a played lord is left the chance.
            may_buy = person.played or not plans.lord.played
            yield from (idea for idea in equip(person) if may_buy or idea.order.verb() == "Drill")


def _serve(plans: Plans, person: Character) -> Ideas:
    view, clan, station = plans.view, plans.clan.id, person["station"]
    if station == "Monk":
        for foe in view.enemies(clan):
            if view.army_of(foe) > view.army_of(clan):
                yield Advice(diplomacy.Mediate(person.id, foe), "They are the stronger.")
    if station == "Merchant" and person.treasury < FULL:
        yield Advice(service.Trade(person.id), "War is good for trade.")
    if person["loyalty"] in DISAFFECTED:
        if person.id not in view.forces:
            yield Advice(muster.RaiseHousehold(person.id), "A discontented man needs his own men.")
        if not person.played:
            return
    near = view.board.within(person.cell, 4 if person.played else 1)
    for province in view.seats_of(clan):
        if province["slipped"] != NEVER and province.id in near and province.id not in view.sieges:
            yield Advice(intrigue.Remit(person.id, province.id), f"{province.name} is slipping.")
    if person.played or (plans.lord.treasury < view.parameters.koku.rich and view.enemies(clan)):
        yield Advice(service.Contribute(person.id), "The lord can use it.")


def in_kyoto(view: Situation, person: Character) -> Ideas:
    """The shogun and the emperor."""
    if not (person.played or whim(view, person.id, "an edict", view.parameters.doctrine.whim)):
        return
    if is_collapsing(view):
        yield Advice(kyoto.HoldCourt(person.id), "The clans are forgetting us.")
    leader = leading_clan(view)
    if leader and view.turn - leader["last_broke_faith"] < view.parameters.divide.memory:
        yield Advice(kyoto.Outlaw(person.id, leader.id), "The strongest clan has broken its word.")
    if person["station"] == "Shogun":
        yield from _edicts(view, person)
    if person.played:
        yield Advice(kyoto.HoldCourt(person.id), "Ceremony is what we have.")


def _edicts(view: Situation, shogun: Character) -> Ideas:
    """An order of peace that is ignored costs authority, so it wants better odds than a gift."""
    clans = contenders(view)
    first = view.hunch(shogun.id, f"whom to address in {view.date.season}", 1, len(clans) or 1)
    clans = clans[first:] + clans[:first]
    for clan in clans:
        if view.enemies(clan.id) and peace_edict_odds(view, shogun, clan).chance >= 40:
            yield Advice(kyoto.OrderPeace(shogun.id, clan.id), "A peace that we make is our power.")
    for clan in clans if shogun.treasury < view.parameters.koku.rich else ():
        if edict_odds(view, shogun, clan).chance >= 25:
            yield Advice(kyoto.CallForGift(shogun.id, clan.id), "The storehouse needs filling.")
