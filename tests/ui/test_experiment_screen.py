import csv
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ipywidgets
import pytest

import teaching
from teaching.campaign.scenario import bundled_scenarios
from teaching.study.experiments import findings, pace, runs, workers
from teaching.study.experiments.experiment import Experiment
from teaching.study.experiments.fan_chart import fan_chart
from teaching.study.matching import NEVER, OUTSIDE, STATUSES
from teaching.ui.experiments import bench, experiment
from teaching.ui.experiments.falls import GAPS, OFTEN, _tint, places_in_doubt
from teaching.ui.experiments.happenings import _count
from teaching.ui.experiments.question import Question
from teaching.ui.experiments.variations import debates, doctrines_of
from tests.campaign.toy.fixtures import campaign, studied_valley, toy, valley
from tests.ui.player import Player, Reading

__all__ = ["campaign", "studied_valley", "toy", "valley"]
PATIENCE = 60


@pytest.fixture(autouse=True)
def on_threads(monkeypatch):
    """The toy rules are installed in this process only."""
    monkeypatch.setattr(workers, "_own_pool", lambda count: ThreadPoolExecutor(1))


@pytest.fixture
def gate(monkeypatch):
    """Seeds from 6 on wait until it is opened."""
    opened, reached, play = threading.Event(), threading.Event(), runs.Runner.__call__

    def held(runner, seed):
        if seed >= 6:
            reached.set()
            assert opened.wait(PATIENCE)
        return play(runner, seed)

    monkeypatch.setattr(runs.Runner, "__call__", held)
    opened.reached = reached
    yield opened
    opened.set()


class Student(Player):
    def __init__(self, campaign=None, page=None):
        self.page = page or teaching.experiment(campaign)
        self.page.cover = None  # Unlike the play screen, nothing ever lies over it.

    def set(self, **fields):
        for name, value in fields.items():
            menu = f"set {name.replace('_', '-')}"
            choices = re.search(
                f"<select data-choose='{menu}'>(.*?)</select>", self.screen.form.value
            )
            assert not choices or f"value='{value}'" in choices[1], f"{menu} lacks {value}"
            self.choose(menu, value)

    def wait(self):
        self.screen.background.thread.join(PATIENCE)
        assert not self.screen.is_running

    def run(self, **fields):
        self.set(**fields)
        self.click("run")
        assert self.read("notice").text == ""
        self.wait()
        return self.screen.experiment

    def sees(self, pane):
        return Reading(getattr(self.screen.answer, pane).value)


@pytest.fixture
def played(studied_valley):
    """Ada banishes Béa and raids in the second turn, and plays on to the sixth."""
    campaign = teaching.Campaign(studied_valley, seed=7, player="ada")
    campaign.step()
    campaign.step(["Ada: raid Dag", "Ada: banish Béa"])
    campaign.run(4)
    return campaign


def question_the_raid(student):
    given = re.search(r"value='(\d)'[^>]*>Ada the Bold: raid", student.screen.form.value)
    student.set(given=given[1])


def test_my_decision_is_tested_against_no_order_and_my_result_is_marked(played):
    student, before = Student(played), played.game.node
    assert "Was it my decision, or luck?" in student.read("form").text
    question_the_raid(student)
    found = student.run(runs=10)
    assert (found.arms, found.date(0), found.date(found.turns)) == (
        ["Raid Dag", "No order"],
        "Summer 1300",
        str(played.date),
    )
    assert [[type(o).__name__ for o in arm.orders] for arm in found._arms] == [
        ["Raid", "Banish"],
        ["Banish"],
    ]
    student.click("view", "measure", "alarm")
    alarm, said = played.world()["alarm"].iloc[-1], student.sees("sentences").text
    assert re.search(r"apart. “No order” came out [\d.]+ points lower than “Raid Dag”", said)
    assert f"Your own campaign stood at {alarm} points" in said
    assert "1301 The order counted for more than luck" in said
    assert f"★ You: {alarm}" in student.sees("figure").text
    assert [name for name, _ in student.sees("figure").tags].count("circle") == 20
    assert "After that one turn the computer plays your part" in student.read().text
    assert "cannot test what its own rules assume" in student.read().text
    assert played.game.node is before


