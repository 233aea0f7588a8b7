import pytest

from tests.rulesets.sengoku.japan import at_war, japan, share
from tests.rulesets.sketch import AUTUMN, WINTER, rule

INVADE = "nobunaga: invade mino"


def duel(defenders, **values):
    return at_war().cell("mino", garrison=0).person("inaba", men=defenders, **values)


def morale(position, leader="nobunaga"):
    return position.forces[leader]["morale"]


@rule("S-BATTLE-1")
@pytest.mark.parametrize(
    ("bushido", "spirit", "power"),
    [("Raw", "Exalted", 8400), ("Drilled", "Shaken", 6000), ("Veteran", "Steady", 10_000),
     ("Elite", "High", 15_000), ("Legendary", "Steady", 15_000)],
)  # fmt: skip
def test_power_is_men_by_bushido_by_morale(bushido, spirit, power):
    land = at_war().person("nobunaga", bushido=bushido, morale=spirit)
    assert land.play(INVADE).battle["attacker_strength"] == power


@rule("S-BATTLE-1")
def test_each_column_of_a_joint_army_counts_its_own_stats_under_the_ruler():
    land = at_war().person("shibata", cell="owari", men=20_000, bushido="Raw")
    battle = land.play(INVADE, "shibata: invade mino").battle
    assert (battle["attacker"].id, battle["attacker_strength"]) == ("nobunaga", 22_000)


@rule("S-BATTLE-2")
@pytest.mark.parametrize(
    ("guns", "terrain", "power"),
    [("Matchlocks", "Plain", 11_000), ("Drilled gunners", "Plain", 12_000),
     ("Mass volley", "Plain", 13_500), ("Mass volley", "Hills", 10_000)],
)  # fmt: skip
def test_guns_count_only_in_the_open(guns, terrain, power):
    land = at_war().cell("mino", terrain=terrain).person("nobunaga", firearms=guns)
    assert land.play(INVADE).battle["attacker_strength"] == power


@rule("S-BATTLE-2")
def test_a_pass_or_a_palisade_keeps_the_bonus():
    land = duel(1000, firearms="Mass volley", treasury=9).cell("mino", terrain="Mountain")
    assert land.play(INVADE).battle["defender_strength"] == 1000
    assert land.play(INVADE, "inaba: build palisades").battle["defender_strength"] == 1350
    assert land.cell("mino", passes="owari=Gate").play(INVADE).battle["defender_strength"] == 1350


@rule("S-BATTLE-3", "C-ODDS")
def test_half_as_strong_again_very_likely_wins():
    land = duel(6000).person("nobunaga", men=9000)
    wins = [each for each in land.outcomes(INVADE) if each.battle["outcome"] == "attacker"]
    assert land.chance(INVADE) == 90 and len(wins) > 80
    assert all(1500 <= each.battle["defender_losses"] <= 3000 for each in wins)
    assert {(morale(each), morale(each, "inaba")) for each in wins} == {("High", "Shaken")}


@rule("S-BATTLE-4")
def test_an_even_battle_settles_nothing():
    for after in duel(8000).outcomes(INVADE, seeds=30):
        assert after.battle["outcome"] == "indecisive" and not after.sieges
        assert 1000 <= after.battle["attacker_losses"] <= 2000
        assert morale(after) == morale(after, "inaba") == "Steady"
    assert duel(7900).chance(INVADE) > 0


@rule("S-SURPRISE")
def test_a_small_army_can_rout_a_large_one_unless_switched_off():
    strike, land = "inaba: strike at the headquarters", duel(1000)
    won = share(land.outcomes(INVADE, strike, seeds=200), lambda a: a.told("surprise_attacker"))
    assert land.chance(strike) == 15 and 8 < won < 23
    assert "larger" in duel(10_000).refusal(strike)
    assert "switched off" in land.tune("surprise", allowed=0).refusal(strike)


