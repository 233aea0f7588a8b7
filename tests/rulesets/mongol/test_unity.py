"""The khanate's unity, and prestige."""

import pytest

from tests.rulesets.sketch import rule

SUMMON = "khan: summon a quriltai"


@pytest.fixture
def family(land):
    for name, born in (("jochi", 1182), ("ogedei", 1186)):
        land.mongol(name, "onon", station="Prince", parent="khan", born=born)
    land.mongol("borte", "onon", station="Khatun").mongol("shigi", "onon", station="Judge")
    land.tune("quriltai", base=100, at_most=100, turns_between=4, unasked_after=4)
    land.tune("goodwill", settlement=100, at_most=100).tune("civil", law=100)
    return land.tune("unity", distant=3, turns_back=100)


def unity(position):
    return position.world["khanate_unity"]


@rule("M-UNITY-1")
@pytest.mark.parametrize(
    "order", [SUMMON, "khan: make a settlement with jochi", "shigi: proclaim the law"]
)
def test_settlement_and_consensus_raise_unity_if_they_succeed(family, order):
    after = family.play(order)
    assert unity(after) == "United" and after.refusal(order)
    family.tune("quriltai", base=0).tune("goodwill", settlement=0).tune("civil", law=0)
    assert unity(family.play(order)) == "Firm"


@rule("M-UNITY-1")
def test_a_turns_causes_move_unity_by_one_band_net(family):
    family.world(khanate_unity="Strained")
    assert unity(family.play(SUMMON, "shigi: proclaim the law")) == "Firm"
    assert unity(family.play("khan: name ogedei as heir", "shigi: proclaim the law")) == "Strained"


@rule("M-UNITY-1")
def test_bypassing_a_prince_lowers_unity(family):
    assert unity(family.play("khan: name jochi as heir")) == "Firm"
    after = family.play("khan: name ogedei as heir")
    assert (unity(after), after["jochi"]["loyalty"]) == ("Strained", "Wavering")


@rule("M-UNITY-1")
@pytest.mark.parametrize(
    ("before", "bands", "after"),
    [("United", 3, "Fraying"), ("Fraying", 3, "Broken"), ("Firm", 0, "Strained")],
)
def test_a_great_khans_death_lowers_unity(family, before, bands, after):
    family.world(khanate_unity=before).tune("unity", khans_death=bands)
    assert unity(family.person("emperor", health="Dead").play()) == before
    result = family.realm("mongols", heir="ogedei").person("khan", health="Dead").play()
    assert unity(result) == after


@rule("M-UNITY-1")
def test_unity_that_cannot_fall_is_not_told_as_falling(family):
    family.world(khanate_unity="Broken").realm("mongols", heir="ogedei")
    after = family.person("khan", health="Dead").play()
    assert after.told("khan_dies_amid_discord") and not after.told("khan_dies")


@rule("M-UNITY-1")
def test_only_the_first_band_of_that_fall_is_shown_as_the_scenarios(family):
    family.world(khanate_unity="United").tune("unity", khans_death=3)
    after = family.realm("mongols", heir="ogedei").person("khan", health="Dead").play()
    falls = [
        (after.setting.ruleset.sentences[event.key].origin, change.after)
        for event in after.events
        for change in event.changes
        if change.field == "khanate_unity"
    ]
    assert falls == [("scenario", "Firm"), ("house", "Fraying")]


@rule("M-UNITY-1", "C-DEATH")
def test_with_no_heir_named_the_strongest_claim_succeeds_and_may_bypass_an_elder(family):
    after = family.person("khan", health="Dead").person("ogedei", prestige="Legendary").play()
    assert after["mongols"].ruler == "ogedei" and after["jochi"]["loyalty"] == "Wavering"


@rule("M-UNITY-2")
@pytest.mark.parametrize(
    ("band", "cell", "ends_at"),
    [
        ("Fraying", "d", "onon"),
        ("Broken", "d", "onon"),
        ("Strained", "d", "e"),
        ("Fraying", "c", "e"),
    ],
)
def test_distant_armies_may_refuse_orders_and_return(family, band, cell, ends_at):
    family.world(khanate_unity=band).mongol("jebe", cell, 1000)
    assert family.play("jebe: march to e")["jebe"].cell == ends_at
    assert family.tune("unity", turns_back=0).play("jebe: march to e")["jebe"].cell == "e"


@rule("M-UNITY-2")
@pytest.mark.parametrize(
    "order",
    [
        "jebe: storm town",
        "jebe: blockade town",
        "jebe: offer terms to capital",
        "jebe: destroy capital",
        "borte: plead with camp",
        "khan: send terms to jin",
        "khan: declare war on xia",
    ],
)
def test_conquest_pauses_at_fraying(family, order):
    family.before_the_town().realm("xia", ruler="anquan").road("xia", "b ordos")
    family.person("anquan", "xia", "ordos", station="Ruler").cell("capital", submission="Tributary")
    assert family.world(khanate_unity="Strained").refusal(order) is None
    assert "Fraying" in family.world(khanate_unity="Fraying").refusal(order)
    assert "Broken" in family.world(khanate_unity="Broken").refusal(order)


