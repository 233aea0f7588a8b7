from itertools import pairwise

import pytest

import teaching
from teaching.engine.errors import BadValue
from teaching.engine.state import Polity
from teaching.study import control
from teaching.study.against_record import AgainstRecord
from teaching.study.deeds import deeds_in
from teaching.study.two_campaigns import TwoCampaigns
from tests.saves.make_sample import SAMPLES
from tests.study.scripted import (
    besieging,
    binding,
    fighting,
    paying_the_khanate,
    removing,
    scripted,
    setting,
    with_events,
)

# Turn 8 is Spring 1302.
KEEP_FALLS = "Spring 1302,,keep,captured,river,,"
TAKE_KEEP = setting("cell", "keep", allegiance="river")
TAKE_ALL = setting("cell", "keep", "slope", allegiance="river")
WAR, FREED = "war/hill/river", setting("polity", "hill", overlord="")


def outcomes(folder, rows, turns, script):
    return AgainstRecord(scripted(with_events(folder, *rows), turns, script)).outcomes


@pytest.mark.parametrize(
    ("turn", "status", "gap"),
    [
        (5, "earlier", -3),
        (6, "matched", -2),
        (8, "matched", 0),
        (10, "matched", 2),
        (11, "later", 3),
    ],
)
def test_two_seasons_either_side_still_match(studied_valley, turn, status, gap):
    (outcome,) = outcomes(studied_valley, [KEEP_FALLS], 20, {turn: TAKE_KEEP})
    assert (outcome.status, outcome.gap, outcome.happening.played_in) == (status, gap, turn)
    assert f"Deed {turn}" in outcome.account


def test_a_range_of_dates_matches_throughout(studied_valley):
    (outcome,) = outcomes(studied_valley, ["1302,1304,keep,captured,river,,"], 30, {19: TAKE_KEEP})
    assert (outcome.status, outcome.gap, outcome.date) == ("matched", 0, "Winter 1304")


@pytest.mark.parametrize(("turns", "status"), [(0, "not yet"), (8, "not yet"), (9, "never")])
def test_an_event_is_not_yet_until_its_season_has_been_played(studied_valley, turns, status):
    assert outcomes(studied_valley, [KEEP_FALLS], turns, {})[0].status == status


@pytest.mark.parametrize(
    ("event", "script", "status"),
    [
        ("mill,captured,river,,", {8: setting("cell", "mill", allegiance="hill")}, "different"),
        ("keep,sacked,river,,", {8: TAKE_KEEP}, "different"),
        ("keep,besieged,river,,", {8: besieging("keep", "ada")}, "matched"),
        ("keep,besieged,river,,", {8: besieging("slope", "ada")}, "never"),
        ("keep,yielded,river,,", {}, "already so"),
        ("keep,yielded,river,,", {1: FREED}, "never"),
        ("keep,captured,hill,,", {}, "already so"),
        ("keep,submitted,river,hill,", {}, "already so"),
        ("keep,succeeded,river,,ada", {}, "already so"),
        ("keep,context,,,", {}, "outside the game"),
        ("keep,died,,,eve", {}, "outside the game"),
        ("keep,yielded,river,,", {1: FREED, 8: TAKE_KEEP}, "matched"),
        (
            "keep,yielded,river,,",
            {1: FREED, 2: setting("polity", "hill", overlord="river")},
            "earlier",
        ),
        ("keep,battle,river,hill,", {8: fighting("slope", "attacker")}, "matched"),
        ("keep,battle,river,hill,", {8: fighting("mill", "attacker")}, "different"),
        ("keep,battle,river,hill,", {8: fighting("keep", "defender")}, "different"),
        ("keep,battle,hill,river,", {8: fighting("keep", "defender")}, "matched"),
        ("keep,battle,river,hill,", {19: fighting("keep", "defender")}, "never"),
        ("keep,stalemate,hill,river,", {8: fighting("keep", "indecisive")}, "matched"),
        ("keep,war,river,hill,", {1: removing("relation", WAR), 8: binding("war")}, "matched"),
        (
            "keep,war,river,hill,",
            {1: removing("relation", WAR), 8: binding("alliance")},
            "different",
        ),
        ("keep,peace,river,hill,", {8: removing("relation", WAR)}, "matched"),
        ("keep,alliance,river,hill,", {15: binding("alliance")}, "later"),
        ("keep,revolted,hill,river,", {8: FREED}, "matched"),
        ("keep,fell,river,hill,", {8: TAKE_KEEP}, "never"),
        ("keep,fell,river,hill,", {8: TAKE_ALL}, "matched"),
        ("keep,submitted,river,hill,", {8: TAKE_ALL}, "matched"),
        ("keep,died,,,bea", {8: removing("character", "bea")}, "matched"),
        ("keep,died,,,dag", {8: removing("character", "bea")}, "never"),
        ("keep,succeeded,river,,bea", {8: setting("polity", "river", ruler="bea")}, "matched"),
        ("keep,succeeded,river,,bea", {8: setting("polity", "river", ruler="cy")}, "different"),
        (
            "keep,defected,,river,bea",
            {8: setting("character", "bea", allegiance="hill")},
            "matched",
        ),
    ],
)
def test_each_kind_of_event_is_recognised(studied_valley, event, script, status):
    assert outcomes(studied_valley, [f"Spring 1302,,{event}"], 20, script)[0].status == status


