"""Three kinds of foolishness in an army, each counted over a finished campaign.

Each detector takes a `Campaign`, and returns how often it happened out of how many chances.
"""

from typing import NamedTuple

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.rulesets.common.men import men_of
from teaching.rulesets.mongol.movement import desert_takes_its_toll
from teaching.rulesets.mongol.orders.marching import March
from teaching.rulesets.mongol.pasture import is_great_herd
from teaching.rulesets.mongol.roads import reach, route_to
from teaching.rulesets.mongol.sides import (
    columns_at,
    conquest_is_paused,
    defenders_of,
    is_hostile,
    is_mongol,
)
from tests.rulesets.rehearsal import orders_of, rehearsals

IDLE_YEARS = 2
THROWS = 51


class Count(NamedTuple):
    """`cases` holds (turn, leader's id, cell) for each time that it happened."""

    cases: tuple
    out_of: int

    @property
    def count(self):
        return len(self.cases)


def _seasons(campaign):
    """Each turn played, as the situation in which it began and the events that followed."""
    game = campaign.game
    return [(game.view_of(node.parent), node.events) for node in game.node.line()[1:]]


def _fought_at(events):
    """The cells where there was a battle, an assault, a parley or a siege this turn."""
    keys = ("terms_offered", "invests", "holds_out", "starved_out", "slips_away", "gate_stays_shut")
    return {e.facts["cell"].id for e in events if "cell" in e.facts and _is(e, keys)}


def _is(event, keys):
    return event.key in keys or "outcome" in event.facts


def shuffles(campaign):
    """Marches that are an army's third in a row between the same two cells, with no fighting or
    parley at the end of any of them. Out of all marches."""
    cases, marches, legs = [], 0, {}
    for view, events in _seasons(campaign):
        busy, before, legs = _fought_at(events), legs, {}
        for facts in (event.facts for event in events if event.key == "marches"):
            marches += 1
            leader, start, end = facts["person"].id, facts["start"].id, facts["cell"].id
            if end not in busy:
                last, run = before.get(leader, (None, 0))
                legs[leader] = (start, end), run + 1 if last == (end, start) else 1
                if legs[leader][1] >= 3:
                    cases.append((view.turn, leader, end))
    return Count(tuple(cases), marches)


def _stood_hungry(view, events):
    busy = _fought_at(events) | view.sieges.keys()
    for event in (e for e in events if e.key in ("overstocked", "herds_fail")):
        leader, cell = view.characters.get(event.facts["person"].id), event.facts["cell"].id
        stood = leader and leader.cell == cell and cell not in busy
        if stood and not _enemies_near(view, leader, cell):
            yield leader


def starvation(campaign):
    """Bands lost for want of grazing by an army that stood still, with no siege or fight to keep it
    there and no enemy army within two cells. Out of all seasons of all armies."""
    cases, seasons = [], 0
    for view, events in _seasons(campaign):
        seasons += len(view.forces)
        cases += [(view.turn, leader.id, leader.cell) for leader in _stood_hungry(view, events)]
    return Count(tuple(cases), seasons)


def _could_have_grazed(view, events, key):
    """Whether he obeyed, and some legal march would have ended the season with no band lost."""
    if any(e.key == "disobeys" and e.facts["person"].id == key for e in events):
        return False
    leader, force = view.characters[key], view.forces.get(key)
    if force is None:
        return True
    too_long = force["seasons_on_sown"] >= view.parameters.herd.seasons
    return any(
        March(key, cell).refusal(view) is None
        and not desert_takes_its_toll(view, leader, route_to(view, leader, cell))
        and not (too_long and is_great_herd(view, force) and view.cells[cell]["terrain"] == "Sown")
        for cell in reach(view, leader)
    )


def _camp_kept_its_orders(view, events, key):
    leader = view.characters[key]
    camp = {key, *(p.id for p in columns_at(view, leader.allegiance, leader.cell))}
    lapses = (e.facts["actor"] for e in events if e.key == "order_lapsed")
    return not any(getattr(actor, "id", "") in camp for actor in lapses)


def _only(campaign, found, holds):
    seasons = {view.turn: (view, events) for view, events in _seasons(campaign) if found.cases}
    return found._replace(cases=tuple(c for c in found.cases if holds(*seasons[c[0]], c[1])))


def avoidable_starvation(campaign):
    """The cases of `starvation` that some legal march would have spared."""
    return _only(campaign, starvation(campaign), _could_have_grazed)


def unthwarted_starvation(campaign):
    """The avoidable cases in which no order lapsed in the army's camp, as one does at a peace."""
    return _only(campaign, avoidable_starvation(campaign), _camp_kept_its_orders)


def _was_foreseeable(view, events, key):
    realm = view.characters[key].allegiance
    hungry = [
        any(leader.id == key for leader in _stood_hungry(view, rehearsed))
        for _, rehearsed in rehearsals(view, realm, orders_of(view, events, realm), THROWS)
    ]
    return 2 * sum(hungry) > len(hungry)


def needless_starvation(campaign):
    """The avoidable cases that the realm's own orders usually bring about, if nobody else moves."""
    return _only(campaign, avoidable_starvation(campaign), _was_foreseeable)


def _enemies_near(view, leader, cell):
    near = view.board.within(cell, 2)
    foes = (p for enemy in view.enemies(leader.allegiance) for p in view.leaders_of(enemy))
    return [foe for foe in foes if foe.cell in near]


def _is_beside_a_prize(view, leader):
    """An enemy's seat next door, not in ruins, with under half the army's men in it or near it."""
    if is_mongol(view, leader) and conquest_is_paused(view):
        return False
    for place in (view.cells[key] for key in view.board.within(leader.cell, 1)):
        standing = place.seat == place.id and place["submission"] != "Devastated"
        if standing and is_hostile(view, leader.allegiance, place):
            helpers = [p for p in _enemies_near(view, leader, place.id) if p.cell != place.id]
            if (defenders_of(view, place) + men_of(view, helpers)) * 2 < view.men(leader.id):
                return True
    return False


def idleness(campaign):
    """Seasons in which an army has already stood for two years beside an open prize, and neither
    moves nor attacks. Out of all seasons of all armies at war."""
    cases, seasons, waited = [], 0, {}
    for view, events in _seasons(campaign):
        busy, before, waited = _fought_at(events) | view.sieges.keys(), waited, {}
        moved = {e.facts["person"].id for e in events if e.key in ("marches", "retreats")}
        for leader in (view.characters[key] for key in view.forces):
            if not view.enemies(leader.allegiance):
                continue
            seasons += 1
            still = leader.id not in moved and leader.cell not in busy
            if still and _is_beside_a_prize(view, leader):
                waited[leader.id] = before.get(leader.id, 0) + 1
                if waited[leader.id] > IDLE_YEARS * TURNS_A_YEAR:
                    cases.append((view.turn, leader.id, leader.cell))
    return Count(tuple(cases), seasons)


DETECTORS = (
    shuffles,
    *(starvation, avoidable_starvation, unthwarted_starvation, needless_starvation),
    idleness,
)
