"""The detectors catch a foolish doctrine, and find next to nothing in ours."""

import pytest

import teaching
from tests.rulesets.mongol.conduct import (
    avoidable_starvation,
    idleness,
    needless_starvation,
    shuffles,
    starvation,
    unthwarted_starvation,
)
from tests.rulesets.sketch import rule

pytestmark = rule("M-DOCTRINE")
SCENARIO = teaching.load_scenario("mongol-1206")
OPENING = SCENARIO.setting.at_opening
IMMORTAL = {"age.prime": 200, "age.sickness": 0, "oath.neglect": 0}


def played(turns, **orders):
    """A campaign in which nobody moves but Jebe, and the khan if he is given an order."""

    def doctrine(view, polity):
        chosen = ((key, order(view)) for key, order in orders.items() if polity == "mongols")
        return [(f"{key}: {text}", "For the test.") for key, text in chosen if text]

    campaign = teaching.Campaign(SCENARIO, doctrines={"everyone": doctrine}, parameters=IMMORTAL)
    campaign.run(turns)
    return campaign


def go_to(cell, leader="jebe"):
    return lambda view: view.characters[leader].cell != cell and f"march to {cell}"


def test_a_third_march_between_the_same_cells_is_a_shuffle():
    def pace_about(view):
        return f"march to {'tula' if view.characters['jebe'].cell == 'onon' else 'onon'}"

    assert shuffles(played(3, jebe=pace_about)).count == 0
    found = shuffles(played(5, jebe=pace_about))
    assert (found.count, found.out_of) == (2, 5)


def test_an_army_left_to_stand_in_the_desert_starves():
    near = OPENING.board.within("onon", 5)
    desert = next(key for key in near if OPENING.cells[key]["terrain"] == "Desert")
    assert starvation(played(4, jebe=go_to("onon"))).count == 0
    campaign = played(4, temujin=go_to(desert, "temujin"))
    found = starvation(campaign)
    assert {leader for _, leader, _ in found.cases} == {"temujin"}
    assert unthwarted_starvation(campaign) == avoidable_starvation(campaign) == found
    assert needless_starvation(campaign) == found


def test_an_army_that_stands_for_years_beside_an_enemys_pasture_is_idle():
    """With no orders, the Naiman khan stays next to an unguarded Mongol pasture."""
    assert idleness(played(8)).count == 0
    assert [turn for turn, leader, _ in idleness(played(10)).cases if leader == "buyiruq"] == [8, 9]


@pytest.mark.parametrize("doctrine", ["historical", "terror", "clemency"])
def test_the_doctrines_very_seldom_shuffle_starve_or_idle(doctrine):
    campaign = teaching.Campaign(SCENARIO, seed=1000, doctrines={"everyone": doctrine})
    campaign.run(60)
    for detector in (shuffles, starvation, idleness):
        found = detector(campaign)
        assert found.out_of > 200 and found.count * 100 < found.out_of, found.cases
    assert shuffles(campaign).cases == unthwarted_starvation(campaign).cases == ()
    assert needless_starvation(campaign).cases == ()