def test_one_battle_answers_for_only_the_nearest_recorded_one(studied_valley):
    rows = [f"{year},,keep,battle,river,hill," for year in (1300, 1303)]
    found = outcomes(studied_valley, rows, 20, {13: fighting("keep", "attacker")})
    assert [each.status for each in found] == ["never", "matched"]


@pytest.mark.parametrize(("turn", "status"), [(20, "later"), (21, "never")])
def test_a_battle_more_than_three_years_off_is_another_battle(studied_valley, turn, status):
    rows, script = ["Spring 1302,,keep,battle,river,hill,"], {turn: fighting("keep", "attacker")}
    assert outcomes(studied_valley, rows, 30, script)[0].status == status


@pytest.mark.parametrize(
    ("event", "script", "account"),
    [
        ("keep,captured,river,,", {}, "Keep was held by Keep, under River Folk."),
        ("keep,died,,,bea", {}, "As Spring 1302 ended, Béa was still alive."),
        ("keep,succeeded,river,,bea", {}, "the ruler of River Folk was Ada the Bold."),
        ("keep,alliance,river,hill,", {1: FREED}, "River Folk and Keep were at war."),
        ("keep,battle,river,hill,", {8: fighting("mill", "attacker")}, "but elsewhere, in"),
        ("keep,battle,river,hill,", {8: fighting("keep", "defender")}, "with another result"),
        ("keep,succeeded,river,,bea", {2: removing("character", "bea")}, "Béa had died in"),
        ("keep,died,,,eve", {}, "Eve was not in the game by then."),
    ],
)
def test_a_miss_says_how_the_matter_stood(studied_valley, event, script, account):
    assert account in outcomes(studied_valley, [f"Spring 1302,,{event}"], 20, script)[0].account


def test_a_death_is_told_by_its_own_event_and_leaving_the_board_is_none(studied_valley):
    def with_health(health):
        def give(turn, event):
            bea = turn.characters["bea"]
            turn.remove(event, bea)
            turn.make(event, bea.changed("health", health))

        return give

    def deaths(script):
        line = scripted(studied_valley, 6, script).game.node.line()
        found = deeds_in(line, frozenset())
        return [(d.act.kind, d.turn) for d in found if d.act.person == "bea" and d.turn > 1]

    gone = {1: with_health("Hale"), 4: removing("character", "bea")}
    assert deaths(gone) == [("left", 4)]
    assert deaths({**gone, 3: setting("character", "bea", health="Dead")}) == [("died", 3)]


