"""The detectors catch foolish generals, and the doctrines give them very little to catch."""

from types import SimpleNamespace

import pytest

import teaching
from teaching.engine.tree import Tree
from teaching.rulesets.sengoku.geography import dry_land
from tests.rulesets.sengoku.conduct import (
    aimless_shuffles,
    avoidable_starvings,
    confirmed_starvings,
    idlings,
    needless_starvings,
    shuffles,
    starvings,
    unthwarted_starvings,
)
from tests.rulesets.sketch import idle, rule

SCENARIO = teaching.load_scenario("sengoku-1551")
pytestmark = rule("S-DOCTRINE")


def played(*orders):
    """One order a turn, or none, in a Japan where nobody else stirs."""
    still = {"age.death": 0, "age.prime": 200, "age.sickness": 0, "rebellion.usurp": 0}
    campaign = teaching.Campaign(SCENARIO, doctrines={"everyone": idle}, parameters=still)
    for order in orders:
        campaign.step(order)
    return campaign


def test_a_shuffle_takes_three_legs():
    out, back = (f"Imagawa Yoshimoto: march to {place}" for place in ("Totomi", "Suruga"))
    assert shuffles(played(out, back)) == ([], 2)
    campaign = played(out, back, out)
    assert shuffles(campaign) == aimless_shuffles(campaign) == ([(3, "imagawa-yoshimoto")], 3)


def test_starving_takes_a_second_season_out_of_supply():
    assert "omi" not in dry_land(SCENARIO.setting.at_opening).neighbours["owari"]
    march = "Oda Nobunaga: march to Omi"
    assert starvings(played(march, None)).cases == []
    campaign = played(march, None, None)
    for detector in (starvings, avoidable_starvings, unthwarted_starvings, needless_starvings):
        assert detector(campaign).cases == [(3, "oda-nobunaga")]
    assert confirmed_starvings(campaign).cases == [(3, "oda-nobunaga")]


def after_being_set_down_in(cell, *orders):
    """Nobunaga's army opens far from home, by no march of its own."""
    game = played().game
    nobunaga = game.view.characters["oda-nobunaga"].changed("cell", cell)
    game.tree = Tree(game.node.state.with_entities([nobunaga]), game.setting.edition)
    for order in orders:
        game.step([f"Oda Nobunaga: {order}"])
    return SimpleNamespace(game=game)


def test_hunger_on_the_quickest_road_to_food_is_counted_but_is_not_needless():
    hurried = after_being_set_down_in("aki", "march to Owari", "march to Owari")
    assert starvings(hurried).count == 1 and avoidable_starvings(hurried).count == 0
    dawdled = after_being_set_down_in("aki", "march to Owari", "hold")
    assert starvings(dawdled).count == avoidable_starvings(dawdled).count == 1
    assert [needless_starvings(each).count for each in (hurried, dawdled)] == [0, 1]
    assert [confirmed_starvings(each).count for each in (hurried, dawdled)] == [0, 1]


def test_idling_takes_two_years_beside_a_far_weaker_neighbour():
    assert idlings(played(*[None] * 7)).cases == []
    idlers = {leader for _, leader in idlings(played(*[None] * 8)).cases}
    assert "asakura-yoshikage" in idlers and "so-haruyasu" not in idlers


@pytest.mark.parametrize("name", ["historical", "legitimist", "opportunist"])
def test_armies_seldom_shuffle_starve_or_idle(name):
    campaign = teaching.Campaign(SCENARIO, seed=1000, doctrines={"everyone": name})
    campaign.run(turns=60)
    for detector, one_in in ((shuffles, 100), (starvings, 300), (idlings, 1000)):
        tally = detector(campaign)
        assert tally.count * one_in <= tally.out_of > 0, tally
    assert aimless_shuffles(campaign).cases == unthwarted_starvings(campaign).cases == []
    assert needless_starvings(campaign).cases == []
