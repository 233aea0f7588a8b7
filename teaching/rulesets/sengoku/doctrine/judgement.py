"""How a computer player sizes things up. It can be wrong."""

from collections.abc import Iterable

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.engine.dice import draw
from teaching.engine.situation import Situation, derived, lasting
from teaching.engine.state import Cell, Character
from teaching.rulesets.sengoku.castles import storming_sides
from teaching.rulesets.sengoku.clans import columns_at, enemies_at, is_shut_in, size_of
from teaching.rulesets.sengoku.geography import dry_land
from teaching.rulesets.sengoku.strength import combat_power, gun_bonus

_A_HOST = 10_000


@lasting()
def _power_of_a_host(view: Situation, bushido: str, morale: str) -> int:
    return int(combat_power(view, _A_HOST, bushido, morale))


@derived("force.men", "force.morale", "character.bushido")
def power(view: Situation, leader: str) -> int:
    """An army's power, leaving its guns aside."""
    force, bushido = view.forces[leader], view.characters[leader]["bushido"]
    return force.size * _power_of_a_host(view, bushido, force["morale"]) // _A_HOST


def power_of(view: Situation, leaders: Iterable[Character]) -> int:
    return sum([power(view, leader.id) for leader in leaders])


def might_of(view: Situation, clan: str) -> int:
    return power_of(view, view.leaders_of(clan))


def garrison_power(view: Situation, province: Cell) -> int:
    return province.garrison * view.parameters.garrison.of(province["loyalty"]) // 100


@derived("force.*", "character.*", "cell.*", "siege")
def _defenders(view: Situation, key: str) -> int:
    """The garrison, the armies there, and a share of those that could come to its relief."""
    province, near = view.cells[key], dry_land(view).within(key, 2)
    total = garrison_power(view, province)
    for leader in view.leaders_of(province.allegiance):
        if leader.cell == key:
            total += power(view, leader.id)
        elif leader.cell in near and not is_shut_in(view, leader):
            total += power(view, leader.id) * view.parameters.doctrine.relief // 100
    return total


def least_defence_of(view: Situation, province: Cell) -> int:
    """The lowest that anyone could put it at."""
    return _defenders(view, province.id) * (100 - view.parameters.doctrine.misjudgement) // 100


def defence_of(view: Situation, judge: str, province: Cell) -> int:
    """What a clan believes, this year, that it would have to beat there."""
    if (lord := view.ruler_of(judge)).played:
        # A player is shown the true odds, guns and all, and advice should agree with them.
        ours, theirs = (
            100 + gun_bonus(view, ruler["firearms"], province["terrain"], False)
            for ruler in (lord, view.ruler_of(province.allegiance))
        )
        return max(1, _defenders(view, province.id) * theirs // ours)
    most = view.parameters.doctrine.misjudgement
    error = view.hunch(judge, province.allegiance, -most, most)
    return max(1, _defenders(view, province.id) * (100 + error) // 100)


def edge_at(view: Situation, ours: list[Character], cell: Cell) -> int:
    """These columns and their clan's men in a cell, as a percentage of the enemy's there."""
    clan = ours[0].allegiance
    friends = {p.id: p for p in (*ours, *columns_at(view, clan, cell.id))}
    own, theirs = power_of(view, friends.values()), power_of(view, enemies_at(view, clan, cell.id))
    if view.at_war(clan, cell.allegiance):
        theirs += garrison_power(view, cell)
    elif cell.allegiance == clan or cell.id in view.sieges:
        own += garrison_power(view, cell)
    return own * 100 // max(1, theirs)


def can_storm(view: Situation, host: list[Character]) -> bool:
    """Whether the castle that they besiege is too weak to be worth a wait."""
    wanted, province = view.parameters.doctrine.storm_at, view.cells[host[0].cell]
    walls = garrison_power(view, province) * view.parameters.castle.walls // 100
    if power_of(view, host) * 100 < walls * wanted:
        return False
    ours, theirs = storming_sides(view, host[0])
    return ours.strength.value * 100 >= theirs.strength.value * wanted


def has_a_new_lord(view: Situation, clan: str) -> bool:
    """An heir, a usurper or a rebel, in their first year."""
    return bool(view.turn - view.ruler_of(clan)["joined"] <= TURNS_A_YEAR)


def _by_nature(view: Situation, clan: str, trait: str, most: int) -> int:
    """Nobody knows a ruler's nature, so it is drawn by lot, once for the reign."""
    return draw(view.seed, 0, "doctrine", view.polities[clan].ruler, trait, 1, most)


@derived("cell.*", "polity.ruler")
def aspires(view: Situation, clan: str) -> bool:
    """Whether the ruler looks beyond the clan's own region."""
    if view.ruler_of(clan).played or size_of(view, clan) >= view.parameters.doctrine.committed:
        return True
    born_to_it = _by_nature(view, clan, "ambition", 100) <= view.parameters.doctrine.aspiring
    return born_to_it and view.polities[clan]["nature"] != "League"


@derived("cell.*", "polity.ruler")
def is_rested(view: Situation, clan: str) -> bool:
    """Whether the ruler has given the newest province all the time that they think it needs."""
    rest = _by_nature(view, clan, "patience", view.parameters.doctrine.rest + 1)
    return all(view.turn - province["joined"] >= rest for province in view.seats_of(clan))


def whim(view: Situation, subject: str, purpose: str, chance: int) -> bool:
    """Whether it occurs to them this season."""
    return view.hunch(subject, f"{purpose} in {view.date.season}", 1, 100) <= chance


def temper(view: Situation, subject: str, purpose: str, chance: int) -> bool:
    """Whether they are so inclined this year."""
    return view.hunch(subject, purpose, 1, 100) <= chance
