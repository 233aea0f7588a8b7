"""Each way in which a computer's army might starve, pace or idle, set up on the made-up board."""

import pytest

from teaching.engine.order_text import write_order
from teaching.rulesets.mongol.doctrine import HISTORICAL, historical
from teaching.rulesets.mongol.doctrine.council import Council
from teaching.rulesets.mongol.doctrine.forage import has_grass_for_a_levy
from teaching.rulesets.mongol.doctrine.judgement import would_pace
from teaching.rulesets.mongol.orders.marching import March
from teaching.rulesets.mongol.orders.parley import OfferTerms
from tests.rulesets.mongol.steppe import HOUSE, Steppe
from tests.rulesets.sketch import WINTER, rule

pytestmark = rule("M-DOCTRINE")


def steppe():
    return Steppe().tune("doctrine", misjudgement=0).unbind("war", "mongols", "naimans")


def jin_farmland():
    return steppe().cell("town fields vale capital", terrain="Sown")


def advice(view, realm):
    return [write_order(view, order) for order, _ in historical(view, realm)]


def after_advice(land, realm):
    return land.start.play(*advice(land.start, realm))


def is_advised(view, realm, words):
    return any(words in text for text in advice(view, realm))


def test_a_realm_at_peace_moves_an_army_that_has_outgrown_its_pasture():
    land = jin_farmland().unbind("war", "mongols", "jin").cell("hills", terrain="Mountain")
    land.jin("hushahu", "hills", HOUSE.grazing.mountain + 1000, mounted=100)
    assert land.play().told("overstocked")
    assert not after_advice(land, "jin").told("overstocked")


def test_a_general_leaves_the_grass_at_the_capital_to_the_court():
    land = jin_farmland().jin("emperor", "capital", 20_000, mounted=100, treasury=0)
    land.jin("hushahu", "capital", 25_000, mounted=100, treasury=0).jin("gang", "town", 1000)
    after = after_advice(land.tune("doctrine", ambition_a_seat=0), "jin")
    assert not after.told("overstocked")
    assert after["emperor"].cell == "capital" != after["hushahu"].cell


def test_nobody_is_posted_to_a_wall_whose_grass_is_taken():
    def is_posted(herd):
        land = jin_farmland().jin("emperor", "town", herd, mounted=100).jin("gang", "capital", 1000)
        land.jin("hushahu", "fields", 40_000, mounted=50).tune("doctrine", ambition_a_seat=0)
        return is_advised(land.start, "jin", "Hushahu: march to Town")

    assert is_posted(10_000) and not is_posted(25_000)


def test_a_herd_with_no_friendly_grass_takes_anyones():
    land = steppe().unbind("war", "mongols", "jin").on_turn(WINTER)
    land.cell("town fields hills vale capital", terrain="Mountain")
    land.jin("hushahu", "fields", HOUSE.grazing.mountain + 1000, mounted=100)
    assert after_advice(land, "jin")["hushahu"].cell == "g"


@pytest.mark.parametrize(("terrain", "verb"), [("Steppe", "offer terms"), ("Desert", "march")])
def test_an_army_leaves_bare_ground_under_an_order_that_a_peace_cannot_cancel(terrain, verb):
    land = steppe().mongol("jebe", "a", 15_000).cell("a", terrain=terrain)
    assert is_advised(land.start, "mongols", f"Jebe: {verb} to ")


def hungry_beside_the_town():
    return steppe().mongol("jebe", "g", 15_000).cell("g", terrain="Desert")


def test_with_no_peace_in_sight_a_hungry_army_goes_straight_against_a_near_place():
    land = hungry_beside_the_town().tune("terms", at_most=0)
    assert is_advised(land.start, "mongols", "Jebe: offer terms")


def test_terms_that_the_khan_sends_do_not_strand_a_hungry_army():
    land = hungry_beside_the_town().sure_to_accept().tune("realm_terms", base=100)
    after = after_advice(land, "mongols")
    assert after.told("realm_submits") and not after.told("overstocked")