def test_the_alternatives_are_the_legal_orders_of_the_same_slot(played):
    student = Student(played)
    question_the_raid(student)
    assert "value='Banish'" not in student.screen.form.value
    student.set(other_verb="Raid")
    student.click("run")
    assert "The two orders are the same" in student.read("notice").text
    student.set(other_verb="Walk", other_target="keep")
    assert student.run(runs=5).arms == ["Raid Dag", "Walk to Keep"]


def test_an_order_of_the_present_turn_can_be_tried_before_it_is_given(campaign):
    student = Student(campaign)
    found = student.run(mine_verb="Raid", runs=5)
    assert (found.arms[1], found.mine, found.turns) == ("No order", {}, 12)
    assert min(found.values(found.arms[0], "alarm")) > max(found.values("No order", "alarm"))


def test_my_result_is_that_of_the_branch_that_i_am_on(played):
    mine, alarm = played.game.node, played.world()["alarm"].iloc[-1]
    played.go_to(mine.line()[1])
    played.run(5)
    played.go_to(mine)
    assert Student(played).run(runs=5).mine["alarm"][-1] == alarm > 10


def test_a_reading_shows_its_debate_and_its_note_in_place(played):
    student = Student(played)
    student.click("ask", "reading", "Did raids matter?")
    form = student.read("form").text
    assert "Raids spread panic" in form and "5 → 30" in form and "Tolls <b>paid</b>" in form
    student.click("read", "note", "monk")
    assert "All was burnt at the ford" in student.read("note").text
    student.click("close-note")
    assert student.read("note").text == ""
    found = student.run(runs=5, turns=4)
    assert found.arms == ["Usual rules", "Raids spread panic"]
    assert found._arms[1].setting.parameters.alarm.rise_min == 30
    assert "Nine runs in ten" not in student.sees("figure").text
    assert "The record has no map within these years" in student.sees("figure").text
    student.click("read", "note", found.readings["Raids spread panic"][0].note)
    assert "Tolls <b>paid</b>" in student.read("note").text


def test_doctrines_can_be_compared_under_a_reading(played):
    student = Student(played)
    student.click("ask", "doctrine")
    found = student.run(reading="panic", runs=5, turns=4)
    assert [arm.setting.parameters.alarm.rise_min for arm in found._arms] == [30, 30]
    assert "Every run follows the reading “Raids spread panic”" in student.read().text
    assert "Raids spread panic" in fan_chart(found, "alarm").get_suptitle()


def test_any_of_three_arms_can_be_the_one_that_the_others_are_compared_with(studied_valley):
    raid = {"orders": "Ada: raid Dag"}
    arms = {"calm": {}, "raid": raid, "panic": {**raid, "reading": "panic"}}
    found = teaching.experiment(studied_valley, arms, runs=5, turns=1, workers=1)
    student = Student(page=bench.Bench(experiment=found._experiment))
    student.click("view", "measure", "alarm")
    student.choose("view against", "2")
    assert "“calm” came out 30 points lower than “panic”" in student.sees("sentences").text
    student.choose("view against", "0")
    assert "“panic” came out 30 points higher than “calm”" in student.sees("sentences").text
    assert found.findings("alarm", against="panic")[0].startswith("“calm” came out 30 points lower")


def test_what_the_model_misses_is_a_click_from_the_question_and_from_the_events(played):
    student = Student(played)
    student.click("read", "misses", pane="form")
    assert "What the model gets wrong" in student.read("note").text
    student.click("ask", "luck")
    student.run(runs=5, turns=16)
    student.click("view", "figure", "events")
    assert "read misses" in student.sees("figure").controls
    assert "Seen in at least one run: 0 of 1." in student.sees("figure").text


def test_an_event_that_no_run_had_a_chance_of_is_not_called_a_miss():
    none = dict.fromkeys(STATUSES, 0)
    assert Reading(_count(none | {OUTSIDE: 5}, 5)).text == OUTSIDE
    assert Reading(_count(none | {OUTSIDE: 4, NEVER: 1}, 5)).text == "never"


def test_places_on_which_the_arms_agree_are_not_listed_as_differing(valley, monkeypatch):
    found = Experiment(valley, {"a": {}, "b": {}})
    cells = found.start.tables["cell"]
    first, second, *_ = (key for key in cells if cells[key].seat in ("", key))
    shares = {"a": {first: 0.5, second: 0.5}, "b": {first: 0.5, second: 1}}
    monkeypatch.setattr(found, "shares", lambda arm, what: shares[arm])
    listed = Reading(places_in_doubt(found, "fell")).text
    assert listed == f"Where they differ most a b {cells[second].name} 50% 100%"
    shares["b"] = shares["a"]
    assert Reading(places_in_doubt(found, "fell")).text.startswith("Where luck has most say")


