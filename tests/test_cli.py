"""The `quriltai` command, apart from JupyterLab itself."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

import teaching
from teaching import cli, console
from teaching.campaign.chronicle import QUIET
from teaching.storage.saves import write_save
from tests.campaign.toy.game import DATA, install
from tests.campaign.toy.study import furnish

COMMAND = [sys.executable, "-m", "teaching"]


@pytest.fixture
def quriltai(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))

    def run(*arguments):
        return cli.main(arguments), *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def played():
    campaign = teaching.Campaign("mongol-1206", seed=7)
    campaign.run(turns=3)
    return campaign


def test_run_prints_the_chronicle_of_that_seed(quriltai, played):
    status, out, err = quriltai("run", "mongol-1206", "--seed", "7", "--turns", "3")
    assert (status, err) == (0, "")
    assert f"\n\n{played.chronicle()}\n\n" in out
    assert cli.SIMULATED in out
    assert "Winter 1206, turn 3, seed 7" in out


def test_a_brief_run_tells_only_great_events(quriltai, played):
    _, out, _ = quriltai("run", "mongol-1206", "--seed=7", "--turns=3", "--brief")
    seasons = str(played.chronicle(weight=3)).split("\n\n")
    told = [season for season in seasons if QUIET not in season]
    assert told and out.split("\n\n")[1:-1] == told


def test_only_a_brief_run_leaves_out_quiet_seasons(quriltai, monkeypatch):
    install(monkeypatch)
    full, brief = (quriltai("run", "valley", "--turns=2", *how)[1] for how in ([], ["--brief"]))
    assert f"Spring 1300\n  {QUIET}" in full
    assert "Spring 1300" not in brief and brief.split("\n\n")[1] == "No great event happened."


def test_run_takes_a_chapter_and_a_reading(quriltai, monkeypatch, tmp_path):
    install(monkeypatch)
    folder = furnish(shutil.copytree(DATA / "scenarios" / "valley", tmp_path / "mine"))
    status, out, _ = quriltai("run", str(folder), "--chapter=old-age", "--reading=panic")
    assert status == 0
    assert "Chapter: After Ada\nReading: Raids spread panic" in out
    assert "\nAutumn 1335\n" in out


@pytest.mark.parametrize(
    ("given", "walks"),
    [([], True), (["stay"], False), (["Keep=stay"], False), (["stay", "hill=wander"], True)],
)
def test_run_takes_doctrines(quriltai, monkeypatch, given, walks):
    install(monkeypatch)
    monkeypatch.setattr(cli, "NOTABLE", 0)
    status, out, _ = quriltai("run", "valley", "--turns=1", *(f"--doctrine={d}" for d in given))
    assert (status, "Dag walks" in out) == (0, walks)


def test_report_and_export_write_beside_the_save_or_where_told(quriltai, monkeypatch, tmp_path):
    install(monkeypatch)
    save = teaching.Campaign("valley", player="ada").save(tmp_path / "week 1.2.quriltai")
    before = save.read_bytes()
    status, out, _ = quriltai("report", save.name)
    assert (status, out) == (0, "Wrote week 1.2.html. Open it in a browser.\n")
    assert quriltai("report", save.name, "two", "--other", save.name)[0] == 0
    assert "Beside another campaign" in (tmp_path / "two.html").read_text(encoding="utf-8")
    assert quriltai("export", save.name)[0] == 0
    assert (tmp_path / "week 1.2-export" / "cells.geojson").exists()
    assert [quriltai(verb, save.name, save.name)[0] for verb in ("report", "export")] == [2, 2]
    assert save.read_bytes() == before


def test_run_stops_where_the_scenario_ends(quriltai, monkeypatch):
    monkeypatch.setattr(teaching.Campaign, "is_over", property(lambda self: self.turn >= 1))
    status, out, _ = quriltai("run", "mongol-1206", "--turns", "9999")
    assert status == 0
    assert "turn 1," in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rnu"], "rnu"),
        (["run"], "scenario"),
        (["run", "mongol-1260"], "mongol-1206"),
        (["run", "mongol-1206", "--turns", "-1"], "--turns"),
        (["run", "mongol-1206", "--seed", "seven"], "seven"),
        (["run", "mongol-1206", "--seed", "9" * 99], "seed"),
        (["run", "mongol-1206", "--sede", "7"], "--sede"),
        (["run", "mongol-1206", "--chapter", "xai"], "chapter"),
        (["run", "mongol-1206", "--reading", "wet-yaers"], "reading"),
        (["run", "mongol-1206", "--doctrine", "prudant"], "prudent"),
        (["run", "mongol-1206", "--doctrine", "Atlantis=prudent"], "Atlantis"),
        (["report"], "save"),
        (["report", "essay.txt"], "essay.txt"),
        (["export", "absent.quriltai"], "absent.quriltai"),
        (["rules", ""], "scenario"),
        (["verify", "absent.quriltai"], "absent.quriltai"),
        (["verify", "two\nlines\x1b[2J"], "lines"),
        (["verify", "essay.txt"], "essay.txt"),
        (["--foldr", "mine"], "--folder"),
        (["--port"], "--port needs a value"),
        (["--folder", ""], "folder"),
        (["--folder", "essay.txt"], "Choose another folder"),
        (["--no-browser", "run"], "run"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(quriltai, tmp_path, arguments, cause):
    essay = tmp_path / "essay.txt"
    essay.write_text("My essay", encoding="utf-8")
    status, out, err = quriltai(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("quriltai: ")
    assert err.removesuffix("\n").isprintable()
    assert cause in err
    assert "Quriltai itself" not in err
    assert list(tmp_path.iterdir()) == [essay]
    assert essay.read_text(encoding="utf-8") == "My essay"


@pytest.mark.skipif(sys.flags.dev_mode, reason="Development mode shows the traceback.")
def test_our_own_fault_gets_one_line_too(quriltai, monkeypatch):
    monkeypatch.setattr(cli, "rules_reference", lambda scenario: 1 // 0)
    status, _, err = quriltai("rules", "mongol-1206")
    assert (status, err.count("\n")) == (2, 1)
    assert "ZeroDivisionError" in err


def test_verify_passes_a_true_save(quriltai, played):
    played.save("true.quriltai")
    status, out, _ = quriltai("verify", "true.quriltai")
    assert status == 0
    assert out.startswith("Verified: ")


def test_verify_fails_a_save_that_another_seed_made(quriltai, played, tmp_path):
    write_save(tmp_path / "edited.quriltai", replace(played.as_save(), seed=8))
    status, out, _ = quriltai("verify", "edited.quriltai")
    assert status == 1
    assert out.startswith("Differs: in Spring 1206")


def test_verify_does_not_accuse_a_save_played_under_other_rules(quriltai):
    campaign = teaching.Campaign("mongol-1206", rules={"M-DREAD-2": lambda turn: None})
    campaign.step()
    campaign.save("own.quriltai")
    status, out, _ = quriltai("verify", "own.quriltai")
    assert status == 2
    assert out.startswith("Cannot verify: ")


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "“Hōjō Börte 京”"), ("cp1252", "“Hojo Börte ?”"), ("ascii", '"Hojo Borte ?"')],
)
def test_any_console_gets_the_nearest_letters_that_it_has(encoding, shown):
    program = "from teaching import console; console.prepare(); console.say({!a})"
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    said = [sys.executable, "-c", program.format("“Hōjō Börte 京”")]
    assert subprocess.check_output(said, env=environment).decode(encoding).strip() == shown
    done = subprocess.run([*COMMAND, "verify", "Hōjō"], env=environment, capture_output=True)
    assert shown[1:5] in done.stderr.decode(encoding)


@pytest.mark.parametrize("command", ["run", "rules"])
def test_a_closed_pipe_ends_it_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, command, "mongol-1206"], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_list_of_problems_keeps_its_lines_and_loses_its_control_codes(capsys):
    console.complain("2 problems:\n- one\x1b[2J\n- two\nthree")
    assert capsys.readouterr().err == "quriltai: 2 problems:\n- one [2J\n- two three\n"
