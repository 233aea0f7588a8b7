"""How a creed becomes one season's orders."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from teaching.engine.orders import Advice
from teaching.engine.resolve import standing_order
from teaching.engine.situation import Situation
from teaching.engine.state import Character
from teaching.rulesets.mongol.doctrine.answers import answers
from teaching.rulesets.mongol.doctrine.council import Council, Creed
from teaching.rulesets.mongol.doctrine.court import at_court
from teaching.rulesets.mongol.doctrine.field import in_the_field
from teaching.rulesets.mongol.doctrine.forage import short_of_grass
from teaching.rulesets.mongol.doctrine.missions import on_a_mission
from teaching.rulesets.mongol.doctrine.quarters import FIT
from teaching.rulesets.mongol.doctrine.second_thoughts import on_second_thoughts
from teaching.rulesets.mongol.doctrine.statecraft import statecraft
from teaching.rulesets.mongol.sides import khanate

SUGGESTED_OF_EACH_KIND = 2


def follow(creed: Creed, view: Situation, polity: str) -> list[Advice]:
    if _is_at_ease(view, polity):
        return []
    council = Council(creed, view, polity)
    return on_second_thoughts(council, _decide(council, _in_order_of_speaking(view, polity)))


def _is_at_ease(view: Situation, polity: str) -> bool:
    """A realm at peace, with its armies fed, rested and at home, does its business in Winter."""
    if view.date.ends_year or view.enemies(polity) or polity == khanate(view):
        return False
    for person in view.people_of(polity):
        force = view.forces.get(person.id)
        if view.cells[person.cell].allegiance != polity or person.id in view.tasks:
            return False
        if force and (force["condition"] not in FIT or person.id in short_of_grass(view)):
            return False
    return True


def _in_order_of_speaking(view: Situation, polity: str) -> list[Character]:
    """Those at an enemy's gates choose first, then those under way, then the largest armies."""
    people, enemies = view.people_of(polity), view.enemies(polity)

    def precedence(person: Character) -> tuple[bool, bool, int, str]:
        here = view.cells[person.cell]
        at_the_gates = here.allegiance in enemies and here.seat == here.id
        return not at_the_gates, person.id not in view.tasks, -view.men(person.id), person.id

    return sorted(people, key=precedence) if len(people) > 1 else people


def _legal(view: Situation, ideas: Iterable[Advice]) -> Iterator[Advice]:
    return (idea for idea in ideas if idea.order.refusal(view) is None)


def _first_legal(view: Situation, ideas: Iterable[Advice]) -> Advice | None:
    for idea in ideas:
        if idea.order.refusal(view) is None:
            return idea
    return None


def _field_ideas(council: Council, person: Character) -> Iterator[Advice]:
    if council.undecided.pop(person.id, None):
        return in_the_field(council, person)
    return on_a_mission(council, person)


def _court_ideas(council: Council, person: Character) -> Iterator[Advice]:
    if not person.liege:
        yield from statecraft(council, person)
    yield from at_court(council, person)


def _decide(council: Council, people: Iterable[Character]) -> list[Advice]:
    """Each takes their first legal idea in the field and at court."""
    view, advice = council.view, []
    for person in people:
        if idea := _first_legal(view, _field_ideas(council, person)):
            advice.append(idea)
            council.allow_for(person, idea.order)
        elif (order := standing_order(view, person.id)) and order.refusal(view) is None:
            council.allow_for(person, order)
        if idea := _first_legal(view, _court_ideas(council, person)):
            advice.append(idea)
            council.favoured.add(idea.order.target)
    return advice


def ideas_for(creed: Creed, view: Situation, person: Character) -> list[Advice]:
    council = Council(creed, view, person.allegiance)
    everyone = _in_order_of_speaking(view, person.allegiance)
    _decide(council, takewhile(lambda other: other.id != person.id, everyone))
    kinds = [_field_ideas(council, person), _court_ideas(council, person)]
    if view.rules_a_realm(person):
        kinds.reverse()
    ideas = [*_legal(view, answers(view, person))]
    ideas += [idea for kind in kinds for idea in islice(_legal(view, kind), SUGGESTED_OF_EACH_KIND)]
    return list({idea.order: idea for idea in ideas}.values())
