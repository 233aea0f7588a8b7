"""Recorded events that a campaign has no chance to bring about read as that, and no others do."""

from functools import cache

import pytest

import teaching
from teaching.study.against_record import AgainstRecord
from teaching.study.deeds import Act
from teaching.study.limits import why_impossible
from tests.study.scripted import scripted, with_events

MONGOL, SENGOKU = "mongol-1206", "sengoku-1551"
ALWAYS = {"iga-repels-oda", "suriagehara"}
EARLY = {*ALWAYS, "hiei-burnt", "shogun-takes-arms"}


@cache
def opening(scenario):
    return teaching.Campaign(scenario).game.node.state


@pytest.mark.parametrize(
    ("scenario", "chapter", "impossible"),
    [
        (MONGOL, None, set()),
        (MONGOL, "xia-1209", set()),
        (MONGOL, "jin-war-1211", set()),
        (MONGOL, "khwarazm-1219", set()),
        (MONGOL, "succession-1227", set()),
        (SENGOKU, None, EARLY),
        (SENGOKU, "kawanakajima-1553", EARLY),
        (SENGOKU, "okehazama-1560", EARLY),
        (SENGOKU, "road-to-kyoto-1568", EARLY),
        (SENGOKU, "encirclement-1570", {*ALWAYS, "hiei-burnt"}),
        (SENGOKU, "nagashino-1575", ALWAYS),
    ],
)
def test_each_opening_says_beforehand_what_it_cannot_produce(scenario, chapter, impossible):
    outcomes = AgainstRecord(teaching.Campaign(scenario, chapter=chapter)).outcomes
    to_come = [each for each in outcomes if each.status == "not yet"]
    context = {each.event.id for each in to_come if each.event.kind == "context"}
    assert {each.event.id for each in to_come if each.account} == impossible | context


@pytest.mark.parametrize("scenario", [MONGOL, SENGOKU])
def test_nothing_that_the_computer_players_have_done_is_called_impossible(scenario):
    comparison = AgainstRecord(teaching.Campaign(scenario))
    measured = comparison.description.frequencies
    to_come = [each for each in comparison.outcomes if each.status == "not yet"]
    assert {measured[each.event.id].happened for each in to_come if each.account} == {0}


def test_a_province_that_the_board_gives_whole_is_not_a_miss():
    campaign = scripted(SENGOKU, 4, {}, chapter="nagashino-1575")
    found = {each.event.id: each for each in AgainstRecord(campaign).outcomes}
    assert (found["tosa-united"].status, found["tosa-united"].happened) == (
        "outside the game",
        False,
    )
    assert found["nagashino"].status == "never"


@pytest.mark.parametrize(
    ("scenario", "act", "reason"),
    [
        (MONGOL, Act("sacked", "mongols", cell="merv"), ""),
        (MONGOL, Act("sacked", "khwarazm", cell="merv"), "The rules let only"),
        (MONGOL, Act("sacked", "mongols", cell="ongi"), "no city to sack"),
        (MONGOL, Act("revolted", "xia", "mongols"), ""),
        (MONGOL, Act("revolted", "khwarazm", "qara-khitai"), ""),
        (MONGOL, Act("revolted", "song", "jin"), "no rule can put it there"),
        (SENGOKU, Act("sacked", "oda", cell="yamashiro"), ""),
        (SENGOKU, Act("revolted", "oda", "imagawa"), "no rule can put it there"),
        (SENGOKU, Act("war", "oda", "local-powers"), ""),
        (SENGOKU, Act("alliance", "oda", "local-powers"), "no treaty"),
    ],
)
def test_a_teachers_record_meets_the_same_limits(scenario, act, reason):
    found = why_impossible(act, opening(scenario))
    assert reason in found and bool(found) == bool(reason)


def test_a_battle_that_may_have_come_before_a_chapter_is_not_a_miss(studied_valley):
    rows = [f"{date},,keep,battle,river,hill," for date in ("1335", "Autumn 1335")]
    campaign = scripted(with_events(studied_valley, *rows), 4, {}, chapter="old-age")
    statuses = [each.status for each in AgainstRecord(campaign).outcomes]
    assert statuses == ["outside the game", "never"]