@rule("M-UNITY-2")
@pytest.mark.parametrize(
    "order",
    [
        SUMMON,
        "jochi: summon a quriltai",
        "borte: summon a quriltai",
        "khan: make a settlement with jochi",
    ],
)
def test_a_quriltai_or_a_settlement_lets_conquest_go_on(family, order):
    family.before_the_town().world(khanate_unity="Fraying").tune("unity", turns_back=0)
    assert family.refusal("jebe: summon a quriltai")
    assert family.play(order).refusal("jebe: storm town") is None


@rule("M-UNITY-2")
def test_a_quriltai_meets_unasked_after_a_year_and_can_fail(family):
    frayed = family.world(khanate_unity="Strained").play("khan: name ogedei as heir")
    assert unity(frayed.wait(3)) == "Fraying" and frayed.wait(4).told("quriltai_unasked")
    frayed = family.tune("quriltai", at_most=0).play("khan: name ogedei as heir")
    assert frayed.wait(4).told("quriltai_fails") and unity(frayed.wait(4)) == "Fraying"


@rule("M-UNITY-2")
def test_the_princes_loyalty_sways_a_quriltai(family):
    family.tune("quriltai", base=40, a_band=5).person("jochi", loyalty="Devoted")
    assert family.chance(SUMMON) == 50
    assert family.person("ogedei", loyalty="Wavering").chance(SUMMON) == 45


@rule("M-PRESTIGE")
@pytest.mark.parametrize(("enemy", "prestige"), [(5000, "Respected"), (4999, "Known")])
def test_a_victory_counts_against_half_ones_numbers_and_a_defeat_costs(land, enemy, prestige):
    land.mongol("jebe", "b", 10_000).naiman("kuchlug", "c", enemy, condition="Shattered")
    land.tune("prestige", worthy_foe=50).tune("odds", win_at_crushing=100)
    after = land.play("jebe: march to c")
    assert (after["jebe"]["prestige"], after["kuchlug"]["prestige"]) == (prestige, "Obscure")
    assert after["khan"]["prestige"] == "Known", "he only heard of it"


@rule("M-PRESTIGE")
@pytest.mark.parametrize(("turn", "prestige"), [(11, "Known"), (12, "Respected")])
def test_prestige_rises_once_in_three_years(family, turn, prestige):
    family.tune("prestige", years_between=3).tune("goodwill", justice=100).on_turn(turn)
    after = family.person("shigi", last_honoured=0).play("shigi: hear the case of jochi")
    assert after["shigi"]["prestige"] == prestige


@rule("M-PRESTIGE")
def test_generosity_raises_prestige_by_one_band_however_many_the_grounds(land):
    land.tune("civil", feast=100, feast_a_band=0)
    assert land.play("khan: give a feast")["khan"]["prestige"] == "Respected"
    after = land.play("khan: give a feast", "emperor: submit to the Mongols")
    assert after["khan"]["prestige"] == "Respected"


@rule("M-PRESTIGE")
def test_only_an_important_and_voluntary_submission_counts(land):
    offer = "jebe: offer terms to town"
    land.sure_to_accept().mongol("jebe", "g", 10_000)
    assert land.play(offer)["jebe"]["prestige"] == "Known"
    assert land.cell("town", famous=True).play(offer)["jebe"]["prestige"] == "Respected"
    assert land.play("emperor: submit to the Mongols")["khan"]["prestige"] == "Respected"
    assert land.sure_to_fall().play("jebe: storm town")["jebe"]["prestige"] == "Known"


@rule("M-UNITY-1", "C-DEATH")
def test_only_a_son_is_bypassed_and_the_heir_named_succeeds(family):
    family.mongol("qasar", "onon", station="Prince", born=1164)
    after = family.play("khan: name jochi as heir")
    assert (after["mongols"].heir, unity(after)) == ("jochi", "Firm")
    assert len(family.play("khan: name qasar as heir").told("bypassed")) == 2
    assert family.refusal("khan: name shigi as heir")


@rule("M-UNITY-2")
def test_a_fraying_khanate_pauses_nobody_elses_wars(family):
    family.world(khanate_unity="Broken").bond("war", "naimans", "jin").naiman("kuchlug", "g", 100)
    assert family.refusal("kuchlug: storm town") is None


@rule("M-UNITY-2")
def test_an_army_that_turns_back_drops_its_standing_order_and_rides_on_home(family):
    family.mongol("jebe", "a", 1000).world(khanate_unity="Strained")
    after = family.play("jebe: march to capital", "khan: name ogedei as heir").play()
    assert after.tasks["jebe"].verb == "ReturnHome" and after.play()["jebe"].cell == "onon"
