"""Counting men out of and into forces, so that none is lost to rounding."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from teaching.engine.errors import BadValue
from teaching.engine.situation import Situation
from teaching.engine.state import Character, Force
from teaching.engine.turn import Turn
from teaching.rulesets.common.trails import TRAIL

# A leader remembers their own marches, whoever joins them.
_THE_LEADERS_OWN = {stat.name for stat in TRAIL}


def men_of(view: Situation, leaders: Iterable[Character]) -> int:
    forces = view.forces
    return sum([forces[leader.id].size for leader in leaders if leader.id in forces])


def apportion(count: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Divide `count` in proportion to `weights`. The largest remainders take what is left over."""
    total = sum(weights.values())
    if not total:
        return {}
    if len(weights) == 1:
        return dict.fromkeys(weights, count) if count else {}
    shares = {key: count * weight // total for key, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda key: (-(count * weights[key] % total), key))
    for key in by_remainder[: count - sum(shares.values())]:
        shares[key] += 1
    return {key: share for key, share in shares.items() if share}


def withdraw_men(turn: Turn, event: int, leader: str, count: int) -> Force:
    """Take men out of a force, evenly from each people, and return them as a body."""
    force = turn.forces[leader]
    taken = apportion(count, force.men)
    left = {people: men - taken.get(people, 0) for people, men in force.men.items()}
    if count < force.size:
        turn.set(event, force, men={people: men for people, men in left.items() if men})
    else:
        turn.remove(event, force)
    return force.changed("men", taken)


def spread_losses(turn: Turn, event: int, leaders: Iterable[Character], count: int) -> None:
    sizes = {leader.id: turn.men(leader.id) for leader in leaders}
    for leader, share in apportion(count, sizes).items():
        withdraw_men(turn, event, leader, share)


def add_men(turn: Turn, event: int, leader: Character, body: Force) -> None:
    """Put a body of men under a leader. A merged force has the stats of its larger part."""
    force = turn.forces.get(leader.id)
    if not body.size:
        return
    if force is None:
        turn.make(event, replace(body, id=leader.id, name=leader.name))
        return
    men = {p: force.men.get(p, 0) + body.men.get(p, 0) for p in sorted({*force.men, *body.men})}
    riders = force.mounted * force.size + body.mounted * body.size
    larger = body.stats if body.size > force.size else {}
    stats = {name: value for name, value in larger.items() if name not in _THE_LEADERS_OWN}
    turn.set(event, force, men=men, mounted=riders // (force.size + body.size), **stats)


def leading_an_army(view: Situation, person: Character) -> Character:
    """The person, for a formula that means nothing without an army."""
    if person.id not in view.forces:
        raise BadValue(f"{person.name} leads no army.")
    return person