def test_nor_does_a_beaten_enemy_who_submits():
    land = hungry_beside_the_town().tune("terms", at_most=0).tune("doctrine", submit_at=0)
    after = land.start.play(*advice(land.start, "mongols"), *advice(land.start, "jin"))
    assert after.told("realm_submits") and not after.told("overstocked")


@pytest.mark.parametrize(("turn", "verb"), [(0, "storm"), (4, "march to"), (5, "storm")])
def test_nor_does_a_war_between_other_realms_that_is_old_enough_to_end(turn, verb):
    land = steppe().unbind("war", "mongols", "jin").bond("war", "jin", "naimans").on_turn(turn)
    land.cell("g", allegiance="naimans").cell("town", terrain="Desert")
    land.realm("jin", ambition=100).cell("g", landmark="City")
    land.jin("hushahu", "town", 15_000, mounted=100)
    assert is_advised(land.start, "jin", f"Hushahu: {verb} G")


@pytest.mark.parametrize(("terrain", "rides"), [("Steppe", True), ("Desert", False)])
def test_a_hungry_army_is_sent_on_no_errand_that_its_camp_might_cancel(terrain, rides):
    land = hungry_beside_the_town().cell("g", terrain=terrain)
    land.cell("f", landmark="City", submission="Subject", expertise="Field engines")
    assert is_advised(land.start, "mongols", "Jebe: gather") == rides
    after = after_advice(land.mongol("muqali", "g", siegecraft="Field engines"), "mongols")
    assert after.told("assigns") and not after.told("overstocked")


@pytest.mark.parametrize(("room", "levies"), [(HOUSE.muster.levy, True), (0, False)])
def test_no_levy_is_raised_that_the_ground_could_not_feed(room, levies):
    land = jin_farmland().tune("muster", levy_limit=200).tune("doctrine", rich=1000)
    land.jin("emperor", "capital", 10_000, mounted=100).tune("grazing", sown=10_000 + room)
    land.jin("hushahu", "town", 1000).jin("gang", "fields", 1000)
    assert is_advised(land.start, "jin", "Emperor: raise a levy") == levies


@pytest.mark.parametrize(("seasons", "splits"), [(0, True), (HOUSE.herd.seasons, False)])
def test_no_column_is_split_off_to_stand_on_spent_farmland(seasons, splits):
    land = steppe().cell("c", terrain="Sown").mongol("jebe", "c", 30_000, seasons_on_sown=seasons)
    assert is_advised(land.start, "mongols", "Jebe: split off") == splits


