"""Loyalty: what raises it, what lowers it, and what the Rebellious do."""

import pytest

from tests.rulesets.mongol.steppe import HOUSE
from tests.rulesets.sketch import AUTUMN, WINTER, rule

FAVOURS = {
    "reward": "reward jebe",
    "promise": "promise a reward to jebe",
    "hostage": "take a hostage from jebe",
    "marriage": "arrange a match for the house of jebe",
    "justice": "hear the case of jebe",
}


@pytest.fixture
def court(land):
    land.mongol("jebe", "b", 5000).mongol("borte", "onon", station="Khatun")
    land.mongol("shigi", "onon", station="Judge").tune("column", smallest=2000)
    return land.tune("goodwill", **dict.fromkeys(FAVOURS, 100), at_most=100, too_soon=0)


def loyalty(position, person="jebe"):
    return position[person]["loyalty"]


@rule("M-OATH-1")
@pytest.mark.parametrize("favour", FAVOURS)
def test_each_favour_can_raise_loyalty_and_can_fail(court, favour):
    order = f"khan: {FAVOURS[favour]}"
    after = court.play(order)
    assert loyalty(after) == "Loyal"
    assert (after["khan"].treasury < 500) == (favour != "promise")
    unmoved = loyalty(court.tune("goodwill", **{favour: 0}).play(order))
    assert unmoved == ("Wavering" if favour == "justice" else "Dutiful")


@rule("M-OATH-1")
def test_a_second_favour_within_a_year_counts_for_less(court):
    rewarded = court.tune("goodwill", too_soon=30).play("khan: reward jebe")
    assert rewarded.wait(2).chance("khan: reward jebe") == 70
    assert rewarded.wait(3).chance("khan: reward jebe") == 100


@rule("M-OATH-1", "M-TAX")
def test_generosity_needs_silver_and_part_of_it_stays_with_the_receiver(court):
    court.tune("cost", reward=15).tune("income", gift_kept=50)
    assert "costs 15 silver" in court.person("khan", treasury=14).refusal("khan: reward jebe")
    after = court.person("khan", treasury=15).play("khan: reward jebe")
    assert (after["khan"].treasury, after["jebe"].treasury) == (0, 507)


@rule("M-OATH-1")
def test_a_victory_shared_with_ones_lord_can_raise_loyalty(court):
    court.tune("goodwill", campaign=100).naiman("kuchlug", "c", 100).person("khan", men=1000)
    assert loyalty(court.play("jebe: march to c")) == "Dutiful"
    assert (
        loyalty(court.person("khan", cell="b").play("jebe: march to c", "khan: march to c"))
        == "Loyal"
    )


@rule("C-LOYALTY")
def test_many_causes_move_loyalty_one_band_and_all_are_listed(court):
    after = court.play("khan: reward jebe", "borte: reward jebe", "shigi: fine jebe")
    event = after.event("loyalty_rises")
    assert loyalty(after) == "Loyal"
    assert [after.events[cause].key[:4] for cause in event.causes] == ["rewa", "rewa", "fine"]
    assert [factor.value for factor in event.factors] == [1, 1, -1]
    assert loyalty(court.play("khan: fine jebe", "shigi: fine jebe")) == "Wavering"


@rule("C-LOYALTY")
def test_three_reasons_are_told_as_a_series(court):
    after = court.play("khan: reward jebe", "borte: reward jebe", "shigi: reward jebe")
    reasons = after.event("loyalty_rises").facts["reasons"]
    assert (reasons.count(", "), reasons.count(" and ")) == (1, 1)


@rule("C-LOYALTY")
def test_causes_that_cancel_are_still_told(court):
    after = court.play("khan: reward jebe", "shigi: fine jebe")
    assert loyalty(after) == "Dutiful" and len(after.event("loyalty_holds").causes) == 2


@rule("C-LOYALTY")
def test_the_bands_and_their_ends(court):
    position = court.person("jebe", loyalty="Rebellious").play("khan: fine jebe")
    bands = [loyalty(position)]
    bands += [loyalty(position := position.play("khan: reward jebe")) for _ in range(5)]
    assert bands == ["Rebellious", "Wavering", "Dutiful", "Loyal", "Devoted", "Devoted"]


@rule("M-OATH-2")
@pytest.mark.parametrize(("chance", "paid"), [(100, 20), (0, 0)])
def test_a_fine_humiliates_paid_or_not(court, chance, paid):
    after = court.tune("civil", fine=chance, fine_silver=20).play("khan: fine jebe")
    assert (loyalty(after), after["khan"].treasury) == ("Wavering", 500 + paid)
    assert after["jebe"].treasury == 500 - paid


