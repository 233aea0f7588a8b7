"""What a clan's armies do. Columns in one cell think and move as one host."""

from teaching.engine.orders import Advice
from teaching.engine.resolve import standing_order
from teaching.engine.state import Cell
from teaching.rulesets.sengoku.clans import (
    allies_of,
    are_allies,
    enemies_at,
    is_besieging,
    is_hostile,
    is_shut_in,
    pact,
)
from teaching.rulesets.sengoku.doctrine.forage import find_food, leave_in_time
from teaching.rulesets.sengoku.doctrine.judgement import can_storm, edge_at, power_of
from teaching.rulesets.sengoku.doctrine.pacing import would_pace
from teaching.rulesets.sengoku.doctrine.plans import Host, Moves, Plans, Prize
from teaching.rulesets.sengoku.doctrine.prey import best_prey, is_open_road, left_open
from teaching.rulesets.sengoku.doctrine.quarters import go_home, go_into_quarters
from teaching.rulesets.sengoku.doctrine.supply import (
    is_about_to_be_cut_off,
    is_cut_off,
    would_starve,
)
from teaching.rulesets.sengoku.fealty import DISAFFECTED
from teaching.rulesets.sengoku.geography import kyoto
from teaching.rulesets.sengoku.orders.diplomacy import BreakOff, DeclareWar
from teaching.rulesets.sengoku.orders.kyoto import SeekBlessing
from teaching.rulesets.sengoku.orders.marching import Entrench, Hold, March
from teaching.rulesets.sengoku.orders.war import GiveBattle, Invade, SackKyoto, Storm, Strike
from teaching.rulesets.sengoku.policies import MASSACRE, SPARE, is_forbidden_cruelty
from teaching.rulesets.sengoku.roads import routes, seasons_for
from teaching.rulesets.sengoku.treaties import flouts_kyoto


def in_the_field(plans: Plans, host: Host) -> Moves:
    """A host's moves, most urgent first: food, its siege, defence, attack, and then quarters."""
    view, clan, leader = plans.view, plans.clan.id, host[0]
    here, morale = view.cells[leader.cell], view.forces[leader.id]["morale"]
    if is_cut_off(view, leader) and not _is_about_to_fall(plans, here):
        yield from find_food(plans, host)
    poor = leader.treasury < view.parameters.koku.rich
    if poor and here.id == kyoto(view).cell and _is_cruel(plans, here):
        yield [Advice(SackKyoto(leader.id), "The storehouse is low, and the capital lies open.")]
    if is_besieging(view, clan, here.id):
        yield from _hurry_home(plans, host)
        yield from _raise_the_siege(plans, host, here)
        if is_about_to_be_cut_off(view, leader) and not _can_take_now(plans, host, here):
            yield from leave_in_time(plans, host)
        yield from _press_the_siege(plans, host, here)
        return
    if view.enemies(clan):
        if enemies_at(view, clan, here.id):
            yield from _face_the_enemy(plans, host, here)
        if is_shut_in(view, leader):
            return
        if morale != "Broken":
            yield from _relieve(plans, host, _beset(plans))
    if leader.id in view.tasks:
        yield from _carry_on(plans, host, morale)
    restless = here.allegiance == clan and here["slipped"] >= view.turn - 1 and not leader.played
    kept_here = restless and not left_open(plans, host)
    in_season = not view.date.ends_year and (plans.may_open_war or view.enemies(clan))
    if in_season and morale not in ("Broken", "Shaken") and not kept_here:
        yield from _advance(plans, host)
    yield from go_into_quarters(plans, host, here)


def _is_about_to_fall(plans: Plans, here: Cell) -> bool:
    """Whether our siege ends this season, with no enemy army near enough to put it off."""
    view, clan = plans.view, plans.clan.id
    if not is_besieging(view, clan, here.id) or view.sieges[here.id]["falls"] > view.turn:
        return False
    near = (p for key in view.board.within(here.id, 2) for p in enemies_at(view, clan, key))
    return all(is_shut_in(view, foe) for foe in near)


def _is_cruel(plans: Plans, province: Cell) -> bool:
    """Never in a player's name."""
    holder = plans.view.polities[province.allegiance]
    return not plans.lord.played and plans.creed.massacres(plans, holder)


