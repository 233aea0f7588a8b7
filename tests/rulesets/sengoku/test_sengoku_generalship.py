"""Each way in which a computer's army might starve or pace, set up on the made-up board."""

from teaching.engine.order_text import write_order
from teaching.rulesets.common.trails import tried_in_vain
from teaching.rulesets.sengoku.doctrine import historical
from teaching.rulesets.sengoku.doctrine.pacing import would_pace
from teaching.rulesets.sengoku.doctrine.supply import outlook, will_have_food
from teaching.rulesets.sengoku.roads import routes
from tests.rulesets.sengoku.japan import at_war, japan
from tests.rulesets.sketch import AUTUMN, WINTER, rule

pytestmark = rule("S-DOCTRINE")


def advice(view):
    return [write_order(view, order).partition(",")[0] for order, _ in historical(view, "oda")]


def far_from_home(cell):
    """Beyond Tanba lie two more Miyoshi provinces, and then an ally's."""
    land = japan().on_turn(AUTUMN).realm("mori", ruler="motonari", capital="aki")
    land.road("miyoshi", "tanba harima bizen").road("mori", "bizen aki")
    land.person("motonari", "mori", "aki", station="Daimyo").bond(
        "alliance", "oda", "mori", until=99
    )
    return land.person("nobunaga", cell=cell)


def test_a_hungry_army_makes_for_the_nearest_food_and_not_for_home():
    assert "Nobunaga: march to Bizen" in advice(far_from_home("harima").start)


def test_a_fed_army_does_not_take_a_hungry_road_home():
    assert not any("march" in text for text in advice(far_from_home("bizen").start))
    assert "Nobunaga: march to Owari" in advice(far_from_home("mino").start)


def test_a_march_home_is_given_up_once_the_road_has_no_food():
    land = far_from_home("bizen")
    land.add("task", "nobunaga", verb="March", author="doctrine", stats={"target": "owari"})
    assert "Nobunaga: hold" in advice(land.start)


def test_it_prefers_food_from_a_province_that_is_not_about_to_fall():
    land = far_from_home("omi").road("mori", "yamashiro iga")
    assert "Nobunaga: march to Mino" in advice(land.start)
    land.person("dosan", cell="owari", men=100).add(
        "siege", "owari", besieger="dosan", since=0, clan="saito"
    )
    assert "Nobunaga: march to Yamashiro" in advice(land.start)


def test_it_prefers_food_from_a_province_that_is_not_about_to_rebel():
    land = far_from_home("omi").road("mori", "yamashiro iga").cell("owari", loyalty="Wavering")
    assert "Nobunaga: march to Yamashiro" in advice(land.start)


def test_a_truce_does_not_turn_a_hungry_army_onto_another_road():
    def halt(truce):
        land = far_from_home("tanba").cell("harima", terrain="Mountain")
        land.road("saito", "tanba tango bizen")
        orders = [o for o in advice(land.bond("war", "oda", "saito").start) if "march" in o]
        land = land.unbind("war", "oda", "saito") if truce else land
        return land.play(*orders)["nobunaga"].cell

    assert halt(truce=True) == halt(truce=False) == "harima"


def test_it_prefers_food_that_it_has_not_just_come_back_from():
    land = far_from_home("omi").road("mori", "yamashiro iga")
    land.person("nobunaga", set_out_from="mino", out_and_back=0)
    assert "Nobunaga: march to Yamashiro" in advice(land.start)


def test_a_hungry_army_does_not_stay_to_fight():
    land = (
        far_from_home("harima").bond("war", "oda", "saito").person("dosan", cell="harima", men=100)
    )
    assert "Nobunaga: march to Bizen" in advice(land.start)


def test_cut_off_besiegers_stay_only_for_a_castle_that_nothing_can_save():
    land = at_war().on_turn(AUTUMN).person("nobunaga", cell="omi").person("dosan", cell="mino")
    land.road("miyoshi", "omi iga").road("oda", "iga ise")
    land.add("siege", "omi", besieger="nobunaga", since=0, clan="oda", falls=AUTUMN)
    assert "Nobunaga: march to Iga" not in advice(land.start)
    assert "Nobunaga: march to Iga" in advice(land.person("dosan", men=3000).start)


def test_with_no_food_in_a_seasons_march_besiegers_storm_if_they_should_win():
    land = far_from_home("tanba").bond("war", "oda", "miyoshi")
    land.add("siege", "tanba", besieger="nobunaga", since=0, clan="oda", falls=99)
    land.road("saito", "tanba tango inaba-coast").road("mori", "inaba-coast hoki")
    storm = "Nobunaga: storm the castle"
    assert storm not in advice(land.start)
    assert storm in advice(land.cell("tanba", garrison=600).start)
    assert storm in advice(land.person("nagayoshi", men=100).start)
    assert storm not in advice(land.person("nagayoshi", men=12_000).start)


