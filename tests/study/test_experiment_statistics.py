"""Intervals, percentiles and axes, and the sentences that report them."""

import random
from itertools import combinations
from statistics import fmean

import pytest

from teaching.study.experiments.contrast import (
    amount,
    contrast,
    fan_line,
    in_sentences,
    percentile,
    t_value,
    usual_gap,
)
from teaching.study.experiments.scales import value_scale


@pytest.mark.parametrize(("freedom", "tabled"), [(4, 2.776), (9, 2.262), (30, 2.042), (120, 1.980)])
def test_students_t_agrees_with_the_tables(freedom, tabled):
    assert t_value(freedom) == pytest.approx(tabled, rel=0.003)


def test_the_interval_holds_the_true_difference_nineteen_times_in_twenty():
    dice = random.Random(1)
    found = [contrast([dice.gauss(3, 5) for _ in range(8)], [0] * 8) for _ in range(2000)]
    assert 0.935 < sum(each.low < 3 < each.high for each in found) / 2000 < 0.965


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([1, 2, 3, 4], "It takes at least 5 runs"),
        ([0] * 5, "came out the same in all 5 runs. Up to 45% of further runs might go otherwise"),
        ([1] * 100, "came out 1 man higher than “a” in all 100 runs. Up to 3% of further runs"),
        ([5, -5, 4, -4, 1, -1], "tell “b” from “a”: on average it may be anything from 4.3 men"),
        ([1, 1, 1, 1, 0], "cannot tell “b” from “a”: they differed in too few runs"),
        ([2, 2, 2, -1, 0, 0], "higher in 3, lower in 1 and level in 2 of 6 runs."),
        ([1, 2, 3, 4, 5], "it was higher in all 5 runs."),
        ([1] * 5 + [0] * 1995, "0.003 men higher than “a” on average (from 0.0003 to 0.005,"),
        ([-9, -10, -11, -10, -10], "10 men lower than “a” on average (from 9.1 to 10.9, with 95%"),
    ],
)
def test_the_sentence_claims_no_more_than_the_runs_show(values, said):
    assert said in " ".join(in_sentences(contrast(values, [0] * len(values)), "b", "a", "men"))


@pytest.mark.parametrize(("runs", "percent"), [(20, 5), (20, 95), (8, 25), (8, 75)])
def test_a_further_run_falls_below_a_line_of_the_fan_as_often_as_it_says(runs, percent):
    dice = random.Random(1)
    samples = (sorted(dice.random() for _ in range(runs)) for _ in range(2000))
    below = fmean(fan_line(each, percent) for each in samples)
    assert below == pytest.approx(percent / 100, abs=0.01)


def test_the_fan_of_a_few_runs_encloses_them_all():
    assert [fan_line([10, 20, 40], each) for each in (5, 50, 95)] == [10, 20, 40]
    assert [fan_line([7], each) for each in (5, 50, 95)] == [7, 7, 7]


def test_percentiles_interpolate():
    assert [percentile([10, 20, 40], each) for each in (0, 25, 50, 75, 100)] == [10, 15, 20, 30, 40]


def test_amounts_are_written_plainly():
    written = [amount(n, "cities") for n in (0, 0.5, 1, 10, 19.96, 1200)]
    assert written == ["0 cities", "0.5 cities", "1 city", "10 cities", "20 cities", "1,200 cities"]


def test_the_usual_gap_is_the_mean_over_every_pair():
    values = [4, -1, 9, 4, 30]
    assert usual_gap(values) == pytest.approx(fmean(abs(a - b) for a, b in combinations(values, 2)))


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([0], [0, 1]), ([3, 3], [2, 3, 4]), ([82, 107.5], [80, 85, 90, 95, 100, 105, 110])],
)
def test_an_axis_encloses_its_values_in_round_numbers(values, ticks):
    assert [at for at, _ in value_scale(values).ticks] == ticks