@rule("M-OATH-2", "M-PRESTIGE")
def test_a_promise_comes_due(court):
    court.tune("oath", promise_turns=3).tune("goodwill", promise=0, reward=0)
    last_chance = court.play("khan: promise a reward to jebe").wait(2)
    assert loyalty(last_chance) == "Dutiful"
    broken, kept = last_chance.play(), last_chance.play("khan: reward jebe").wait(4)
    assert (loyalty(broken), broken["khan"]["prestige"]) == ("Wavering", "Obscure")
    assert (loyalty(kept), kept["khan"]["prestige"]) == ("Dutiful", "Known")
    assert loyalty(broken.play()) == "Wavering", "it is broken once"
    assert loyalty(last_chance.play("borte: reward jebe")) == "Wavering"


@rule("M-OATH-2", "M-ABSORB-2", "M-UNITY-1")
@pytest.mark.parametrize(
    ("people", "keraits", "turn", "strained"),
    [
        ("Kerait", 1001, WINTER, True),
        ("Kerait", 1000, WINTER, False),
        ("Kerait", 1001, AUTUMN, False),
        ("Mongol", 1, WINTER, False),
    ],
)
def test_old_comrades_in_one_command_lower_loyalty(court, people, keraits, turn, strained):
    court.tune("oath", bloc_share=50, bloc_chance=100).on_turn(turn)
    after = court.person("jebe", people=people, men={"Kerait": keraits, "Mongol": 1000}).play()
    assert loyalty(after) == ("Wavering" if strained else "Dutiful")
    assert after.world["khanate_unity"] == ("Strained" if strained else "Firm")


@rule("M-OATH-2")
@pytest.mark.parametrize(
    ("band", "played", "ends_at"),
    [("Rebellious", False, "b"), ("Wavering", False, "c"), ("Rebellious", True, "c")],
)
def test_the_rebellious_may_disobey(court, band, played, ends_at):
    court.tune("oath", disobey=100).person("jebe", loyalty=band, played=played)
    assert court.play("jebe: march to c")["jebe"].cell == ends_at


@rule("M-OATH-2")
def test_nobody_disobeys_an_order_that_they_have_carried_out(court):
    court.tune("oath", disobey=100).cell("a", corridor="Silk Road")
    court.mongol("envoy", "a", station="Envoy", loyalty="Rebellious")
    after = court.play("envoy: trade on the caravan road")
    assert len(after.told("disobeys") + after.told("trade") + after.told("trade_fails")) == 1


@rule("M-OATH-2")
def test_the_rebellious_may_break_away_with_an_army(court):
    court.tune("oath", break_away=100).mongol("aide", "b", liege="jebe")
    assert court.person("jebe", loyalty="Wavering").play()["jebe"].allegiance == "mongols"
    assert court.person("jebe", loyalty="Rebellious", men=1999).play()["jebe"].liege == "khan"
    after = court.person("jebe", men=2000).play()
    realm = after["jebe"].allegiance
    assert after.at_war(realm, "mongols") and after["b"].allegiance == realm
    assert (after["aide"].liege, after.world["khanate_unity"]) == ("khan", "Strained")


@rule("M-OATH-2")
@pytest.mark.parametrize("bond", ["hostage", "marriage"])
def test_a_pledge_halves_the_chance_of_breaking_away(court, bond):
    court.tune("oath", break_away=100).person("jebe", loyalty="Rebellious")
    results = court.bond(bond, "jebe", "khan").outcomes(seeds=12)
    assert {e.rolls[0].chance for after in results for e in after.told("breaks_away")} == {50}


@rule("M-OATH-3")
@pytest.mark.parametrize(
    ("favoured", "before", "after"),
    [(4, "Loyal", "Dutiful"), (5, "Loyal", "Loyal"), (4, "Wavering", "Wavering")],
)
def test_years_without_a_favour_lower_loyalty(court, favoured, before, after):
    court.tune("oath", neglect_turns=12, neglect=100).on_turn(15).jin("hushahu", "vale")
    result = court.person("jebe", loyalty=before, last_favoured=favoured).play()
    assert (loyalty(result), loyalty(result, "hushahu")) == (after, "Dutiful")