def test_besiegers_storm_too_if_an_enemy_bars_the_road_to_food():
    land = far_from_home("harima").bond("war", "oda", "miyoshi").cell("harima", garrison=600)
    land.cell("bizen", allegiance="saito").bond("war", "oda", "saito")
    land.add("siege", "harima", besieger="nobunaga", since=0, clan="oda", falls=99)
    land.person("nobunaga", came_from="bizen")
    assert "Nobunaga: march to Bizen" in advice(land.start)
    land.person("dosan", cell="bizen", men=30_000)
    assert "Nobunaga: storm the castle" in advice(land.start)


def test_besiegers_leave_before_their_supplies_fall_if_other_food_is_two_seasons_off():
    def leaves(falls, holder_of_bizen, aki="Dutiful"):
        land = far_from_home("tanba").bond("war", "oda", "miyoshi").bond("war", "oda", "saito")
        land.add("siege", "tanba", besieger="nobunaga", since=0, clan="oda", falls=99)
        land.cell("tanba", garrison=5000).cell("yamashiro", allegiance="oda")
        land.person("dosan", cell="yamashiro", men=30_000)
        land.add("siege", "yamashiro", besieger="dosan", since=0, clan="saito", falls=falls)
        land.cell("harima", allegiance="locals").cell("bizen", allegiance=holder_of_bizen)
        land.cell("aki", loyalty=aki)
        return "Nobunaga: march to Harima" in advice(land.start)

    assert leaves(AUTUMN, "locals")
    assert not leaves(AUTUMN + 1, "locals") and not leaves(AUTUMN, "mori")
    assert not leaves(AUTUMN, "locals", aki="Rebellious")


def test_no_petition_to_kyoto_bars_a_hungry_armys_only_road():
    land = (
        far_from_home("yamashiro").bond("war", "oda", "miyoshi").cell("tanba", allegiance="miyoshi")
    )
    land.bond("war", "oda", "saito", since=-40).cell("mino", allegiance="oda")
    land.tune("doctrine", arbitration=100).person("dosan", cell="owari", men=50_000)
    land.add("siege", "owari", besieger="dosan", since=0, clan="saito", falls=99)
    land.person("nobunaga", treasury=90)
    orders = advice(land.start)
    assert "Nobunaga: march to Omi" in orders
    assert not any("arbitration" in text for text in orders)
    assert any("arbitration" in text for text in advice(land.person("nobunaga", cell="ise").start))


def between_two_roads():
    """From Harima, food is one season off in Bizen, and two in Yamashiro."""
    land = far_from_home("harima").bond("war", "oda", "saito").cell("omi", allegiance="oda")
    land.realm("saito", capital="mino")
    return land.person("dosan", cell="bizen", men=30_000)


def test_it_takes_the_longer_road_if_it_would_be_thrown_back_from_the_shorter():
    land = between_two_roads().person("inaba", cell="aki", men=100)
    assert "Nobunaga: march to Tanba" in advice(land.start)
    assert "Nobunaga: march to Bizen" in advice(land.person("dosan", men=500).start)


def test_it_slips_past_a_stronger_enemy_to_food_beyond():
    start = between_two_roads().start
    orders = [write_order(start, order) for order, _ in historical(start, "oda")]
    assert start.play(*orders)["nobunaga"].cell == "aki"


def test_a_lord_opens_no_war_on_the_land_that_a_hungry_column_must_cross():
    land = keen().unbind("war", "oda", "saito").person("nobunaga", cell="owari")
    assert "Nobunaga: invade Mino" in advice(land.start)
    orders = advice(land.person("shibata", cell="omi", men=500).start)
    assert "Shibata: march to Mino" in orders and "Nobunaga: invade Mino" not in orders


def test_besiegers_wait_for_a_castle_that_will_fall_before_they_could_reach_food():
    def waits(falls):
        land = far_from_home("tanba").bond("war", "oda", "miyoshi").cell("tanba", garrison=5000)
        land.cell("harima", allegiance="locals").cell("bizen", allegiance="locals")
        land.add("siege", "tanba", besieger="nobunaga", since=0, clan="oda", falls=falls)
        return "Nobunaga: hold" in advice(land.person("nagayoshi", men=100).start)

    assert waits(AUTUMN) and not waits(AUTUMN + 2)


