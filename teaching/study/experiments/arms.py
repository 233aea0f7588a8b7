"""An experiment's arms: where each begins, and what sets it apart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from teaching.campaign import arguments
from teaching.campaign.campaign import Campaign
from teaching.campaign.display import brief
from teaching.campaign.scenario import Scenario
from teaching.engine import command
from teaching.engine.errors import BadValue, IllegalOrder, QuriltaiError
from teaching.engine.names import choose
from teaching.engine.orders import Order
from teaching.engine.parameters import Parameter
from teaching.engine.ruleset import Doctrine, Setting
from teaching.engine.state import State
from teaching.storage.description import Reading

MOST_ARMS = 12
_CHANGES = ("reading", "parameters", "doctrines", "rules", "orders")


class Arm(NamedTuple):
    """`orders` are given in the first turn. `changes` are its other keywords, as they were typed.

    If it `hands_over`, the players play that turn, and the computer plays for them after it.
    """

    label: str
    setting: Setting
    start: State
    doctrines: Mapping[str, Doctrine]
    orders: tuple[Order, ...]
    changes: Mapping[str, object]
    readings: tuple[Reading, ...]
    hands_over: bool = False

    @property
    def first_season(self) -> int:
        return self.setting.calendar.season_number(self.start.turn)

    @property
    def numbers(self) -> list[Parameter]:
        """Those that it sets by name, and not through a reading."""
        table = self.setting.parameters.table
        typed = arguments.mapping(self.changes.get("parameters"), "parameters", "{name: number}")
        return [table[choose(name, table, "parameter")] for name in typed]


def plan_arms(origin: Scenario | Campaign, typed: object) -> list[Arm]:
    """Raises before anything is played if any arm is faulty."""
    arms = arguments.mapping(typed, "arms", '{"label": {"reading": name}}') or {"Usual rules": {}}
    if len(arms) > MOST_ARMS:
        raise BadValue(f"An experiment has at most {MOST_ARMS} arms, not {len(arms)}.")
    planned = []
    for label, keywords in arms.items():
        if not isinstance(label, str) or not label.strip():
            raise BadValue(f"Each arm's label is text in quotes, not {brief(label)}.")
        try:
            planned.append(_arm(origin, label, keywords))
        except QuriltaiError as error:
            raise type(error)(f"In the arm “{label}”: {error}") from None
    if len({arm.first_season for arm in planned}) > 1:
        raise BadValue("The arms open at different dates. Give them all the same chapter.")
    if not isinstance(origin, Campaign):
        return planned
    # An arm with no order must then mean no order, not the computer's choice of one.
    if any(arm.orders for arm in planned):
        return [arm._replace(hands_over=True) for arm in planned]
    return [arm._replace(start=unplayed(arm.start)) for arm in planned]


def unplayed(state: State) -> State:
    """Nobody is there to give later orders, so the computer takes the players' places."""
    people = state.tables["character"].values()
    return state.with_entities([replace(each, played=False) for each in people if each.played])


def _arm(origin: Scenario | Campaign, label: str, typed: object) -> Arm:
    given = arguments.mapping(typed, "It", '{"reading": name}')
    if "seed" in given:
        raise BadValue("Arms share their seeds. Give first_seed to the experiment instead.")
    allowed = _CHANGES if isinstance(origin, Campaign) else (*_CHANGES, "chapter", "player")
    keywords: dict[str, Any] = {choose(key, allowed, "keyword"): given[key] for key in given}
    typed_orders = arguments.orders(keywords.pop("orders", None))
    if isinstance(origin, Campaign):
        game = origin.game
        varied = Campaign(origin.scenario, **keywords)
        readings = _in_force(origin.scenario, varied.scenario)
        changed = varied.game
        replacements = {**game.setting.replacements, **changed.setting.replacements}
        setting = replace(changed.setting, replacements=replacements)
        doctrines = {**game.doctrines, **changed.doctrines}
    else:
        varied = Campaign(origin, **keywords)
        game, readings = varied.game, _in_force(origin, varied.scenario)
        setting, doctrines = game.setting, dict(game.doctrines)
    if ending := game.ending:
        raise IllegalOrder(f"{ending.headline}. Start from an earlier turn: campaign.branch(turn).")
    orders = tuple(map(game.read, typed_orders))
    command.check_orders(game.view, orders)
    start = State(game.node.turn, game.view.tables)
    return Arm(label, setting, start, doctrines, orders, keywords, readings)


def _in_force(before: Scenario, after: Scenario) -> tuple[Reading, ...]:
    """A reading is laid over the numbers in force, so it cannot undo a rival's."""
    ids = (before.description.reading, after.description.reading)
    readings = tuple(each for each in after.description.readings if each.id in ids)
    if readings[1:] and readings[0].debate == readings[1].debate:
        raise BadValue(
            f"“{readings[0].title}” and “{readings[1].title}” are rival readings, and the campaign "
            "is played under one already. Start from the scenario instead."
        )
    return readings
