"""Whatever else an army does, its men must eat."""

from teaching.engine.orders import Advice
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.common.odds import battle_odds
from teaching.rulesets.sengoku.castles import storming_sides
from teaching.rulesets.sengoku.clans import (
    columns_at,
    enemies_at,
    is_besieging,
    is_friendly,
    is_hostile,
    is_shut_in,
)
from teaching.rulesets.sengoku.doctrine.judgement import edge_at
from teaching.rulesets.sengoku.doctrine.pacing import would_pace
from teaching.rulesets.sengoku.doctrine.plans import Host, Moves, Plans
from teaching.rulesets.sengoku.doctrine.supply import (
    Outlook,
    is_barred,
    is_cut_off,
    is_sure_of_food,
    outlook,
    will_have_food,
)
from teaching.rulesets.sengoku.geography import dry_land
from teaching.rulesets.sengoku.orders.marching import Hold, March
from teaching.rulesets.sengoku.orders.war import Invade, Storm
from teaching.rulesets.sengoku.policies import AVOID
from teaching.rulesets.sengoku.roads import FAR, can_sail, reach, routes


def leave_in_time(plans: Plans, host: Host) -> Moves:
    """Besiegers whose last supplies are about to fall set out now, if food is two seasons off.

    If it is nearer they can afford to wait and see. If it is farther, leaving would not save them.
    """
    view, clan, leader = plans.view, plans.clan.id, host[0]
    board = view.board if can_sail(view, clan) else dry_land(view)
    halts_in_reach = [key for key in reach(view, leader) if not is_barred(view, leader, key)]
    if any(will_have_food(view, leader, key) for key in halts_in_reach):
        return
    for halt in halts_in_reach:
        if is_hostile(view, clan, view.cells[halt]) or would_pace(view, leader, halt):
            continue
        beyond = (key for key in board.neighbours[halt] if not enemies_at(view, clan, key))
        if any(is_sure_of_food(view, clan, key) for key in beyond):
            reason = "The castle that feeds us is about to fall, and other food is far off."
            yield [Advice(March(p.id, halt, AVOID), reason) for p in host]


def _storm_for_food(plans: Plans, leader: Character) -> Moves:
    """An enemy in the field would fall on the stormers, so there must be none."""
    view, clan = plans.view, plans.clan.id
    unwatched = all(is_shut_in(view, foe) for foe in enemies_at(view, clan, leader.cell))
    if unwatched and is_besieging(view, clan, leader.cell):
        ours, theirs = storming_sides(view, leader)
        odds = battle_odds(view, ours.strength.value, theirs.strength.value)
        if odds.attacker > odds.defender:
            plans.attacking = True
            yield [Advice(Storm(leader.id), "The only food within reach is in the castle.")]


def _hunger_if_we_stay(view: Situation, leader: Character) -> int:
    """The hungry seasons before a castle falls to us, and feeds the army where it stands."""
    if will_have_food(view, leader, leader.cell):
        return 0
    if is_besieging(view, leader.allegiance, leader.cell):
        return max(1, int(view.sieges[leader.cell]["falls"]) - view.turn)
    return FAR


def _fight_a_way_out(plans: Plans, host: Host) -> Moves:
    view, clan, leader = plans.view, plans.clan.id, host[0]
    within_reach = (view.cells[key] for key in (leader.cell, *reach(view, leader)))
    castles = [c for c in within_reach if is_hostile(view, clan, c) and c.id not in view.sieges]
    for province in sorted(castles, key=lambda c: -edge_at(view, host, c)):
        if edge_at(view, host, province) >= plans.numbers.relieve_at:
            plans.attacking = True
            reason = "We are trapped, and must fight our way out."
            yield [Advice(Invade(p.id, province.id), reason) for p in host]


def _best_march(plans: Plans, leader: Character) -> tuple[str, Outlook]:
    """This season's halt on the quickest road to food and, of those, the safest."""
    view, clan = plans.view, plans.clan.id
    legal = [key for key in reach(view, leader) if March(leader.id, key).refusal(view) is None]
    outlooks = {
        key: outlook(view, leader, key, plans.foraging.get(key, []))
        for key in (leader.cell, *legal)
    }
    # A Rebellious general who is led into one of the clan's provinces may seize it.
    mutinous = any(p["loyalty"] == "Rebellious" for p in columns_at(view, clan, leader.cell))

    def hardship(halt: str) -> tuple[int, ...]:
        """Each line matters only between halts that tie on all the lines above it."""
        (hungry, food), moves = outlooks[halt], halt != leader.cell
        return (
            hungry,
            # No march for nothing, but no gamble on a castle's fall if a march is sure to do.
            moves if hungry else not moves,
            is_barred(view, leader, halt),
            not (food and is_sure_of_food(view, clan, food)),
            would_pace(view, leader, halt),
            is_hostile(view, clan, view.cells[halt]),
            is_friendly(view, clan, view.cells[halt]) == mutinous,
        )

    halt = min(outlooks, key=hardship)
    return halt, outlooks[halt]


def find_food(plans: Plans, host: Host) -> Moves:
    """Whichever feeds the men soonest: a march, the castle in hand, or a new conquest."""
    view, clan, leader = plans.view, plans.clan.id, host[0]
    halt, (hungry, food) = _best_march(plans, leader)
    if hungry or halt == leader.cell or is_barred(view, leader, halt):
        if staying := _hunger_if_we_stay(view, leader):
            yield from _storm_for_food(plans, leader)
        if staying <= min(hungry, FAR - 1):
            plans.attacking = True
            yield [Advice(Hold(leader.id), "The castle will feed us as soon as any march could.")]
        if hungry > view.parameters.castle.turns:
            yield from _fight_a_way_out(plans, host)
    if halt != leader.cell and (hungry <= 1 or is_cut_off(view, leader)):
        # A petition to Kyoto would forbid a march into enemy land.
        plans.attacking |= is_hostile(view, clan, view.cells[halt])
        plans.owed_peace |= {view.cells[key].allegiance for key in routes(view, leader).to(halt)}
        plans.foraging.setdefault(halt, []).extend(host)
        plight = "are" if is_cut_off(view, leader) else "are about to be"
        reason = f"We {plight} cut off, and the men can be fed in {view.cells[food].name}."
        yield [Advice(March(p.id, halt, AVOID), reason) for p in host]
    elif is_cut_off(view, leader):
        reason = "No march would bring us nearer to food."
        yield [Advice(Hold(p.id, stance=AVOID), reason) for p in host]
