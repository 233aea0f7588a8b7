"""Roads, passes and meeting on the way."""

import pytest

from teaching.engine.errors import UnknownName
from teaching.engine.order_text import read_order
from teaching.rulesets.mongol.orders.marching import March
from tests.rulesets.mongol.steppe import condition
from tests.rulesets.sketch import WINTER, rule


@rule("C-CELLS")
def test_a_traveller_goes_from_neighbour_to_neighbour(land):
    after = land.play("tayang: march to c")
    assert after.event("travels").facts["route"] == "camp|range|a|b|c"


@rule("C-CELLS")
def test_nobody_goes_to_a_cell_that_does_not_exist_or_has_no_road(land):
    start = land.road("jin", "island").start
    with pytest.raises(UnknownName):
        read_order(start, "khan: march to Karakorum")
    assert March("khan", "karakorum").refusal(start)
    assert start.refusal("khan: march to island")
    assert "already there" in start.refusal("khan: march to onon")


@rule("M-MOVE-1")
@pytest.mark.parametrize(("life", "reached"), [("Steppe", "e"), ("Forest", "d"), ("Settled", "c")])
def test_an_armys_pace_is_its_peoples(land, life, reached):
    land.realm("mongols", way_of_life=life).mongol("jebe", "onon", 1000)
    after = land.play("jebe: march to g")
    assert (after["jebe"].cell, condition(after, "jebe")) == (reached, "Ready")


@rule("M-MOVE-1")
def test_someone_with_no_army_is_faster(land):
    assert land.play("khan: march to g")["khan"].cell == "f"


@rule("M-MOVE-1", "M-MOVE-2")
@pytest.mark.parametrize("terrain", ["Desert", "Mountain", "Forest", "Paddy"])
def test_hard_country_takes_two_steps(land, terrain):
    land.cell("b", terrain=terrain).mongol("jebe", "onon", 1000)
    assert land.play("jebe: march to g")["jebe"].cell == "d"


@rule("M-MOVE-1")
def test_the_slowest_army_still_gains_one_cell(land):
    land.tune("steps", mountain=9).cell("a", terrain="Mountain").mongol("jebe", "onon", 1000)
    assert land.play("jebe: march to c")["jebe"].cell == "a"


@rule("C-TURN")
def test_a_long_march_stands_until_it_is_done(land):
    start = land.mongol("jebe", "onon", 1000).start
    assert start.preview("jebe: march to g").seasons == 2
    after = start.play("jebe: march to g").play()
    assert after["jebe"].cell == "g" and not after.tasks


@rule("C-TURN")
def test_a_new_field_order_replaces_a_standing_one_and_a_court_order_does_not(land):
    on_the_way = land.mongol("jebe", "onon", 1000).play("jebe: march to g")
    assert on_the_way.play("jebe: rest").play()["jebe"].cell == "e"
    assert on_the_way.play("jebe: give a feast")["jebe"].cell == "g"


@rule("C-TURN")
def test_an_order_that_has_become_impossible_lapses_with_a_reason(land):
    land.sure_to_fall().tune("treaty", peace=100, winning=0).tune("terms", at_most=100)
    after = land.play("jebe: storm town", "khan: sue for peace with jin")
    assert "no war" in after.event("order_lapsed").facts["reason"]
    assert after["town"].allegiance == "jin"


@rule("C-TURN")
def test_an_order_that_was_carried_out_does_not_lapse(land):
    land.tune("cost", trade=10).tune("civil", trade=0).cell("a", corridor="Silk Road")
    land.mongol("envoy", "a", station="Envoy", treasury=10)
    assert not land.play("envoy: trade on the caravan road").told("order_lapsed")


@rule("C-TURN")
@pytest.mark.parametrize(("kuchlug", "field"), [(900, "c"), (1100, "b")])
def test_hostile_armies_that_swap_cells_meet(land, kuchlug, field):
    land.mongol("jebe", "b", 1000).naiman("kuchlug", "c", kuchlug)
    after = land.play("jebe: march to c", "kuchlug: march to b")
    assert after.battle["cell"].id == field
    caught = after.event("intercepted").facts
    assert (caught["person"].id, caught["cell"].id) == (
        "kuchlug" if field == "c" else "jebe",
        field,
    )


@rule("C-TURN", "M-WAR")
def test_armies_at_peace_pass_each_other(land):
    land.unbind("war", "mongols", "naimans").mongol("jebe", "b", 1000).naiman("kuchlug", "c", 900)
    after = land.play("jebe: march to c", "kuchlug: march to b")
    assert (after.battle, after["jebe"].cell, after["kuchlug"].cell) == (None, "c", "b")