@pytest.mark.parametrize(("comrades", "splits"), [(1000, True), (HOUSE.grazing.steppe // 2, False)])
def test_no_column_is_split_off_onto_grass_that_a_comrade_needs(comrades, splits):
    land = steppe().mongol("jebe", "c", HOUSE.grazing.steppe + 2000).mongol("muqali", "c", comrades)
    assert is_advised(land.start, "mongols", "Jebe: split off") == splits


@pytest.mark.parametrize(("order", "levies"), [(March, True), (OfferTerms, False)])
def test_a_levy_on_bare_ground_needs_an_order_to_leave_that_no_peace_can_cancel(order, levies):
    view = steppe().mongol("jebe", "g", HOUSE.grazing.steppe).start
    council = Council(HISTORICAL, view, "mongols")
    council.allow_for(view["jebe"], order("jebe", "capital"))
    assert has_grass_for_a_levy(council, view["jebe"]) == levies


def there_and_back(land):
    """From b, a season's march towards the town ends at g."""
    return land.mongol("jebe", "b", 10_000).play("jebe: march to g").play("jebe: march to b")


def test_an_army_does_not_set_out_again_for_where_it_has_just_turned_back():
    back = there_and_back(steppe())
    assert back.play(*advice(back, "mongols"))["jebe"].cell != "g"
    later = back.wait(6)
    assert later.play(*advice(later, "mongols"))["jebe"].cell == "g"


def test_a_march_that_ended_in_battle_may_be_made_again():
    back = there_and_back(steppe().jin("hushahu", "g", 100))
    assert is_advised(back, "mongols", "Jebe: offer terms")


def test_a_standing_order_that_would_pace_is_called_off():
    land = steppe().mongol("jebe", "b", 10_000, set_out_from="g", out_and_back=0)
    land.add("task", "jebe", verb="March", author="doctrine", stats={"target": "fields"})
    assert land.play()["jebe"].cell == "g"
    assert after_advice(land, "mongols")["jebe"].cell == "b"


def test_once_a_year_an_idle_army_takes_an_open_place_that_its_ruler_did_not_covet():
    land = jin_farmland().jin("hushahu", "town", 10_000, set_out_on=3)
    attacks = [is_advised(land.on_turn(t).start, "jin", "Hushahu: storm G") for t in range(8)]
    assert attacks == [False, False, False, True] * 2


@pytest.mark.parametrize(("last_march", "attacks"), [(3, True), (4, False)])
def test_after_more_than_a_year_it_does_so_even_from_under_cover(last_march, attacks):
    land = jin_farmland().jin("hushahu", "town", 10_000, set_out_on=last_march).on_turn(8)
    land.mongol("jebe", "hills", 40_000)
    assert is_advised(land.start, "jin", "Hushahu: storm G") == attacks
    assert is_advised(land.start, "jin", "Hushahu: rest") != attacks


@pytest.mark.parametrize(("station", "posted"), [("Commander", True), ("Khatun", False)])
def test_only_one_who_may_attack_is_posted_to_the_frontier(station, posted):
    land = jin_farmland().jin("terken", "fields", 5000, station=station)
    assert is_advised(land.cell("g", garrison=9000).start, "jin", "Terken: march to Town") == posted


@pytest.mark.parametrize(("turn", "cell"), [(4, "town"), (5, "fields")])
def test_a_khatun_does_not_keep_an_army_at_the_enemys_door(turn, cell):
    land = jin_farmland().jin("terken", "town", 5000, station="Khatun").on_turn(turn)
    assert after_advice(land, "jin")["terken"].cell == cell


def test_the_khans_own_peace_does_not_strand_an_army_at_the_gates():
    land = steppe().before_the_town(15_000).cell("town", terrain="Desert", garrison=100)
    assert is_advised(land.tune("terms", at_most=0).start, "mongols", "Jebe: blockade Town")
    after = after_advice(land.sure_to_accept().tune("realm_terms", base=100), "mongols")
    assert after.told("realm_submits") and not after.told("overstocked")


@pytest.mark.parametrize(("unity", "paces"), [("Firm", False), ("Fraying", True)])
def test_an_army_that_may_be_turned_for_home_does_not_undo_its_homeward_march(unity, paces):
    land = steppe().tune("unity", distant=2).world(khanate_unity=unity, homeland="onon").on_turn(1)
    view = land.mongol("jebe", "d", 10_000, set_out_from="g", set_out_on=0).start
    assert would_pace(view, view["jebe"], "g") == paces


def test_an_army_goes_back_to_a_place_only_to_attack_it():
    def orders(out_and_back):
        land = steppe().unbind("war", "mongols", "jin").bond("war", "jin", "naimans").on_turn(4)
        land.cell("g", allegiance="naimans", landmark="City").cell("town", terrain="Desert")
        land.realm("jin", ambition=100).jin("hushahu", "town", 15_000, mounted=100)
        return land.person("hushahu", set_out_from="g", out_and_back=out_and_back).start

    assert is_advised(orders(-100), "jin", "Hushahu: march to G")
    assert not is_advised(orders(2), "jin", "Hushahu: march to G")


def test_a_road_just_tried_in_vain_is_better_than_hunger():
    land = jin_farmland().unbind("war", "mongols", "jin").cell("capital", terrain="Desert")
    land.cell("hills", terrain="Mountain").tune("pace", settled=1)
    land.jin("hushahu", "capital", 15_000, mounted=100, set_out_from="vale", out_and_back=0)
    assert after_advice(land, "jin")["hushahu"].cell == "vale"
