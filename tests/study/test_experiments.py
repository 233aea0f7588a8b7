"""What an experiment plays and finds, and how it is stopped and carried on."""

import gc
import io
import sys
import threading

import pytest
from pandas.testing import assert_frame_equal

import teaching
from teaching.study import control, measures
from teaching.study.experiments import findings, pace, tables
from teaching.study.experiments.arms import plan_arms
from teaching.study.experiments.experiment import Experiment
from teaching.study.experiments.runs import Runner

RAID = {"orders": "Ada: raid Dag"}


def finished(*arguments, executor=None, workers=1, **keywords):
    experiment = Experiment(*arguments, **keywords)
    experiment.run(executor, workers)
    return experiment


def results(*arguments, **keywords):
    return teaching.experiment(*arguments, workers=1, **keywords)


def test_a_run_is_the_campaign_of_its_seed(studied_valley):
    arms = {"calm": {}, "raid": RAID, "panic": {**RAID, "reading": "panic"}}
    table = results(studied_valley, arms, runs=4, turns=3, first_seed=10).table()
    assert table[["arm", "seed"]].values.tolist() == [[a, s] for a in arms for s in range(10, 14)]

    def alarm(seed):
        campaign = teaching.Campaign(studied_valley, seed=seed)
        campaign.step(RAID["orders"])
        return campaign.world()["alarm"].iloc[-1]

    assert table["alarm"].tolist() == [*[10] * 4, *map(alarm, range(10, 14)), *[40] * 4]


def test_the_collector_rests_until_a_run_is_summed_up(campaign):
    (arm,) = plan_arms(campaign, None)
    assert Runner(arm, 2, lambda game: gc.isenabled())(0) is False
    assert gc.isenabled()


def test_measures_follow_the_chosen_realm(valley):
    table = results(valley, {"raid": RAID}, runs=1, turns=2, realm="Keep").table()
    row = table.loc[0, ["territory", "largest", "tax", "losses", "foremost"]]
    assert row.tolist() == [2, 4, 1, 1200, "River Folk"]


def test_an_order_is_tested_from_where_the_campaign_stands(campaign):
    campaign.run(turns=5)
    before = campaign.game.node
    experiment = finished(campaign, {"wait": {}, "raid": RAID}, runs=8, turns=2)
    assert (experiment.date(0), experiment.date(2)) == ("Summer 1301", "Winter 1301")
    assert len(set(experiment.values("raid", "alarm"))) > 1, "Each run has its own luck."
    assert "higher in all 8 runs" in findings.findings(experiment, "alarm")[0]
    assert campaign.game.node is before and campaign.players == ["ada"]


def test_the_player_plays_the_turn_of_the_order_and_the_computer_plays_on(toy):
    def raids(view, polity):
        return [("Ada: raid Dag", "At once.")] if view.men("dag") else []

    campaign = teaching.Campaign("valley", player="ada", doctrines={"river": raids})

    def turns_of_raids(arms):
        def told(game):
            return [n.turn for n in game.node.line() if any(e.key == "raided" for e in n.events)]

        return [Runner(arm, 3, told)(0) for arm in plan_arms(campaign, arms)]

    assert turns_of_raids({"no order": {}, "raid": RAID}) == [[2], [1]]
    assert turns_of_raids({"no orders in any arm": {}}) == [[1]]


def test_my_own_result_is_placed_among_the_runs(campaign):
    campaign.step()
    campaign.step(RAID["orders"])
    alarm = campaign.world()["alarm"].iloc[-1]
    arms = {"raid": RAID, "wait": {}}
    experiment = finished(campaign.branch(1), arms, runs=20, turns=3, realm="hill")
    assert (experiment.mine["alarm"], experiment.mine["losses"]) == ([10, alarm], [0, 1200])
    values = experiment.values("raid", "alarm", 1)
    said = findings.my_place(experiment, "alarm")
    assert said.startswith(f"Your own campaign stood at {alarm} points in Autumn 1300: ")
    assert f"level with {values.count(alarm)} " in said and "ordinary range of luck" in said
    assert findings.order_or_luck(experiment, "alarm").startswith("The order counted for more")
    assert findings.order_or_luck(experiment, "tax").startswith("Neither the order nor luck")

    for runs, verdict in [(10, "It takes 20 runs to say"), (20, "That is unusually high")]:
        experiment = finished(campaign.branch(1), dict(reversed(arms.items())), runs, turns=1)
        assert f"above every run of “wait”. {verdict}" in findings.my_place(experiment, "alarm")
    assert finished(campaign, runs=1, turns=1).mine == {}, "Nothing has been played from here."


def test_an_order_that_changes_nothing_counts_for_less_than_luck(campaign):
    arms = {"raid": RAID, "and banish": {"orders": [RAID["orders"], "Ada: banish Béa"]}}
    said = findings.order_or_luck(finished(campaign, arms, runs=10, turns=1), "alarm")
    assert said.startswith("Luck counted for more than the order")


def test_an_order_is_weighed_against_luck_only_with_enough_runs_and_no_other_change(campaign):
    def verdict(other, runs):
        experiment = finished(campaign, {"raid": RAID, "other": other}, runs, turns=1)
        return findings.order_or_luck(experiment, "alarm")

    assert verdict({}, 5) == "It takes at least 10 runs to weigh the order against luck."
    assert verdict({**RAID, "parameters": {"alarm.rise_max": 90}}, 10) == ""


