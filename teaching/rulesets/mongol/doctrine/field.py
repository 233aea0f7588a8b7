"""What an army does, in order of urgency."""

from collections.abc import Iterator

from teaching.engine.orders import Advice
from teaching.engine.resolve import standing_order
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.mongol.doctrine import advance, fighting, forage, quarters
from teaching.rulesets.mongol.doctrine.council import Council
from teaching.rulesets.mongol.doctrine.judgement import not_worth_returning_to, would_pace

IN_WAR = (
    fighting.face_the_enemy_here,
    quarters.rest_when_spent,
    fighting.join_an_attack,
    advance.press_the_siege,
    fighting.leave_the_capital,
    fighting.strike_an_army,
    advance.answer_the_call,
    advance.end_a_long_wait,
    quarters.leave_the_front,
    fighting.take_cover,
    quarters.rest_where_we_stand,
    advance.ride_to_the_quriltai,
    advance.find_engineers,
    advance.go_against_a_place,
    fighting.hunt_fugitives,
    advance.take_stock,
    quarters.man_the_frontier,
    advance.join_the_host,
    quarters.find_quarters,
)


def _ideas(council: Council, leader: Character) -> Iterator[Advice]:
    for consider in IN_WAR if council.enemies else (quarters.find_quarters,):
        yield from consider(council, leader)


def _without_pacing(
    view: Situation, leader: Character, ideas: Iterator[Advice]
) -> Iterator[Advice]:
    yield from (i for i in ideas if not would_pace(view, leader, i.order.destination(view)))
    standing = standing_order(view, leader.id)
    if standing and would_pace(view, leader, standing.destination(view)):
        halt = quarters.be_at(leader, view.cells[leader.cell])
        yield Advice(halt, "We have been up and down that road for nothing.")


def in_the_field(council: Council, leader: Character) -> Iterator[Advice]:
    """An army's ideas, best first, less any that would have it pace or starve."""
    ideas = _ideas(council, leader)
    if not_worth_returning_to(council.view, leader):
        ideas = _without_pacing(council.view, leader, ideas)
    if leader.id in forage.short_of_grass(council.view):
        ideas = forage.without_starving(council, leader, ideas)
    return ideas
