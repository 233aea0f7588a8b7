"""Devastation, what it buys and what it costs."""

import pytest

from tests.rulesets.sketch import AUTUMN, SPRING, WINTER, rule

SACK = "jebe: storm town, sack the city"


@pytest.fixture
def doomed(land):
    return land.sure_to_fall().tune("dread", opening=30)


@rule("M-TERMS-3")
def test_only_a_deliberate_sack_devastates(doomed):
    stormed = doomed.play("jebe: storm town")
    assert (stormed["town"]["submission"], stormed.world["dread"]) == ("Subject", 30)
    assert doomed.play(SACK)["town"]["submission"] == "Devastated"
    assert doomed.tune("storm_walled", none=0).play(SACK)["town"]["submission"] == "Threatened"


@rule("M-TERMS-3")
def test_a_battle_devastates_nothing(doomed):
    after = doomed.jin("hushahu", "town", 500).play("hushahu: sally out")
    assert after.battle and after["town"]["submission"] == "Threatened"


@rule("M-TERMS-3")
def test_a_city_that_has_yielded_can_be_destroyed_as_a_punishment(doomed):
    assert doomed.refusal("jebe: destroy town")
    doomed.cell("town fields", submission="Tributary").tune("sack", plunder=3)
    after = doomed.play("jebe: destroy town")
    assert (after["town"]["submission"], after["jebe"].treasury) == ("Devastated", 530)
    assert after["fields"].allegiance == "mongols" and after.refusal("jebe: destroy town")


@rule("M-TERMS-3")
def test_a_ruin_stays_a_ruin_whoever_takes_it(doomed):
    doomed.jin("hushahu", "hills", 5000).tune("siege", unwalled=100)
    retaken = doomed.play(SACK).play("jebe: march to a").play("hushahu: storm town")
    assert (retaken["town"].allegiance, retaken["town"]["submission"]) == ("jin", "Devastated")
    assert retaken.play("emperor: submit to the Mongols")["town"]["submission"] == "Devastated"


@rule("M-TERMS-3")
def test_only_the_mongols_are_offered_a_sack(land):
    land.bond("war", "naimans", "jin").naiman("kuchlug", "town", 5000)
    assert "not open" in land.refusal("kuchlug: storm town, sack the city")


@rule("M-DREAD-1")
def test_a_devastation_adds_8_to_15_dread_and_more_for_a_famous_city(doomed):
    def rises():
        return {after.world["dread"] - 30 for after in doomed.outcomes(SACK, seeds=60)}

    ordinary = rises()
    doomed.cell("town", famous=True)
    famous = rises()
    assert ordinary | famous == set(range(8, 16))
    assert min(famous) > min(ordinary) and max(famous) > max(ordinary)


@rule("M-DREAD-1")
def test_dread_stops_at_100(doomed):
    assert doomed.tune("dread", opening=95).play(SACK).world["dread"] == 100


@rule("M-DREAD-1")
def test_dread_that_cannot_rise_is_not_told_as_rising(doomed):
    after = doomed.tune("dread", opening=100).play(SACK)
    assert after.told("dread_at_its_height") and not after.told("dread_rises")


@rule("M-DREAD-1")
@pytest.mark.parametrize(
    ("landmark", "left"), [("City", "Devastated"), ("Fortress", "Devastated"), ("None", "Subject")]
)
def test_only_a_city_or_fortress_can_be_devastated(doomed, landmark, left):
    after = doomed.cell("town", landmark=landmark).play(SACK)
    assert (after["town"]["submission"], after["fields"]["submission"]) == (left, "Subject")


@rule("M-DREAD-1")
@pytest.mark.parametrize("submission", ["Defiant", "Threatened"])
def test_a_ruin_cows_its_neighbours(land, submission):
    offer = "jebe: offer terms to town"
    land.mongol("jebe", "g", 5000).cell("town", submission=submission)
    plain = land.tune("terms", base=30, ruin_nearby=13, walls=0, at_most=100).chance(offer)
    assert land.cell("f", submission="Devastated").chance(offer) == plain
    assert land.cell("g", submission="Devastated").chance(offer) == plain + 13


@rule("M-DREAD-2")
def test_dread_falls_3_to_5_as_a_quiet_year_ends(doomed):
    assert doomed.start.wait(3).world["dread"] == 30
    assert {after.world["dread"] for after in doomed.on_turn(WINTER).outcomes()} == {25, 26, 27}
    assert doomed.tune("dread", opening=2).play().world["dread"] == 0


@rule("M-DREAD-2")
@pytest.mark.parametrize("season", [SPRING, AUTUMN, WINTER])
def test_a_year_with_a_devastation_is_not_quiet_but_the_next_is(doomed, season):
    sacked = doomed.on_turn(season).play(SACK)
    years_end = sacked.wait(WINTER - season)
    assert not years_end.told("dread_fades")
    assert years_end.wait(4).world["dread"] < sacked.world["dread"]


@rule("M-DREAD-3")
def test_devastation_ends_tax_specialists_and_submission(doomed):
    doomed.cell("town", expertise="Chinese engineers", corridor="Silk Road")
    doomed.person("jebe", siegecraft="Chinese engineers").tune(
        "storm_walled", chinese_engineers=100
    )
    doomed.mongol("muqali", "g", 1000).tune("tax", pasture=0, corridor=1).on_turn(WINTER)
    gather = "muqali: gather the specialists of town"
    spared, sacked = doomed.play("jebe: storm town"), doomed.play(SACK)
    assert (spared.told("tax")[0].facts["revenue"], spared.refusal(gather)) == (11, None)
    assert sacked.told("tax")[0].facts["revenue"] == 0 and sacked.refusal(gather)
    assert (sacked["town"].tax, sacked["town"].garrison, sacked["town"]["walls"]) == (0, 0, "None")


@rule("M-DREAD-3")
def test_a_ruin_has_nobody_to_submit(land):
    land.mongol("jebe", "g", 5000).cell("town", submission="Devastated")
    assert "Nobody is left" in land.refusal("jebe: offer terms to town")


@rule("M-DREAD-3", "M-MUSTER")
def test_a_ruin_pays_for_no_new_troops(doomed):
    doomed.tune("muster", rate=10, mongol_ceiling=50_000, men_a_city=2000).on_turn(WINTER)
    assert doomed.play("jebe: storm town").event("musters").facts["raised"] == 5200
    assert doomed.play(SACK).event("musters").facts["raised"] == 5000