def test_a_change_that_never_came_into_play_is_pointed_out(studied_valley):
    arms = {"calm": {}, "panic": {"reading": "panic"}, "raid": RAID}
    said = results(studied_valley, arms, runs=5, turns=2).findings()
    assert said[-1].startswith("In “panic”, nothing that is measured differed from “calm”")


def test_a_player_who_is_left_without_orders_is_pointed_out(valley):
    said = findings.cautions(Experiment(valley, {"a": {"player": "ada"}}))
    assert said[1:] == ["As a player, Ada the Bold will give no further orders."]


def test_losses_count_from_the_experiment_s_first_turn(campaign):
    campaign.step(RAID["orders"])
    campaign.step()
    assert finished(campaign.branch(1), runs=1, turns=1, realm="hill").mine["losses"] == [0, 0]


def test_the_record_is_placed_in_the_spread(studied_valley):
    found = results(studied_valley, runs=3, turns=16, realm="hill")
    assert found.findings()[-1] == (
        "The record’s map of the end of 1303 has 0 places. "
        "That is below every run of “Usual rules”."
    )
    assert found.events()["happened: Usual rules"].to_dict() == {"comet": 0, "keep": 0}
    assert found.cells()["obeyed: Usual rules"].sum() == 2
    assert found._experiment.fan("Usual rules", "territory") == [(2, 2, 2, 2, 2)] * 17


@pytest.mark.parametrize("interrupted", [False, True])
def test_stopping_keeps_the_paired_runs_and_it_can_go_on(valley, interrupted):
    arms = {"calm": {}, "raid": RAID}
    experiment, cancelled = Experiment(valley, arms, runs=6, turns=2), threading.Event()

    def stop(done, total):
        assert total == 12
        if done == 5 and interrupted:
            raise KeyboardInterrupt
        if done == 5:
            cancelled.set()

    experiment.run(workers=1, on_progress=stop, cancelled=cancelled)
    partial = experiment.so_far()
    assert findings.extent(experiment).startswith("2 runs of the 6 planned")
    experiment.run(workers=1)
    assert (partial.runs, len(tables.runs(partial))) == (2, 4)
    assert_frame_equal(tables.runs(experiment), results(valley, arms, runs=6, turns=2).table())


def test_an_interrupt_returns_what_was_finished_and_it_can_carry_on(valley, tmp_path):
    flag = tmp_path / "interrupt"

    def interrupts(view, polity):
        if view.seed == 2 and flag.exists():
            raise KeyboardInterrupt
        return []

    flag.touch()
    found = results(valley, {"a": {"doctrines": {"hill": interrupts}}}, runs=4, turns=1)
    assert (found.runs, repr(found).split(",")[0]) == (2, "2 runs of the 4 planned")
    flag.unlink()
    assert found.carry_on(workers=1).table()["seed"].tolist() == [0, 1, 2, 3]


def test_with_no_run_finished_it_still_shows(studied_valley):
    experiment = Experiment(studied_valley, runs=2, turns=16)
    assert tables.runs(experiment).empty and findings.summary(experiment)[1] == findings.NO_RUNS
    assert tables.cells(experiment)["fell: Usual rules"].isna().all()
    assert tables.events(experiment)["happened: Usual rules"].isna().all()


@pytest.mark.parametrize("is_terminal", [False, True])
def test_progress_goes_only_to_a_terminal_s_stderr(valley, monkeypatch, capsys, is_terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    results(valley, runs=2, turns=1)
    assert stderr.getvalue().startswith("0 of 2 campaigns played") == is_terminal
    assert bool(stderr.getvalue()) == is_terminal
    assert "\n" not in stderr.getvalue() + capsys.readouterr().out


def test_the_time_left_is_measured_from_the_runs_of_this_sitting(monkeypatch):
    clock = iter([0, 0, 5, 20])
    monkeypatch.setattr(pace, "perf_counter", lambda: next(clock))
    monkeypatch.setattr(pace, "cores", lambda: 2)
    watch = pace.Stopwatch()
    watch.note(50, 100)
    watch.note(51, 100)
    assert str(watch) == "51 of 100 campaigns played"
    watch.note(60, 100)
    assert (watch.seconds_left, str(watch)[-19:]) == (80, "about a minute left")


def test_a_doctrine_that_remembers_starts_afresh_in_each_run(valley):
    calls = []

    def raids_first(view, polity):
        calls.append(view.turn)
        return [("Dag: raid Ada", "At once.")] if len(calls) == 1 else []

    arms = {"a": {"doctrines": {"hill": raids_first}}}
    assert finished(valley, arms, runs=3, turns=2).values("a", "losses") == [3000] * 3


def test_the_quick_count_of_places_agrees_with_the_map():
    game = teaching.Campaign("mongol-1206").game
    state, cells = game.node.state, game.view.cells
    paying = [cells[key].changed("submission", "Tributary") for key in ("zhongdu", "qocho")]
    vassal = game.view.polities["jin"].changed("overlord", "song")
    node = game.tree.grow(game.node, state.with_entities([*paying, vassal]), (), game.node.edition)
    for realm in ("mongols", "jin", "song"):
        counted = measures.series(game.setting, node.line(), realm)
        maps = [control.controls_in(each.state) for each in node.line()]
        assert counted["territory"] == [len(control.sphere(each, realm)) for each in maps]
        assert counted["largest"] == [measures.largest_power(each)[1] for each in maps]