@rule("M-CIVIL")
@pytest.mark.parametrize(
    ("station", "order"),
    [
        ("Shaman", "bless jebe"),
        ("Khatun", FAVOURS["marriage"]),
        ("Judge", FAVOURS["justice"]),
        ("Envoy", FAVOURS["reward"]),
        ("Scholar", "school the household of jebe"),
    ],
)
def test_loyalty_is_moved_with_no_warriors(court, station, order):
    court.tune("goodwill", blessing=100, schooling=100).mongol("civilian", "g", station=station)
    assert loyalty(court.play(f"civilian: {order}")) == "Loyal"


@rule("M-CIVIL")
@pytest.mark.parametrize("station", ["Shaman", "Khatun", "Judge", "Envoy"])
def test_submission_is_moved_with_no_warriors(land, station):
    land.sure_to_accept().mongol("civilian", "g", station=station).tune("realm_terms", reach=3)
    assert land.play("civilian: plead with town")["town"]["submission"] == "Tributary"
    assert land.chance("civilian: plead with capital") == 0
    assert land.cell("town fields", allegiance="mongols").chance("civilian: plead with capital")
    assert land.refusal("khan: plead with capital")


@rule("M-CIVIL")
@pytest.mark.parametrize(("chance", "shamed"), [(100, "jebe"), (0, "teb")])
def test_a_denunciation_costs_someone_prestige(court, chance, shamed):
    court.mongol("teb", "onon", station="Shaman").tune("civil", denounce=chance)
    after = court.play("teb: denounce jebe")
    assert [p.id for p in after.characters.values() if p["prestige"] == "Obscure"] == [shamed]
    assert loyalty(after) == "Wavering"


@rule("M-CIVIL")
def test_a_scholars_register_and_an_envoys_venture(land):
    land.jin("chucai", "fields", station="Scholar").tune("tax", registered=4).on_turn(WINTER)
    assert (
        land.play("chucai: register the households of town").told("tax")[2].facts["revenue"] == 24
    )
    land.on_turn(0).mongol("envoy", "a", station="Envoy").tune("civil", trade=100)
    assert land.refusal("envoy: trade on the caravan road")
    after = land.cell("a", corridor="Silk Road").play("envoy: trade on the caravan road")
    assert after["envoy"].treasury == 500 - HOUSE.cost.trade + HOUSE.civil.trade_return


@rule("M-OATH-3")
@pytest.mark.parametrize(("band", "unity"), [("Wavering", "Strained"), ("Dutiful", "Firm")])
def test_a_disaffected_prince_sows_discord(land, band, unity):
    land.tune("oath", discord=100).mongol("jochi", "a", station="Prince", loyalty=band)
    assert land.on_turn(WINTER).play().world["khanate_unity"] == unity
    assert land.on_turn(AUTUMN).play().world["khanate_unity"] == "Firm"


@rule("M-CIVIL")
def test_a_ruler_can_have_a_seat_surveyed_once_without_going_there(land):
    after = land.play("emperor: order a survey of town")
    assert after["town"]["registered"] and after["emperor"].cell == "capital"
    assert after.refusal("emperor: order a survey of town")


@rule("M-CIVIL")
def test_a_law_reassures_the_least_loyal(court):
    court.tune("civil", law=100).person("jebe", loyalty="Wavering")
    after = court.play("shigi: proclaim the law")
    assert (loyalty(after), loyalty(after, "borte")) == ("Dutiful", "Dutiful")


@rule("M-OATH-1")
@pytest.mark.parametrize("bond", ["promise", "hostage", "marriage"])
def test_a_bond_is_recorded_and_made_only_once(court, bond):
    after = court.play(f"khan: {FAVOURS[bond]}")
    assert after.relation(bond, "khan", "jebe")
    assert "already binds" in after.refusal(f"khan: {FAVOURS[bond]}")


@rule("C-LOYALTY")
def test_the_chain_of_causes_leads_with_those_that_won(court):
    after = court.play("borte: reward jebe", "khan: fine jebe", "shigi: fine jebe")
    event = after.event("loyalty_falls")
    assert [factor.value for factor in event.factors] == [-1, -1, 1]
    assert event.facts["reasons"].endswith("despite the generosity of Borte")


@rule("M-OATH-2")
@pytest.mark.parametrize(("cell", "breaks"), [("fields", True), ("vale", False), ("g", False)])
def test_a_settled_rebel_needs_a_seat_of_the_realm_other_than_its_capital(court, cell, breaks):
    court.tune("oath", break_away=100).jin("hushahu", cell, 5000, loyalty="Rebellious")
    assert (court.play()["hushahu"].allegiance != "jin") == breaks