def _fate(plans: Plans, host: Host, province: Cell) -> str:
    """A province that is ready to welcome a new lord is always spared."""
    cruel = province["loyalty"] not in DISAFFECTED and _is_cruel(plans, province)
    return (
        MASSACRE if cruel and not any(is_forbidden_cruelty(plans.view, p) for p in host) else SPARE
    )


def _can_take_now(plans: Plans, host: Host, here: Cell) -> bool:
    return _is_about_to_fall(plans, here) or can_storm(plans.view, host)


def _raise_the_siege(plans: Plans, host: Host, here: Cell) -> Moves:
    view, falls = plans.view, plans.view.sieges[here.id]["falls"]
    if falls < view.turn and edge_at(view, host, here) < plans.numbers.attack_at:
        yield from go_home(plans, host, "They have fought us to a standstill.")


def _press_the_siege(plans: Plans, host: Host, here: Cell) -> Moves:
    view, leader = plans.view, host[0]
    plans.attacking = True
    if view.sieges[here.id]["falls"] > view.turn and can_storm(view, host):
        reason = "The castle is too weak to be worth a wait."
        yield [Advice(Storm(leader.id, fate=_fate(plans, host, here)), reason)]
    if leader.id not in view.tasks:
        siege = Invade(leader.id, here.id, _fate(plans, host, here))
        yield [Advice(siege, "The castle must yield in time.")]


def _face_the_enemy(plans: Plans, host: Host, here: Cell) -> Moves:
    """Attack with a clear edge. On friendly ground, take more risk as the castle nears its end."""
    view, leader, edge = plans.view, host[0], edge_at(plans.view, host, here)
    if edge >= plans.numbers.attack_at:
        yield [Advice(GiveBattle(p.id), f"We have {edge}% of their power.") for p in host]
    if not are_allies(view, plans.clan.id, here.allegiance):
        return
    if not (siege := view.sieges.get(here.id)):
        reason = "The invader may attack again, and our guns need cover."
        yield [Advice(Entrench(leader.id), reason)]
        yield [Advice(Hold(p.id), f"An invader is still in {here.name}.") for p in host]
        return
    if siege["falls"] <= view.turn and edge >= plans.numbers.relieve_at:
        yield [Advice(GiveBattle(p.id), "Even a drawn battle would buy a season.") for p in host]
    last_stand = siege["falls"] <= view.turn and here.id == plans.clan.capital
    if last_stand and edge >= plans.numbers.gamble_at:
        strike = Strike(leader.id)
        if not strike.refusal(view) and strike.odds(view).chance >= plans.numbers.gamble_odds:
            yield [Advice(strike, "The castle is about to fall: nothing else is left.")]
    if edge >= plans.numbers.relieve_at and not is_shut_in(view, leader):
        yield [Advice(Hold(p.id), f"We stay to watch the besiegers of {here.name}.") for p in host]


def _beset(plans: Plans) -> list[str]:
    """Our own provinces and our allies', that our enemies are besieging."""
    view, clan = plans.view, plans.clan.id
    friends, foes = allies_of(view, clan), view.enemies(clan)
    return [
        key
        for key, siege in view.sieges.items()
        if siege["clan"] in foes and view.cells[key].allegiance in friends
    ]


def _hurry_home(plans: Plans, host: Host) -> Moves:
    """Give up a siege, if our own home castle would fall first."""
    sieges, home = plans.view.sieges, plans.clan.capital
    if home in sieges and sieges[home]["falls"] <= sieges[host[0].cell]["falls"]:
        yield from _relieve(plans, host, [home])


def _relieve(plans: Plans, host: Host, beset: list[str]) -> Moves:
    view, leader = plans.view, host[0]
    for province in (view.cells[key] for key in beset if key not in plans.spoken_for):
        if edge_at(view, host, province) < plans.numbers.relieve_at:
            continue
        seasons = seasons_for(view, leader, routes(view, leader).to(province.id))
        in_time = 0 < seasons <= view.sieges[province.id]["falls"] - view.turn + 1
        if in_time and is_open_road(plans, leader, province.id):
            reason = f"{province.name} is under siege, and we can match the besiegers."
            plans.spoken_for.add(province.id)
            yield [Advice(March(p.id, province.id), reason) for p in host]


