"""Which provinces a clan would attack, and which of them a body of troops should go after."""

from teaching.engine.state import Cell, Character
from teaching.rulesets.sengoku.clans import allies_of, frontier, pact, yield_from
from teaching.rulesets.sengoku.doctrine.caution import (
    has_appetite,
    has_hands_free,
    is_our_concern,
    is_ready_for,
    margin_wanted,
    would_be_crushed,
)
from teaching.rulesets.sengoku.doctrine.judgement import (
    defence_of,
    least_defence_of,
    might_of,
    power_of,
)
from teaching.rulesets.sengoku.doctrine.motives import lies_open
from teaching.rulesets.sengoku.doctrine.pacing import would_pace
from teaching.rulesets.sengoku.doctrine.plans import Host, Motive, Plans, Prize
from teaching.rulesets.sengoku.geography import dry_land, kyoto
from teaching.rulesets.sengoku.morale import is_supplied
from teaching.rulesets.sengoku.roads import can_sail, routes, steps_from


def _first_reason(plans: Plans, province: Cell, motives: tuple[Motive, ...]) -> tuple[int, str]:
    """The first of these motives that applies: how many come after it, and its reason."""
    for rank, motive in enumerate(motives):
        if reason := motive(plans, province):
            return len(motives) - rank - 1, reason
    return 0, ""


def _beside_restless_armies(plans: Plans) -> set[str]:
    view, since = plans.view, plans.view.turn - plans.numbers.restless
    idle = [p for p in view.leaders_of(plans.clan.id) if view.forces[p.id]["last_marched"] <= since]
    return {key for leader in idle for key in dry_land(view).neighbours[leader.cell]}


def left_open(plans: Plans, host: Host) -> list[str]:
    """The provinces next door that lie open, if a column of this host has long been idle."""
    view, clan, since = plans.view, plans.clan.id, plans.view.turn - plans.numbers.restless
    if all(view.forces[p.id]["last_marched"] > since for p in host):
        return []
    beside = (view.cells[key] for key in dry_land(view).neighbours[host[0].cell])
    unbound = (c for c in beside if c.allegiance != clan and not pact(view, clan, c.allegiance))
    return [province.id for province in unbound if lies_open(plans, province)]


def _worth(plans: Plans, province: Cell, urgency: int, overdue: bool) -> int:
    """Rich land and urgent motives count most. Each thing that eases the attack doubles it."""
    view, clan = plans.view, plans.clan.id
    capital = province.id == kyoto(view).cell
    worth = yield_from(view, province) + plans.numbers.any_province * (1 + 2 * capital)
    doublings = (
        overdue,
        view.at_war(clan, province.allegiance),
        not pact(view, clan, province.allegiance),
        province.id in frontier(view, clan, False),
    )
    return int(worth * (len(plans.creed.fights_to) + urgency) * 2 ** sum(doublings))


def _as_a_prize(plans: Plans, province: Cell, overdue: bool) -> Prize | None:
    """It is `overdue` if it lies open beside an army that has long been idle."""
    view, creed, holder = plans.view, plans.creed, plans.view.polities[province.allegiance]
    at_war = view.at_war(plans.clan.id, holder.id)
    _, alarm = _first_reason(plans, province, creed.cannot_ignore)
    if not overdue:
        if at_war and would_be_crushed(plans, province):
            return None
        minded = alarm or (is_our_concern(plans, province) and (at_war or has_appetite(plans)))
        if not (minded and (at_war or has_hands_free(plans))):
            return None
    # A pressing motive is worth a battle at even odds once in a while, and not every season.
    fresh = not at_war or view.date.season == "Spring"
    margin = margin_wanted(plans, province, pressing=bool(alarm) and fresh)
    if not margin:
        return None
    urgency, reason = (
        (len(creed.fights_to), alarm) if alarm else _first_reason(plans, province, creed.fights_to)
    )
    needs = defence_of(view, plans.clan.id, province) * margin // 100
    return (
        Prize(province, needs, _worth(plans, province, urgency, overdue), reason)
        if reason
        else None
    )


def _enemy_land_beside_allies(plans: Plans) -> list[str]:
    """An ally's land feeds our armies, so a war can be carried on from there."""
    view, enemies = plans.view, plans.view.enemies(plans.clan.id)
    allies = allies_of(view, plans.clan.id)[1:] if enemies else ()
    beside = (key for ally in allies for key in frontier(view, ally, False))
    return [key for key in beside if view.cells[key].allegiance in enemies]


def _survey(plans: Plans) -> list[Prize]:
    """What the ruler is minded to attack, and whatever lies open beside an army long idle."""
    view, clan, enemies = plans.view, plans.clan.id, plans.view.enemies(plans.clan.id)
    if not (plans.may_open_war or enemies):
        return []
    by_land, strength = frontier(view, clan, False), might_of(view, clan)
    sails = can_sail(view, clan) and (plans.is_great or bool(enemies) or not by_land)
    tempting, prizes = _beside_restless_armies(plans), []
    ready: dict[str, bool] = {}
    for key in dict.fromkeys([*frontier(view, clan, sails), *_enemy_land_beside_allies(plans)]):
        province = view.cells[key]
        holder, at_hand = view.polities[province.allegiance], province.id in by_land or not by_land
        if holder.id not in enemies and not (plans.may_open_war and (at_hand or plans.is_great)):
            continue
        if key in view.sieges or (holder.id in plans.owed_peace and holder.id not in enemies):
            continue
        if holder.id not in ready:
            ready[holder.id] = is_ready_for(plans, holder)
        overdue = key in tempting and lies_open(plans, province)
        too_late = plans.is_late and holder.id not in enemies
        if not overdue and (too_late or not ready[holder.id]):
            continue
        hopeless = least_defence_of(view, province) * plans.numbers.relieve_at > strength * 100
        if not hopeless and (prize := _as_a_prize(plans, province, overdue)):
            prizes.append(prize)
    return prizes


def is_open_road(plans: Plans, leader: Character, goal: str) -> bool:
    """Whether there is a way there, within reach of supplies, and not just tried in vain."""
    if would_pace(plans.view, leader, goal):
        return False
    route = (goal,) if goal == leader.cell else routes(plans.view, leader).to(goal)
    return bool(route) and all(is_supplied(plans.view, plans.clan.id, key) for key in route)


def best_prey(plans: Plans, host: Host) -> Prize | None:
    """The prize that this host can take: one left open next door, or the best for its distance."""
    if plans.prizes is None:
        plans.prizes = _survey(plans)
    if not plans.prizes:
        return None
    view, season = plans.view, plans.view.parameters.pace.army
    leader, strength = host[0], power_of(view, host)
    steps = steps_from(view, leader.cell, can_sail(view, plans.clan.id))
    farthest, overdue = plans.numbers.seasons * season, left_open(plans, host)
    within_reach = [
        prize
        for prize in plans.prizes
        if prize.needs <= strength
        and (prize.province.id not in plans.spoken_for or prize.province.id in overdue)
        and steps.get(prize.province.id, farthest + 1) <= farthest
        and (plans.may_open_war or view.at_war(plans.clan.id, prize.province.allegiance))
    ]
    within_reach.sort(key=lambda prize: -prize.worth * 100 // (steps[prize.province.id] + season))
    within_reach.sort(key=lambda prize: prize.province.id not in overdue)
    return next((p for p in within_reach if is_open_road(plans, leader, p.province.id)), None)