def test_a_number_shows_its_range_and_refuses_what_lies_outside(played):
    student = Student(played)
    student.click("ask", "number")
    student.set(parameter="alarm.rise_max")
    form = student.read("form").text
    for fact in ("The most that a raid adds", "points, from 5 to 1,000", "scenario's own rules"):
        assert fact in form
    for typed in ("4", "many", "", "²", "9" * 5000):
        student.set(value=typed)
        assert "whole number from 5 to 1,000" in student.read("notice").text
    student.click("run")
    assert "whole number" in student.read("notice").text and student.screen.experiment is None
    student.set(value="9")
    student.click("run")
    assert "9 already" in student.read("notice").text
    found = student.run(value="1,000", opening="valley/old-age", runs=5)
    assert found.arms == ["The number at 20", "The number at 1,000"]
    assert "sets “The most that a raid adds” to 1,000" in findings.cautions(found)[-1]
    assert (found.date(0), found.turns) == ("Autumn 1335", 4)


def test_a_campaign_whose_folder_has_gone_can_still_be_questioned(played, studied_valley):
    shutil.rmtree(studied_valley)
    student = Student(played)
    student.click("ask", "luck")
    assert student.run(runs=5, turns=4).runs == 5


def test_a_doctrine_is_for_one_realm_or_for_everyone(toy):
    student = Student()
    found = student.run(realm="hill", runs=5, turns=4)
    assert (found.arms, list(found._arms[1].doctrines)) == (["Wander", "Stay"], ["hill"])
    student.click("question")
    student.click("set", "doctrine", "wander")
    student.click("set", "doctrine", "stay")
    assert "Keep at least one" in student.read("notice").text
    found = student.run(followers="everyone")
    assert (found.arms, list(found._arms[0].doctrines)) == (["Stay"], ["everyone"])


def test_cancel_keeps_the_finished_runs_and_it_can_carry_on(toy, gate):
    student = Student()
    student.set(runs=20, turns=4)
    student.click("run")
    assert gate.reached.wait(PATIENCE)
    student.send("run")  # the second half of a double click
    student.click("cancel")
    gate.set()
    student.wait()
    kept = student.screen.answer.experiment.runs
    assert 3 <= kept < 20 and f"{kept} runs of the 20 planned" in student.read("heading").text
    assert "so far" in student.sees("sentences").text
    student.click("carry-on")
    student.wait()
    assert "20 runs, each played 2 ways" in student.read("heading").text
    student.click("more")
    student.wait()
    assert student.screen.answer.experiment.seeds == list(range(40))


@pytest.mark.parametrize("how", ["closed", "rerun"])
def test_closing_it_or_running_its_cell_again_stops_it(toy, gate, monkeypatch, how):
    monkeypatch.setattr("teaching.ui.reruns._BY_CELL", {})
    monkeypatch.setattr("teaching.ui.reruns.running_cell", lambda: ("cell", "first run"))
    student = Student()
    student.set(runs=100, turns=4)
    student.click("run")
    scene = student.screen
    assert gate.reached.wait(PATIENCE)
    monkeypatch.setattr("teaching.ui.reruns.running_cell", lambda: ("cell", "second run"))
    student.page.close() if how == "closed" else teaching.experiment()
    gate.set()
    scene.background.thread.join(PATIENCE)
    assert not scene.is_running and scene.experiment.runs < 10
    assert scene.widget.comm is None


def test_a_fault_in_a_run_is_shown_and_nothing_hangs(toy):
    broken = teaching.Campaign("valley", doctrines={"hill": lambda view, polity: [3]})
    student = Student(broken)
    student.click("ask", "luck")
    student.run(opening="mine", runs=5)
    assert "must return (order, reason) pairs" in student.read("notice").text
    assert student.offered("question", pane="controls")