def _carry_on(plans: Plans, host: Host, morale: str) -> Moves:
    """An army keeps to its road, unless the end of it has become hopeless or pointless."""
    view, order = plans.view, standing_order(plans.view, host[0].id)
    if not isinstance(order, Invade | March) or host[0].played:
        return
    goal = view.cells[order.target]
    if is_hostile(view, plans.clan.id, goal):
        sound = morale not in ("Broken", "Shaken") and goal.id not in view.sieges
    else:
        sound = are_allies(view, plans.clan.id, goal.allegiance) and goal.id not in view.sieges
    if would_pace(view, host[0], goal.id):
        return
    if goal.allegiance == plans.clan.id:
        fed = not would_starve(view, host[0], goal.id)
    else:
        fed = is_open_road(plans, host[0], goal.id)
    if sound and fed and edge_at(view, host, goal) >= plans.numbers.relieve_at:
        plans.attacking |= isinstance(order, Invade)
        plans.spoken_for.add(goal.id)
        yield []


def _advance(plans: Plans, host: Host) -> Moves:
    prize = best_prey(plans, host)
    if prize is None:
        yield from _gather(plans, host)
        return
    goal, fate = prize.province, _fate(plans, host, prize.province)
    host = _enough_of(plans, host, prize)
    plans.attacking = True
    plans.spoken_for.add(goal.id)
    if is_hostile(plans.view, plans.clan.id, goal):
        yield [Advice(Invade(p.id, goal.id, fate), prize.reason) for p in host]
    elif _open_the_war(plans, host, prize):
        # Only the lord can invade a clan that is still at peace. The rest find the war open.
        unbound = not pact(plans.view, plans.clan.id, goal.allegiance)
        orders = [
            Invade(p.id, goal.id, fate) if unbound and not p.liege else March(p.id, goal.id)
            for p in host
        ]
        yield [Advice(order, prize.reason) for order in orders]


def _enough_of(plans: Plans, host: Host, prize: Prize) -> Host:
    """The columns that would be sure of it twice over. The rest are free for other work."""
    for count in range(1, len(host)):
        if power_of(plans.view, host[:count]) >= 2 * prize.needs:
            plans.detached = host[count:]
            return host[:count]
    return host


def _open_the_war(plans: Plans, host: Host, prize: Prize) -> bool:
    """Settle what the lord must do at court. True if the war will be open this season."""
    view, lord, victim = plans.view, plans.lord, plans.view.polities[prize.province.allegiance]
    bond, plans.may_open_war = pact(view, plans.clan.id, victim.id), False
    plans.victim, in_person = victim.id, lord in host and not bond
    plans.is_overdue = prize.province.id in left_open(plans, host)
    if bond in ("alliance", "vassalage"):
        reason = f"They are worth more as prey than as friends. {prize.reason}"
        plans.warlike_act = Advice(BreakOff(lord.id, victim.id), reason)
        return False
    if flouts_kyoto(view, plans.clan, victim) and plans.creed.seeks_a_blessing(plans, victim):
        blessing = Advice(SeekBlessing(lord.id), f"We mean to attack {victim.name}.")
        if blessing.order.refusal(view) is None:
            plans.warlike_act = blessing
            return in_person
    if in_person:
        return True
    plans.warlike_act = Advice(DeclareWar(lord.id, victim.id), prize.reason)
    return plans.warlike_act.order.refusal(view) is None


def _gather(plans: Plans, host: Host) -> Moves:
    """Join a larger idle host, if the two together would have something to do."""
    view = plans.view
    if not plans.prizes:
        return
    if not plans.idle:
        if view.cells[host[0].cell].allegiance == plans.clan.id:
            plans.idle += host
        return
    chief = plans.idle[0]
    prize = best_prey(plans, [*plans.idle, *host])
    if prize and is_open_road(plans, host[0], chief.cell):
        reason = f"With {chief.name} we would be strong enough to attack {prize.province.name}."
        yield [Advice(March(p.id, chief.cell), reason) for p in host]
