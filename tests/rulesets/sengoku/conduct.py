"""Detectors of foolish generalship. Each reads a finished campaign, and gives a `Tally`.

They judge by the state and the rules alone, and ask the doctrines nothing.
"""

from itertools import pairwise
from typing import NamedTuple

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.rulesets.common.odds import battle_odds
from teaching.rulesets.sengoku.castles import storming_sides
from teaching.rulesets.sengoku.clans import clan_of, contends, is_shut_in, pact
from teaching.rulesets.sengoku.geography import dry_land
from teaching.rulesets.sengoku.morale import is_supplied
from teaching.rulesets.sengoku.orders.marching import March
from teaching.rulesets.sengoku.orders.war import Storm
from teaching.rulesets.sengoku.roads import FAR, routes, seasons_for, timetable
from teaching.rulesets.sengoku.strength import combat_power
from tests.rulesets.sengoku.foresight import better_order

YEARS = 2 * TURNS_A_YEAR


class Tally(NamedTuple):
    """`cases` are (turn, leader) pairs, out of so many marches or army-seasons."""

    cases: list[tuple[int, str]]
    out_of: int

    @property
    def count(self):
        return len(self.cases)


def _led(node, *keys):
    return {event.facts["person"].id for event in node.events if event.key in keys}


def _told(node, key, leader):
    """The facts of this turn's events of one kind about one leader."""
    facts = (event.facts for event in node.events if event.key == key)
    return [f for f in facts if getattr(f.get("person") or f["actor"], "id", "") == leader]


def _by_turn(campaign):
    return {node.turn: node for node in campaign.game.node.line()}


def shuffles(campaign):
    """Marches from A to B, back to A and to B again, within two years, that met no battle."""
    cases, marches, trails = [], 0, {}
    for node in campaign.game.node.line():
        for event in (event for event in node.events if event.key == "marches"):
            leader, start, end = (event.facts[name].id for name in ("person", "start", "cell"))
            trail = trails.setdefault(leader, [])
            trail.append((node.turn, start, end))
            marches += 1
            to_and_fro = [(start, end), (end, start), (start, end)]
            if [leg[1:] for leg in trail[-3:]] == to_and_fro and node.turn - trail[-3][0] < YEARS:
                cases.append((node.turn, leader))
        battles = {event.facts["cell"].id for event in node.events if "outcome" in event.facts}
        trails = {leader: trail for leader, trail in trails.items() if trail[-1][2] not in battles}
    return Tally(cases, marches)


def aimless_shuffles(campaign):
    """The cases of `shuffles` whose last march did not end at a castle already under siege."""
    found, nodes = shuffles(campaign), _by_turn(campaign)
    cases = [
        (turn, key)
        for turn, key in found.cases
        if _told(nodes[turn], "marches", key)[0]["cell"].id
        not in nodes[turn].parent.state.tables["siege"]
    ]
    return Tally(cases, found.out_of)


def starvings(campaign):
    """Seasons out of supply that follow another. The first may be bad luck, as when a pact ends."""
    nodes = campaign.game.node.line()
    hungry = [_led(node, "attrition") for node in nodes]
    cases = [
        (node.turn, leader)
        for node, (before, now) in zip(nodes[1:], pairwise(hungry), strict=True)
        for leader in sorted(before & now)
    ]
    return Tally(cases, sum(len(node.state.tables["force"]) for node in nodes[1:]))


def _quickest_halts(view, leader):
    """The fewest seasons in which a legal march finds supplies, and where the first may end."""
    ways, halts = routes(view, leader), {}
    for key, cost in ways.nearest_first(FAR):
        fed = is_supplied(view, leader.allegiance, key)
        if fed and not cost:
            return 1, {key}
        if fed and March(leader.id, key).refusal(view) is None:
            route = ways.to(key)
            first = timetable(view, leader, route)[-1][1]
            halts.setdefault(seasons_for(view, leader, route), set()).add(first)
    return min(halts.items(), default=(FAR, None))


def _might_storm(view, leader):
    if Storm(leader.id).refusal(view):
        return False
    ours, theirs = storming_sides(view, leader)
    return battle_odds(view, ours.strength.value, theirs.strength.value).attacker > 0


def _could_have_done_better(game, node, key):
    view = game.view_of(node.parent)
    if key not in view.forces or _might_storm(view, view.characters[key]):
        return True
    seasons, halts = _quickest_halts(view, view.characters[key])
    ended = _told(node, "attrition", key)[0]["cell"].id
    return seasons == 1 or (halts is not None and ended not in halts)


def _first_hungry(node, key):
    while key in _led(node.parent, "attrition"):
        node = node.parent
    return node