def test_every_figure_is_drawn_and_no_widget_is_left_behind(played):
    before = len(ipywidgets.widgets.widget._instances)
    student = Student(played)
    for _ in range(2):
        student.click("ask", "doctrine")
        student.run(realm="hill", runs=5, turns=16)
        assert [a["title"] for _, a in student.sees("figure").tags if "title" in a][:2] == [
            "The record, as of Spring 1300: 2",
            "The record, as of the end of 1303: 0",
        ]
        student.click("view", "figure", "spread")
        assert "◆ The record: 0" in student.sees("figure").text
        student.click("view", "figure", "events")
        assert "It falls. Note never never" in student.sees("figure").text
        student.click("view", "figure", "map")
        student.choose("view what", "obeyed")
        inking = student.screen.answer.falls.plate.tints
        assert "Always" in "".join(pane.value for pane in inking.panes)
        student.choose("view layer", "-1")
        assert "Always" not in "".join(pane.value for pane in inking.panes)
        student.click("question")
    student.page.close()
    assert len(ipywidgets.widgets.widget._instances) == before


def test_a_share_is_shaded_as_its_key_says():
    labels = [_tint(OFTEN, share).label for share in (0, 0.001, 0.25, 0.5, 0.76, 0.9999, 1)]
    assert labels == [
        "Never",
        *["Up to 1 run in 4"] * 2,
        "Up to half",
        *["Most runs"] * 2,
        "Always",
    ]
    ranks = [[*GAPS.values()].index(_tint(GAPS, gap)) for gap in (-1, -0.15, 0, 0.35 - 0.2, 0.4)]
    assert ranks == [0, 1, 2, 3, 4]


def test_results_from_code_show_their_labels_as_text_and_export(studied_valley, monkeypatch):
    label = "=<blink>$5 and $6"
    arms = {"calm": {}, label: {"orders": "Ada: raid Dag"}}
    found = teaching.experiment(studied_valley, arms, runs=5, turns=16, workers=1)
    assert list(found._repr_mimebundle_()) == ["text/plain"]
    monkeypatch.setattr(experiment, "in_a_notebook", lambda: True)
    assert len(found._repr_mimebundle_()) == 2
    student = Student(page=bench.Bench(experiment=found._experiment))
    for figure in ("spread", "map", "events", "time"):
        student.click("view", "figure", figure)
        assert label in student.read().text
        assert "blink" not in {name for name, _ in student.read().tags}
    Path("experiment-1").write_text("Mine.", encoding="utf-8")
    student.click("export")
    assert "experiment-2" in student.read("notice").text
    written = {path.name: path.read_bytes() for path in Path("experiment-2").iterdir()}
    for name in ("chart-territory.png", "chart-alarm.png", "map-1.png", "map-2.png"):
        assert written[name].startswith(b"\x89PNG")
    rows = list(csv.DictReader(written["runs.csv"].decode("utf-8-sig").splitlines()))
    assert [int(row["alarm"]) for row in rows] == found.table()["alarm"].tolist()
    assert rows[-1]["arm"] == f"'{label}"
    assert Path("experiment-1").read_text(encoding="utf-8") == "Mine."


def test_the_play_screen_opens_it_and_going_back_stops_it(gate, monkeypatch):
    monkeypatch.setattr(pace, "seconds_a_turn", lambda scenario: 0.01)
    player = Player(teaching.Campaign("sengoku-1551", player="Nobunaga"))
    player.send("experiment")
    scene = player.page.cover
    for does in ("set turns 1", "set runs 100", "run"):
        player.send(does)
    assert gate.reached.wait(PATIENCE)
    player.click("back")
    gate.set()
    scene.background.thread.join(PATIENCE)
    assert player.page.cover is None and 0 < scene.experiment.runs < 10


@pytest.fixture(scope="module")
def installed():
    return Question(None)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_doctrine_and_reading_is_offered_at_a_size_that_fits_a_lesson(installed, name):
    installed.set("opening", name)
    scenario, offered = installed.scenario, set()
    doctrines = doctrines_of(scenario.setting.ruleset)
    assert len(doctrines) >= 3 and all(doctrines.values())
    for asked in [("doctrine",), *(("reading", each) for each in debates(scenario.description))]:
        installed.ask(*asked)
        arms = installed.variation.arms(installed.realm)
        offered |= {arm.get("reading") for arm in arms.values()}
        turns = len(arms) * installed.runs * installed.turns
        assert installed.runs >= 10 and turns < 1.3 * pace.turns_in_a_minute(scenario.setting)
    assert offered == {None, *(reading.id for reading in scenario.readings)}
    assert all(each.note in scenario.description.research.notes for each in scenario.readings)