@pytest.mark.parametrize(
    ("script", "later"),
    [
        ({}, "already so"),
        ({16: removing("relation", WAR)}, "already so"),
        ({15: removing("relation", WAR)}, "different"),
    ],
)
def test_what_is_so_at_the_opening_matches_only_if_it_is_recorded_then(
    studied_valley, script, later
):
    rows = [f"{date},,keep,war,hill,river," for date in ("Summer 1300", "1303")]
    found = outcomes(studied_valley, rows, 20, script)
    assert [(each.status, each.happened) for each in found] == [("matched", True), (later, False)]


@pytest.mark.parametrize(
    ("event", "is_so"),
    [
        ("Autumn 1335,,mill,context,,,", True),
        ("1335,,mill,context,,,", False),
        ("Winter 1335,,mill,context,,,", False),
        ("1335,,keep,revolted,hill,river,", True),
        ("Winter 1335,,keep,revolted,hill,river,", False),
        ("1335,,mill,died,,,cy", True),
        ("1335,,mill,died,,,bea", False),
        ("Autumn 1335,,mill,died,,,cy", False),
        ("Autumn 1335,,mill,fell,river,lake,", True),
        ("Autumn 1335,,mill,submitted,river,lake,", True),
        ("Autumn 1335,,keep,fell,river,lake,", False),
        ("Autumn 1335,,mill,fell,river,hill,", False),
        ("1335,,mill,defected,river,hill,bea", True),
        ("1335,,mill,defected,,river,bea", False),
    ],
)
def test_an_event_whose_result_the_opening_shows_was_already_so(studied_valley, event, is_so):
    campaign = scripted(with_events(studied_valley, event), 4, {}, chapter="old-age")
    (outcome,) = AgainstRecord(campaign).outcomes
    assert (outcome.status == "matched") == is_so
    assert (outcome.account == "It was already so at the opening.") == is_so


@pytest.mark.parametrize(("bond", "status"), [("alliance", "matched"), ("war", "never")])
def test_a_peace_was_already_so_if_the_opening_has_no_war(studied_valley, bond, status):
    relations = studied_valley / "chapters/old-age/relations.csv"
    relations.write_text(f"kind,first,second\n{bond},river,hill\n", encoding="utf-8")
    folder = with_events(studied_valley, "1335,,mill,peace,river,hill,")
    assert AgainstRecord(scripted(folder, 4, {}, chapter="old-age")).outcomes[0].status == status


def test_the_quriltai_of_1206_is_part_of_the_opening():
    first = AgainstRecord(teaching.Campaign("mongol-1206")).outcomes[0]
    assert (first.event.id, first.status) == ("quriltai-1206", "matched")


def test_a_realm_founded_in_play_is_the_records_realm_of_that_name(studied_valley):
    def found(turn, event):
        turn.make(event, Polity(id="league-8", name="Lake League", ruler="bea"))
        turn.set(event, turn.cells["mill"], allegiance="league-8")

    (outcome,) = outcomes(studied_valley, ["Spring 1302,,mill,captured,lake,,"], 9, {8: found})
    assert outcome.status == "matched"


def test_a_miss_points_to_what_put_it_out_of_reach(studied_valley):
    rows = ["1303,,keep,succeeded,river,,bea"]
    (outcome,) = outcomes(studied_valley, rows, 20, {2: removing("character", "bea")})
    assert (outcome.status, outcome.happening.played_in) == ("never", 2)


def test_a_chapter_leaves_out_what_came_before_it(studied_valley):
    folder = with_events(studied_valley, KEEP_FALLS, "Winter 1335,,keep,captured,river,,")
    (outcome,) = AgainstRecord(scripted(folder, 3, {1: TAKE_KEEP}, chapter="old-age")).outcomes
    assert (outcome.event.id, outcome.status, outcome.gap) == ("e1", "matched", 0)


def test_what_may_have_come_before_a_chapter_is_no_divergence(studied_valley):
    folder = with_events(studied_valley, "1330,1335,keep,captured,river,,")
    comparison = AgainstRecord(scripted(folder, 8, {}, chapter="old-age"))
    assert "may have been over" in comparison.outcomes[0].account
    assert comparison.divergence() is None