@rule("S-LAND-1", "S-LAND-2")
def test_a_castle_holds_two_more_seasons():
    beaten = at_war().play(INVADE)
    assert beaten.landmarks["mino-castle"]["status"] == "Besieged"
    assert [beaten.wait(n)["mino"].allegiance for n in (1, 2)] == ["saito", "oda"]
    assert beaten.wait(2).landmarks["mino-castle"]["status"] == "Intact"
    assert duel(8000).play(INVADE).landmarks["mino-castle"]["status"] == "Contested"


@rule("S-LAND-1", "S-SUBMIT")
def test_a_last_castle_holds_four_and_its_clan_ends_with_it():
    land = at_war().cell("omi", allegiance="miyoshi").realm("saito", capital="mino")
    beaten = land.play(INVADE)
    assert "saito" in beaten.wait(3).polities and "saito" not in beaten.wait(4).polities
    assert beaten.wait(4)["inaba"].liege == "nobunaga"


@rule("S-LAND-1")
def test_relief_or_leaving_lifts_a_siege_and_a_storm_ends_it():
    beaten = at_war().person("dosan", men=45_000).play(INVADE)
    for order in ("dosan: march to mino", "nobunaga: march to owari"):
        assert not beaten.play(order).sieges and beaten.play(order)["mino"].allegiance == "saito"
    weak = at_war().cell("mino", garrison=100).play(INVADE)
    assert weak.play("nobunaga: storm the castle")["mino"].allegiance == "oda"


@rule("S-LAND-3")
def test_the_sea_needs_a_fleet_and_stays_nobodys():
    assert "fleet" in japan().refusal("nobunaga: march to isle")
    landed = japan().play("nobunaga: hire ships").play("nobunaga: invade isle").wait(2)
    assert (landed["isle"].allegiance, landed["bay"].allegiance) == ("oda", "")


@rule("S-MARCH", "C-CELLS")
def test_foreign_land_halts_a_march_and_an_enemys_bars_it():
    assert japan().play("nobunaga: march to omi")["nobunaga"].cell == "mino"
    allied = japan().bond("alliance", "oda", "saito")
    assert allied.play("nobunaga: march to omi")["nobunaga"].cell == "omi"
    assert "bar every road" in at_war().refusal("nobunaga: march to omi")


@rule("S-ATTRITION", "S-MORALE-2")
@pytest.mark.parametrize(
    ("cell", "men", "spirit"), [("mino", 10_000, "Steady"), ("omi", 9500, "Shaken")]
)
def test_an_army_suffers_beyond_one_move_from_friends(cell, men, spirit):
    after = japan().person("nobunaga", cell=cell).play()
    assert (after.men("nobunaga"), morale(after)) == (men, spirit)


@rule("S-MORALE-1")
def test_only_the_broken_desert_and_refuse_battle():
    broken, shaken = (at_war().person("nobunaga", morale=m) for m in ("Broken", "Shaken"))
    assert all(8000 <= after.men("nobunaga") <= 9000 for after in broken.outcomes(seeds=20))
    assert "Broken" in broken.refusal(INVADE)
    assert shaken.refusal(INVADE) is None and shaken.play().men("nobunaga") == 10_000


@rule("S-MORALE-2")
def test_supply_lifts_to_steady_and_a_shrine_beyond_for_a_year():
    assert morale(japan().person("nobunaga", morale="Shaken").start.wait(3)) == "Steady"
    land = japan().add("landmark", "atsuta", cell="owari", type="Shrine")
    after = land.play("nobunaga: visit a shrine")
    assert [morale(after.wait(n)) for n in (0, 3, 4)] == ["High", "High", "Steady"]


@rule("S-WINTER")
@pytest.mark.parametrize(
    ("turn", "cell", "spirit"),
    [(WINTER, "mino", "Shaken"), (AUTUMN, "mino", "Steady"), (WINTER, "owari", "Steady")],
)
def test_winter_in_the_open(turn, cell, spirit):
    assert morale(japan().on_turn(turn).person("nobunaga", cell=cell).play()) == spirit