def test_an_army_with_nothing_to_do_leaves_before_its_supplies_fall():
    def leaves(falls):
        land = (
            far_from_home("bizen").road("miyoshi", "bizen mimasaka").road("mori", "mimasaka hoki")
        )
        land.bond("war", "mori", "saito").person("dosan", cell="aki", men=5000)
        land.add("siege", "aki", besieger="dosan", since=0, clan="saito", falls=falls)
        return "Nobunaga: march to Mimasaka" in advice(land.start)

    assert leaves(AUTUMN) and not leaves(AUTUMN + 1)


def test_with_food_years_away_it_takes_the_nearest_weak_castle():
    land = far_from_home("tanba").unbind("alliance", "oda", "mori").bond("war", "oda", "mori")
    land.road("mori", "tanba tango").cell("tango", garrison=500)
    assert "Nobunaga: march to Yamashiro" in advice(land.start)
    assert "Nobunaga: invade Tango" in advice(land.tune("castle", turns=1).start)


def test_a_broken_army_sets_out_even_if_it_may_not_yet_enter_the_last_province():
    land = far_from_home("tanba").unbind("alliance", "oda", "mori").bond("war", "oda", "saito")
    land.person("nobunaga", morale="Broken").cell("omi", allegiance="miyoshi")
    assert "Broken" in land.realm("saito", capital="mino").refusal("nobunaga: march to mino")
    assert "Nobunaga: march to Yamashiro" in advice(land.start)


def test_a_rebellious_general_is_fed_beside_a_province_and_not_in_it():
    land = (
        japan().on_turn(AUTUMN).road("", "bay strait", terrain="Sea").road("locals", "strait oki")
    )
    land.tune("steps", sea=1).tune("pace", army=9).person("nobunaga", fleet=True)
    land.person("shibata", cell="strait", men=500)
    assert "Shibata: march to Owari" in advice(land.start)
    assert "Shibata: march to Bay" in advice(land.person("shibata", loyalty="Rebellious").start)


def test_a_beaten_army_falls_back_to_ground_that_is_in_supply():
    land = far_from_home("harima").bond("war", "oda", "saito")
    land.person("nobunaga", came_from="tanba", morale="Broken")
    after = land.person("dosan", cell="harima", men=30_000).play("dosan: give battle")
    assert after["nobunaga"].cell == "bizen"


def test_an_army_that_is_caught_before_it_leaves_is_told_by_whom():
    land = at_war().person("dosan", cell="mino", men=30_000)
    after = land.play("nobunaga: march to mino", "dosan: march to owari")
    stopped = {e.facts["person"].id: e.facts["enemy"].id for e in after.told("intercepted")}
    assert stopped == {"nobunaga": "dosan", "dosan": "nobunaga"}


def keen():
    """The Oda mean to invade Mino. From Shima, a season's march there ends in Owari."""
    land = at_war().road("oda", "ise shima").tune("pace", army=4).tune("army", men_a_yield=50)
    land.tune("doctrine", misjudgement=0, appetite=100, whim=0)
    return land.person("nobunaga", cell="shima", treasury=90)


def test_an_army_does_not_set_out_again_for_where_it_has_just_turned_back():
    assert "Nobunaga: invade Mino" in advice(keen().start.wait(2))
    back = keen().play("nobunaga: march to owari").play("nobunaga: march to shima")
    assert "Nobunaga: invade Mino" not in advice(back)
    long_ago = keen().person("nobunaga", set_out_from="owari", out_and_back=0).on_turn(8)
    assert "Nobunaga: invade Mino" in advice(long_ago.start)


def test_nor_does_it_drag_along_a_column_that_has():
    land = keen().person("shibata", cell="shima", men=500, set_out_from="owari", out_and_back=0)
    assert not any("invade" in text for text in advice(land.start))


def test_a_siege_is_a_new_reason_to_go_back():
    land = keen().person("nobunaga", set_out_from="owari", out_and_back=0)
    land.person("dosan", cell="owari", men=3000)
    land.add("siege", "owari", besieger="dosan", since=0, clan="saito", falls=3)
    assert "Nobunaga: march to Owari" in advice(land.start)


def test_nor_does_it_begin_a_long_march_that_events_might_turn_that_way():
    land = japan().road("oda", "owari iga omi").road("miyoshi", "owari wakasa omi")
    assert not would_pace(land.start, land.start["nobunaga"], "tanba")
    view = land.person("nobunaga", set_out_from="wakasa", out_and_back=0).start
    assert "wakasa" not in routes(view, view["nobunaga"]).to("tanba")
    assert would_pace(view, view["nobunaga"], "tanba")


