"""A hungry army's orders are tried in a rehearsal, and changed only for better ones."""

import pytest

from teaching.engine.order_text import read_order, write_order
from teaching.engine.orders import Advice
from teaching.engine.rehearsal import rehearse
from teaching.rulesets.sengoku.doctrine.second_thoughts import on_second_thoughts
from teaching.rulesets.sengoku.hunger import seasons_from_food
from teaching.rulesets.sengoku.roads import FAR
from tests.rulesets.sengoku.japan import at_war
from tests.rulesets.sengoku.test_sengoku_generalship import between_two_roads, far_from_home
from tests.rulesets.sketch import AUTUMN, rule

pytestmark = rule("S-DOCTRINE")


def reconsidered(view, *orders):
    advice = [Advice(read_order(view, text), "A first thought.") for text in orders]
    second = on_second_thoughts(view, "oda", advice)
    return [write_order(view, order).partition(",")[0] for order, _ in second]


@pytest.mark.parametrize(("cell", "seasons"), [("mino", 0), ("omi", 1), ("harima", 1)])
def test_how_far_an_army_is_from_food(cell, seasons):
    assert seasons_from_food(far_from_home(cell).start, "nobunaga") == seasons


def test_a_siege_counts_as_food_to_come_and_a_lost_army_is_never_fed():
    land = at_war().on_turn(AUTUMN).cell("owari ise", allegiance="saito")
    land.person("nobunaga", cell="omi")
    assert seasons_from_food(land.start, "nobunaga") == seasons_from_food(land.start, "x") == FAR
    land.add("siege", "omi", besieger="nobunaga", since=0, clan="oda", falls=AUTUMN + 2)
    assert seasons_from_food(land.start, "nobunaga") == 3


def test_an_order_that_leaves_the_men_hungry_gives_way_to_one_that_feeds_them():
    view = far_from_home("harima").start
    assert reconsidered(view, "nobunaga: hold") == ["Nobunaga: march to Bizen"]


def test_an_order_that_is_as_good_as_any_is_kept():
    view = far_from_home("harima").start
    assert reconsidered(view, "nobunaga: march to aki") == ["Nobunaga: march to Aki"]


def test_a_player_is_not_overruled():
    view = far_from_home("harima").person("nobunaga", played=True).start
    assert reconsidered(view, "nobunaga: hold") == ["Nobunaga: hold"]


def test_a_road_on_which_the_army_would_be_thrown_back_is_given_up():
    view = between_two_roads().person("inaba", cell="aki", men=100).start
    assert reconsidered(view, "nobunaga: march to bizen") == ["Nobunaga: march to Tanba"]


def test_every_column_in_the_same_plight_is_saved():
    view = far_from_home("harima").person("shibata", cell="harima", men=500).start
    orders = reconsidered(view, "nobunaga: hold", "shibata: hold")
    assert orders == ["Nobunaga: march to Bizen", "Shibata: march to Bizen"]


def test_a_rehearsal_knows_nothing_of_another_realms_orders_and_changes_nothing():
    land = at_war().person("dosan", men=3000)
    view = land.add("task", "dosan", verb="March", author="player", stats={"target": "mino"}).start
    end = rehearse(view, "oda", [read_order(view, "nobunaga: march to ise")], 0).end
    assert [end.characters[key].cell for key in ("nobunaga", "dosan")] == ["ise", "omi"]
    assert view["nobunaga"].cell == "owari" and view.play()["dosan"].cell == "mino"


def test_nor_of_the_dice_to_come():
    def men_left(view, throw):
        return rehearse(view, "oda", [read_order(view, "nobunaga: invade mino")], throw).end.men

    start = at_war().person("inaba", men=9000).start
    reseeded = type(start)(start.setting, start.state, seed=7)
    throws = [[men_left(v, throw)("nobunaga") for throw in range(8)] for v in (start, reseeded)]
    assert throws[0] == throws[1] and len(set(throws[0])) > 1