def test_the_first_real_divergence_passes_over_what_no_campaign_could_match(studied_valley):
    rows = ["1300,,mill,context,,,", "1300,,mill,captured,lake,,", "1300,,mill,died,,,bea"]
    folder = with_events(studied_valley, *rows, KEEP_FALLS, "1309,,keep,revolted,hill,river,")

    def divergence(turns, script):
        found = AgainstRecord(scripted(folder, turns, script)).divergence()
        return found and found.event.id

    assert divergence(10, {}) is None, "The keep could still fall in time."
    assert divergence(11, {}) == "e3"
    assert divergence(20, {8: TAKE_KEEP}) is None
    assert divergence(20, {3: FREED}) == "e4", "It came years early, before the keep was due."


def test_the_maps_name_both_dates_and_mark_doubt(studied_valley):
    comparison = AgainstRecord(scripted(studied_valley, 18, {}))
    assert set(comparison.maps(0).differences.values()) == {control.SAME}
    assert "Spring 1300: the same moment" in comparison.maps(0).caption
    assert comparison.maps(11).caption == (
        "This campaign in Winter 1302, beside the record's map of the end of 1303: "
        "1 year and 1 season later."
    )
    cells = comparison.cells()
    assert cells["difference"].to_dict() == {
        **dict.fromkeys(("mill", "ford"), control.SAME),
        "slope": control.UNSURE,
        "keep": control.OTHER_TERMS,
    }
    assert set(cells["record_date"]) == {"End of 1303"}
    with pytest.raises(BadValue, match="at most 18"):
        comparison.cells(19)


def test_a_city_that_pays_the_khanate_is_in_its_sphere(campaign):
    state = paying_the_khanate(campaign.game.node.state, "mill", "hill")
    assert control.sphere(control.controls_in(state), "hill") == {"mill", "slope", "keep"}
    assert control.overlap(frozenset("abc"), frozenset("bcde")) == 2 / 5


def test_two_branches_differ_first_by_the_players_order(studied_valley):
    first = teaching.Campaign(studied_valley, player="ada")
    first.run(turns=2)
    second = first.branch()
    first.step("Ada: raid Dag")
    second.step("Ada: walk to Mill")
    second.run(turns=2)
    comparison = TwoCampaigns(first, second)
    assert comparison.orders().values.tolist() == [
        ["Autumn 1300", "ada", "Ada the Bold: raid Dag", "Ada the Bold: walk to Mill", True]
    ]
    assert comparison.maps().caption == (
        "The first campaign in Winter 1300, beside the second in Summer 1301."
    )
    assert comparison.events()["second_status"].tolist() == ["not yet", "not yet"]
    assert len(comparison.cells(turn=1)) == 4


def test_what_cannot_be_compared_says_why(campaign):
    with pytest.raises(BadValue, match="has no record"):
        AgainstRecord(campaign)
    with pytest.raises(BadValue, match="open_campaign"):
        AgainstRecord("mine.quriltai")


@pytest.mark.parametrize("scenario", SAMPLES)
def test_deeds_account_for_every_battle_and_conquest_of_a_real_campaign(scenario):
    campaign = teaching.Campaign(scenario, seed=1)
    campaign.run(turns=24)
    line = campaign.game.node.line()
    deeds = [deed for deed in deeds_in(line, frozenset()) if deed.happening]
    battles = campaign.battles()
    in_the_field = battles[battles["defender"] != battles["cell"]]
    assert sum(d.act.kind in ("battle", "stalemate") for d in deeds) == len(in_the_field) > 0
    captured = {(d.turn, d.act.cell, d.act.actor) for d in deeds if d.act.kind == "captured"}
    changed = {
        (before.turn, key, cell.allegiance)
        for before, after in pairwise(line)
        for key, cell in after.state.tables["cell"].items()
        if cell.allegiance != before.state.tables["cell"][key].allegiance
    }
    assert changed and changed <= captured
