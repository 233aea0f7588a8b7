"""A faulty experiment is refused, in words that name the fault."""

import threading

import pytest

import teaching
from teaching.engine.errors import BadValue, QuriltaiError
from teaching.study.experiments.experiment import Experiment


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"runs": 0}, "runs must be at least 1"),
        ({"turns": "8"}, "turns must be a whole number"),
        ({"workers": 0}, "workers must be at least 1"),
        ({"executor": "dask"}, "get_executor"),
        ({"realm": "nowhere"}, "no realm called"),
        ({"scenario": None, "runs": 5}, "which scenario"),
    ],
)
def test_a_faulty_argument_is_named(valley, keywords, message):
    with pytest.raises(QuriltaiError, match=message):
        teaching.experiment(**{"scenario": valley, **keywords})


@pytest.mark.parametrize(
    ("arms", "message"),
    [
        ({"a": {"readng": "panic"}}, "In the arm “a”.*Did you mean “reading”"),
        ({"a": {"seed": 3}}, "first_seed"),
        ({"a": "panic"}, "must be a dictionary"),
        ({"a": {"orders": "Ada: raid Ada"}}, "In the arm “a”.*two armies"),
        ({"a": {}, "b": {"chapter": "old-age"}}, "different dates"),
        ({1: {}}, "label is text"),
        (dict.fromkeys("abcdefghijklm"), "at most 12"),
    ],
)
def test_a_faulty_arm_is_refused_before_anything_runs(studied_valley, arms, message):
    with pytest.raises(QuriltaiError, match=message):
        Experiment(studied_valley, arms)


def test_a_campaign_under_one_reading_cannot_take_up_its_rival():
    campaign = teaching.Campaign("mongol-1206", reading="terror-stiffens")
    with pytest.raises(BadValue, match="rival readings"):
        Experiment(campaign, {"a": {"reading": "terror-no-effect"}})
    assert len(Experiment(campaign, {"a": {"reading": "wet-years"}}).readings["a"]) == 2


def test_a_slip_in_a_doctrine_says_where_it_can_be_found_again(valley):
    with pytest.raises(ZeroDivisionError) as caught:
        Experiment(valley, {"a": {"doctrines": {"hill": lambda view, polity: 1 / 0}}}).run(
            workers=1
        )
    assert caught.value.__notes__ == ["In the arm “a”, with seed 0, in Spring 1300."]


def test_a_doctrine_that_cannot_travel_or_misbehaves_is_named(valley):
    lock = threading.Lock()
    with pytest.raises(BadValue, match="cannot be sent"):
        Experiment(valley, {"a": {"doctrines": {"hill": lambda view, polity: lock and []}}})
    with pytest.raises(BadValue, match="arm “a”, with seed 0, in Spring 1300"):
        Experiment(valley, {"a": {"doctrines": {"hill": lambda view, polity: [3]}}}).run(workers=1)