@rule("S-MASSACRE")
def test_a_massacre_frightens_the_neighbours_and_is_remembered():
    land = at_war().cell("omi", allegiance="miyoshi").cell("tanba", allegiance="saito")
    land.realm("saito", capital="tanba").realm("miyoshi", capital="omi")
    cruel, kind = (land.play(INVADE + rider).wait(2) for rider in (", massacre the garrison", ""))
    assert (cruel["omi"]["loyalty"], kind["omi"]["loyalty"]) == ("Wavering", "Dutiful")
    assert cruel["oda"]["last_massacre"] == 2 and not kind.told("massacre")


@rule("S-RENOWN")
def test_only_a_worthy_victory_gives_renown_and_it_fades():
    assert [duel(n).play(INVADE)["nobunaga"]["renown"] for n in (3300, 3299)] == [8, 0]
    assert japan().person("nobunaga", renown=50).start.wait(4)["nobunaga"]["renown"] == 38


@rule("S-KOKU-1", "S-KOKU-2", "S-KOKU-3")
@pytest.mark.parametrize(
    ("koku", "small", "rest"), [(19, 0, 0), (20, 1, 0), (59, 1, 0), (60, 1, 1)]
)
def test_what_koku_allows(koku, small, rest):
    land = japan().person("nobunaga", treasury=koku)
    orders = ("raise a small levy", "raise a levy", "bribe inaba", "buy guns")
    assert [not land.refusal(f"nobunaga: {o}") for o in orders] == [small, rest, rest, rest]


@rule("S-KOKU-2", "S-KOKU-3")
@pytest.mark.parametrize(("levy", "least", "most"), [("levy", 15, 30), ("small levy", 5, 10)])
def test_the_size_of_a_levy(levy, least, most):
    outcomes = japan().person("nobunaga", treasury=60).outcomes(f"nobunaga: raise a {levy}")
    gains = [after.men("nobunaga") // 100 - 100 for after in outcomes]
    assert (min(gains), max(gains)) == (least, most)


@rule("S-KOKU-2")
def test_guns_need_a_friendly_coast_and_are_scarce():
    buy, land = "nobunaga: buy guns", japan().person("nobunaga", treasury=100)
    assert land.play(buy)["nobunaga"]["firearms"] == "Matchlocks"
    assert land.person("nobunaga", cell="mino").refusal(buy) is None
    assert "coast" in land.person("nobunaga", cell="omi").refusal(buy)
    land.person("nobunaga", cell="owari", firearms="Matchlocks")
    assert "1560" in land.on_turn(35).refusal(buy) and not land.on_turn(36).refusal(buy)
    assert "lately" in land.realm("oda", last_purchase=25).refusal(buy)
    assert land.tune("nanban", scarce=0).on_turn(0).refusal(buy) is None


@rule("S-ARMIES")
def test_provinces_limit_men_and_armies():
    after = [japan().person("nobunaga", men=n).play().men("nobunaga") for n in (50_000, 60_000)]
    assert after == [50_000, 58_000]
    muster, land = "nobunaga: muster an army under shibata", japan().person("nobunaga", treasury=60)
    assert "all the armies" in land.cell("mino", allegiance="oda").refusal(muster)
    assert land.cell("isle", allegiance="oda").play(muster).men("shibata") == 45_000


@rule("S-MARCH")
@pytest.mark.parametrize(("far_shore", "halt"), [("oda", "deep"), ("locals", "owari")])
def test_an_army_whose_road_is_closed_goes_round_only_if_it_will_be_fed(far_shore, halt):
    land = japan().person("nobunaga", fleet=True).tune("pace", army=2)
    land.road("", "bay deep sound", terrain="Sea").road("miyoshi", "sound omi")
    land.road(far_shore, "deep far-shore").cell("omi", allegiance="miyoshi")
    land.realm("saito", capital="mino").person("dosan", cell="mino").tune("steps", plain=1, sea=1)
    assert land.play("nobunaga: march to omi")["nobunaga"].cell == "mino"
    after = land.play("nobunaga: march to omi", "dosan: declare war on oda")
    assert after["nobunaga"].cell == halt
    assert bool(after.told("order_lapsed")) == (halt == "owari")