@rule("C-TURN")
def test_an_enemy_on_the_road_halts_an_army_but_not_a_traveller(land):
    land.mongol("jebe", "onon", 1000).naiman("kuchlug", "b", 1000)
    after = land.play("jebe: march to d", "khan: march to d")
    assert (after["jebe"].cell, after["khan"].cell) == ("b", "d")
    assert after.event("intercepted").facts["enemy"].id == "kuchlug"


@pytest.fixture
def frontier(land):
    land.cell("town", landmark="Fortress")
    return land.mongol("jebe", "g", 10_000)


@rule("M-GEO")
def test_a_foreign_pass_bars_armies_only(frontier):
    assert "Fortresses bar" in frontier.refusal("jebe: march to fields")
    assert frontier.refusal("khan: march to fields") is None


@rule("M-GEO")
def test_an_army_in_a_pass_can_only_go_back(frontier):
    inside = frontier.play("jebe: march to town")
    assert inside.refusal("jebe: march to fields")
    assert inside.play("jebe: march to f")["jebe"].cell == "f"


@rule("M-GEO")
def test_a_pass_can_be_outflanked(frontier):
    frontier.road("mongols", "g goat track fields")
    route = frontier.play("jebe: march to fields").event("marches").facts["route"]
    assert route == "g|goat|track|fields"


@rule("M-GEO")
@pytest.mark.parametrize("order", ["storm town", "buy the gate of town"])
def test_a_pass_can_be_taken_or_bought(frontier, order):
    frontier.cell("town", last_asked=0).tune("storm_walled", none=100)
    frontier.tune("betrayal", base=100, walls=0, at_most=100)
    assert frontier.play(f"jebe: {order}").play("jebe: march to hills")["jebe"].cell == "hills"


@rule("M-GEO", "M-WAR")
def test_a_pass_is_shut_in_peace_and_open_to_an_ally(frontier):
    assert frontier.unbind("war", "mongols", "jin").refusal("jebe: march to fields")
    assert frontier.bond("alliance", "mongols", "jin").refusal("jebe: march to fields") is None


@rule("M-GEO")
def test_a_city_does_not_bar_the_road(land):
    assert land.mongol("jebe", "g", 1000).play("jebe: march to hills")["jebe"].cell == "hills"


@rule("M-GEO")
def test_a_corridor_speeds_envoys_alone(land):
    land.cell("a b c d", corridor="Silk Road").mongol("envoy", "onon", station="Envoy")
    after = land.play("envoy: march to capital", "khan: march to capital")
    assert (after["envoy"].cell, after["khan"].cell) == ("town", "f")


@rule("M-GEO")
def test_a_corridor_carries_tax(land):
    def revenue():
        taxes = land.play().told("tax")
        return next(tax.facts["revenue"] for tax in taxes if tax.facts["realm"].id == "jin")

    land.on_turn(WINTER).tune("tax", corridor=3)
    assert revenue() == 20
    land.cell("town", corridor="Silk Road")
    assert revenue() == 23


@rule("C-TURN")
def test_armies_that_are_not_swapping_are_not_held_back(land):
    land.mongol("jebe", "b", 900).naiman("kuchlug", "c", 1000)
    after = land.play("jebe: march to c", "kuchlug: march to d")
    assert (after.battle, after["jebe"].cell, after["kuchlug"].cell) == (None, "c", "d")
    after = land.play("jebe: march to a", "kuchlug: march to b")
    assert (after.battle, after["jebe"].cell, after["kuchlug"].cell) == (None, "a", "b")


@rule("C-TURN")
def test_a_slow_army_is_caught_before_it_leaves(land):
    land.mongol("jebe", "b", 1000).jin("hushahu", "c", 1000)
    assert land.play("jebe: march to c", "hushahu: march to e").battle["cell"].id == "c"


@rule("M-GEO")
def test_a_ruined_pass_bars_nobody_and_a_tributary_one_all_but_the_mongols(frontier):
    frontier.naiman("kuchlug", "f", 100).cell("town", submission="Tributary")
    assert frontier.refusal("jebe: march to fields") is None
    assert frontier.refusal("kuchlug: march to fields")
    frontier.cell("town", submission="Devastated")
    assert frontier.refusal("kuchlug: march to fields") is None