def test_a_column_that_has_just_been_called_up_is_not_sent_home_for_the_winter():
    land = japan().on_turn(WINTER).tune("doctrine", aspiring=0).person("nobunaga", cell="ise")
    assert "Nobunaga: march to Owari" in advice(land.start)
    land.person("nobunaga", set_out_from="owari", set_out_on=0)
    assert "Nobunaga: march to Owari" not in advice(land.start)


def long_idle():
    """Shibata has stood for years beside weak Shima. Nobunaga, who has not, covets Mino."""
    land = keen().on_turn(8).unbind("war", "oda", "saito").road("locals", "ise shima-coast")
    land.cell("shima-coast", garrison=100, tax=1).person("shibata", men=3000, last_marched=0)
    return land.person("nobunaga", cell="owari", last_marched=7)


def test_the_seasons_one_war_goes_to_the_army_that_has_long_stood_beside_an_open_prize():
    assert "Shibata: march to Shima-Coast" in advice(long_idle().start)
    assert "Nobunaga: invade Mino" in advice(long_idle().person("shibata", last_marched=7).start)


def test_of_two_such_armies_it_goes_to_the_one_that_has_stood_longer():
    land = long_idle().road("miyoshi", "owari shore", garrison=100)
    assert "Shibata: march to Shima-Coast" in advice(land.person("nobunaga", last_marched=1).start)
    land.person("nobunaga", last_marched=0).person("shibata", last_marched=1)
    assert "Shibata: march to Shima-Coast" not in advice(land.start)


def test_in_autumn_a_war_is_opened_for_such_a_prize_and_for_nothing_else():
    land = long_idle().on_turn(8 + AUTUMN)
    assert "Shibata: march to Shima-Coast" in advice(land.start)
    orders = advice(land.person("shibata", last_marched=7).start)
    assert not any("march" in text or "invade" in text for text in orders)


def test_a_restless_province_does_not_keep_it_from_that_prize():
    assert "Shibata: march to Shima-Coast" in advice(long_idle().cell("ise", slipped=8).start)


def test_an_heir_remembers_his_own_marches_when_he_inherits_a_larger_army():
    land = japan().realm("oda", heir="shibata").person("nobunaga", health="Dead")
    after = land.person("shibata", cell="owari", men=500, set_out_from="ise", out_and_back=0).play()
    assert after.men("shibata") > 500 and tried_in_vain(after, after["shibata"]) == "ise"


def test_a_lord_offers_no_alliance_to_the_clan_that_he_is_about_to_invade():
    land = keen().unbind("war", "oda", "saito").tune("doctrine", whim=100)
    land.bond("war", "oda", "miyoshi").bond("war", "saito", "miyoshi")
    orders = advice(land.person("nobunaga", cell="owari").start)
    assert "Nobunaga: invade Mino" in orders and not any("alliance" in text for text in orders)
    assert any("alliance" in text for text in advice(land.person("dosan", men=30_000).start))


def test_a_castle_that_comrades_are_about_to_storm_counts_as_food():
    def fed(garrison):
        land = far_from_home("tanba").bond("war", "oda", "miyoshi").cell("tanba", garrison=garrison)
        land.cell("harima", allegiance="locals").cell("bizen", allegiance="locals")
        land.add("siege", "tanba", besieger="nobunaga", since=0, clan="oda", falls=99)
        view = land.person("shibata", cell="harima", men=500).person("nagayoshi", men=100).start
        return will_have_food(view, view["shibata"], "harima")

    assert fed(100) and not fed(5000)


def test_hungry_columns_that_are_bound_for_one_halt_count_on_each_other():
    land = between_two_roads().person("inaba", cell="aki", men=100).person("dosan", men=3000)
    view = land.person("shibata", cell="harima", men=500).person("nobunaga", men=9000).start
    alone = outlook(view, view["shibata"], "bizen", [])
    together = outlook(view, view["shibata"], "bizen", [view["nobunaga"]])
    assert alone.hungry > 0 == together.hungry
    assert "Shibata: march to Bizen" in advice(view)


def test_an_army_long_idle_joins_an_attack_next_door_that_another_has_taken_on():
    land = long_idle().bond("war", "oda", "locals").road("oda", "shima-coast kii")
    orders = advice(land.person("niwa", "oda", "kii", men=3000, last_marched=0).start)
    assert {"Shibata: invade Shima-Coast", "Niwa: invade Shima-Coast"} <= set(orders)


def test_an_army_long_idle_is_not_kept_waiting_for_a_blessing():
    land = long_idle().cell("shima-coast", allegiance="miyoshi").tune("doctrine", reverence=100)
    assert "Shibata: march to Shima-Coast" in advice(land.start)
    eager = land.person("shibata", last_marched=7).start
    assert "Nobunaga: seek Kyoto's blessing" in advice(eager)