def _walked_into_it(game, node, key):
    """Whether this spell of hunger began with a march from fed ground to ground with no food."""
    node = _first_hungry(node, key)
    view = game.view_of(node.parent)
    return any(
        is_supplied(view, view.characters[key].allegiance, march["start"].id)
        and not is_supplied(view, view.characters[key].allegiance, march["cell"].id)
        for march in _told(node, "marches", key)
    )


def avoidable_starvings(campaign):
    """The cases of `starvings` in which the army had walked into its hunger, or could have reached
    food or stormed a castle that season, or did not gain ground on the quickest road to food."""
    game, found, nodes = campaign.game, starvings(campaign), _by_turn(campaign)
    cases = [
        (turn, key)
        for turn, key in found.cases
        if _walked_into_it(game, nodes[turn], key)
        or _could_have_done_better(game, nodes[turn], key)
    ]
    return Tally(cases, found.out_of)


def _was_thwarted(game, node, key):
    if any(_told(node, mishap, key) for mishap in ("order_lapsed", "intercepted", "retreats")):
        return True
    if any(e.key == "intercepted" and e.facts["enemy"].id == key for e in node.events):
        return True
    view, ended = game.view_of(node.parent), _told(node, "attrition", key)[0]["cell"].id
    return key in view.characters and is_supplied(view, view.characters[key].allegiance, ended)


def unthwarted_starvings(campaign):
    """The avoidable cases in which no order lapsed, no enemy stopped the army or drove it back,
    and its camp had no supplies even as the season began."""
    found, nodes = avoidable_starvings(campaign), _by_turn(campaign)
    cases = [(t, key) for t, key in found.cases if not _was_thwarted(campaign.game, nodes[t], key)]
    return Tally(cases, found.out_of)


def needless_starvings(campaign):
    """The cases of `starvings` in which the army had walked into its hunger or, had no other clan
    moved, another order would have left it nearer to food. Being thwarted is no excuse."""
    game, found, nodes = campaign.game, starvings(campaign), _by_turn(campaign)
    cases = [
        (turn, key)
        for turn, key in found.cases
        if _walked_into_it(game, nodes[turn], key) or better_order(game, nodes[turn], key)
    ]
    return Tally(cases, found.out_of)


def confirmed_starvings(campaign):
    """The needless cases in which another order does better on the average of many more throws,
    either that season or in the season when the army walked into its hunger."""
    game, found, nodes = campaign.game, needless_starvings(campaign), _by_turn(campaign)

    def is_confirmed(node, key):
        blunders = [node, _first_hungry(node, key)] if _walked_into_it(game, node, key) else [node]
        return any(better_order(game, each, key, confirm=True) for each in blunders)

    return Tally([(t, key) for t, key in found.cases if is_confirmed(nodes[t], key)], found.out_of)


def _power(view, leader):
    force = view.forces[leader.id]
    return combat_power(view, force.size, leader["bushido"], force["morale"])


def is_open_prize(view, leader, province):
    """No upset is possible, even if all help within two borders came. No pact or siege protects
    it, and taking it would start no war with a clan that has even half as many men."""
    clan, holder = leader.allegiance, province.allegiance
    if holder == clan or pact(view, clan, holder) or province.id in view.sieges:
        return False
    if 2 * view.army_of(holder) > view.army_of(clan) and not view.at_war(clan, holder):
        return False
    near = dry_land(view).within(province.id, 2)
    defence = province.garrison * view.parameters.garrison.of(province["loyalty"]) // 100
    defence += sum(_power(view, other) for other in view.leaders_of(holder) if other.cell in near)
    return _power(view, leader) * 100 >= defence * view.parameters.odds.crushing


def _stands_beside_a_prize(view, leader):
    if not contends(clan_of(view, leader)) or leader.played or is_shut_in(view, leader):
        return False
    beside = (view.cells[key] for key in dry_land(view).neighbours[leader.cell])
    return leader.cell not in view.sieges and any(is_open_prize(view, leader, c) for c in beside)


def idlings(campaign):
    """Spells of two years in which an army neither marched nor fought, beside an open prize."""
    game, cases, seasons, waited = campaign.game, [], 0, {}
    for before, node in pairwise(game.node.line()):
        view, busy = game.view_of(before), _led(node, "marches", "took_part")
        seasons += len(view.forces)
        waited = {
            key: waited.get(key, 0) + 1
            for key in view.forces
            if key not in busy and _stands_beside_a_prize(view, view.characters[key])
        }
        cases += [(node.turn, key) for key, spell in waited.items() if spell % YEARS == 0]
    return Tally(cases, seasons)


DETECTORS = (
    *(shuffles, aimless_shuffles),
    *(starvings, avoidable_starvings, unthwarted_starvings, needless_starvings),
    confirmed_starvings,
    idlings,
)
