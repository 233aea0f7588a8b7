"""From a creed to a season's orders for everyone in a clan."""

from collections.abc import Iterable, Iterator

from teaching.engine.orders import Advice
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.sengoku.clans import contends, is_shut_in
from teaching.rulesets.sengoku.doctrine.field import in_the_field
from teaching.rulesets.sengoku.doctrine.plans import Creed, Host, Ideas, Plans
from teaching.rulesets.sengoku.doctrine.prey import left_open
from teaching.rulesets.sengoku.doctrine.second_thoughts import on_second_thoughts
from teaching.rulesets.sengoku.doctrine.servants import (
    has_business,
    in_kyoto,
    in_service,
    on_the_road,
)
from teaching.rulesets.sengoku.doctrine.supply import is_cut_off
from teaching.rulesets.sengoku.orders.diplomacy import ProposeTruce


def legal(view: Situation, ideas: Iterable[Advice]) -> Iterator[Advice]:
    return (idea for idea in ideas if idea.order.refusal(view) is None)


def _first_legal(view: Situation, ideas: Iterable[Advice]) -> list[Advice]:
    for idea in ideas:
        if idea.order.refusal(view) is None:
            return [idea]
    return []


def _idle_since(plans: Plans, host: Host) -> int:
    """When the host last marched, if it has since stood beside an open province. Otherwise now."""
    marches = (plans.view.forces[leader.id]["last_marched"] for leader in host)
    return int(min(marches)) if left_open(plans, host) else plans.view.turn


def _hosts(plans: Plans) -> list[Host]:
    """The columns that stand together, largest first. Nobody counts on a player's.

    A clan opens one war a season, so the hungry choose before the rest, and then the longest idle.
    """
    view = plans.view
    leaders = [leader for leader in view.leaders_of(plans.clan.id) if not leader.played]
    if len(leaders) == 1:
        return [leaders]
    hungry: list[Host] = []
    camps: dict[tuple[str, bool], Host] = {}
    for leader in sorted(leaders, key=lambda p: (-view.men(p.id), p.id)):
        # Cut off, each finds its own way, since a road may be open to one and not to another.
        if is_cut_off(view, leader):
            hungry.append([leader])
        else:
            camps.setdefault((leader.cell, is_shut_in(view, leader)), []).append(leader)
    fed = list(camps.values())
    if plans.may_open_war and len(fed) > 1:
        fed.sort(key=lambda host: _idle_since(plans, host))
    return hungry + fed


def orders_for(plans: Plans, host: Host) -> list[Advice]:
    """The first move that the host's chief column can make."""
    for move in in_the_field(plans, host):
        if not move or move[0].order.refusal(plans.view) is None:
            return [*move[:1], *legal(plans.view, move[1:])]
    return []


def in_council(plans: Plans) -> Ideas:
    """No pact is offered to the clan that is about to be attacked."""
    if plans.warlike_act:
        yield plans.warlike_act
    for habit in plans.creed.at_court:
        for idea in habit(plans):
            if not (isinstance(idea.order, ProposeTruce) and idea.order.target == plans.victim):
                yield idea


def at_court(plans: Plans, person: Character) -> Ideas:
    if person.liege:
        return in_service(plans, person)
    if person["station"] in ("Shogun", "Emperor"):
        return in_kyoto(plans.view, person)
    return in_council(plans) if contends(plans.clan) else iter(())


def follow(creed: Creed, view: Situation, polity: str) -> list[Advice]:
    """Each host, and then each person at court, takes the first legal idea that they have."""
    lord = view.ruler_of(polity)
    in_season = view.date.season in ("Spring", "Summer")
    plans = Plans(creed, view, polity, may_open_war=in_season and not lord.played)
    if view.date.season == "Autumn" and not lord.played:
        idle = any(left_open(plans, [leader]) for leader in view.leaders_of(polity))
        plans.may_open_war = plans.is_late = idle
    advice: list[Advice] = []
    for host in _hosts(plans) if contends(plans.clan) else ():
        while host:
            advice += orders_for(plans, host)
            host, plans.detached = plans.detached, []
    for person in view.people_of(polity):
        if not person.played and (person is lord or has_business(view, person)):
            if person.id not in view.forces:
                advice += _first_legal(view, on_the_road(plans, person))
            advice += _first_legal(view, at_court(plans, person))
    return on_second_thoughts(view, polity, advice) if contends(plans.clan) else advice
