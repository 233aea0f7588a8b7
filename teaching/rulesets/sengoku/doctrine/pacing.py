"""An army does not walk the same road back and forth."""

from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.common.trails import REMEMBERED, tried_in_vain
from teaching.rulesets.sengoku.clans import columns_at
from teaching.rulesets.sengoku.roads import FAR, can_sail, routes, steps_from, timetable


def would_pace(view: Situation, leader: Character, goal: str) -> bool:
    """Whether this season's march might end, or be stopped, where the host has just been and
    come back from. A siege there is a new reason to go.
    """
    clan = leader.allegiance
    tried = {tried_in_vain(view, p) for p in columns_at(view, clan, leader.cell)} - {""}
    if not tried or leader.played or (goal in tried and goal in view.sieges):
        return False
    stage = [cell for _, cell in timetable(view, leader, routes(view, leader).to(goal))]
    if tried.intersection(stage):
        return True
    # A war or a defection this season could turn a long march onto any road that leads that way.
    left = steps_from(view, goal, can_sail(view, clan))
    return goal not in stage and any(left.get(key, FAR) < left.get(leader.cell, 0) for key in tried)


def came_for_nothing(view: Situation, leader: Character) -> bool:
    """Whether any of the host lately marched here and met no battle, so may yet be wanted."""
    forces = (view.forces[p.id] for p in columns_at(view, leader.allegiance, leader.cell))
    return any(f["set_out_from"] and view.turn - f["set_out_on"] < REMEMBERED for f in forces)
