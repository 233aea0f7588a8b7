"""Marking students' whole folders, as a hub or the app keeps them."""

import os
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from teaching.classroom.handin import write_handin
from teaching.classroom.homework.work import Work
from teaching.classroom.marking import uploads
from teaching.classroom.marking.opening import opened
from teaching.launcher.notebooks import hand_out
from tests.classroom.students import write_assignment


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    hand_out(folder := tmp_path_factory.mktemp("handouts"))
    return folder


@pytest.fixture
def assignment(handouts, studied_valley):
    shutil.copytree(handouts, "handouts")
    return write_assignment(studied_valley.parent)


def enrolled(assignment, name, hands_in=False, save=""):
    shutil.copytree("handouts", home := Path("students", name))
    with chdir(home / "assignments"):
        work = Work(assignment)
        work.enrol(name, name.title(), analyst=False)
        work.campaigns[0].run(2)
        work.write("prediction", "It will hold.")
        if hands_in:
            write_handin(work.file, work.handin())
        work.close()
    if save:
        (home / save).parent.mkdir(parents=True, exist_ok=True)
        work.campaigns[0].save(home / save)
    return home


@pytest.mark.parametrize("source", ["students", "students.zip"])
def test_only_the_work_of_a_student_with_no_hand_in_is_listed(assignment, source):
    enrolled(assignment, "ann", hands_in=True, save="debrief/lesson/ann.quriltai")
    enrolled(assignment, "bo", save="mine.quriltai")
    home = enrolled(assignment, "cy")
    (latest,) = home.rglob("*.quriltai")
    for name in ("a.quriltai", "z.quriltai"):
        os.utime(shutil.copy(latest, latest.with_name(name)), (10**9, 10**9))
    shutil.make_archive("students", "zip", ".", "students")
    marking = opened(Path(source), assignment.file, workers=1)
    assert [student.name for student in marking.students] == ["Ann"]
    unread = {
        f.arrival.name.removeprefix("students/"): f.checked.problem for _, f in marking.unread
    }
    assert unread == dict.fromkeys(
        ("bo/mine.quriltai", latest.relative_to("students").as_posix()),
        "The file is a campaign's save, not a hand-in.",
    )


def test_a_class_view_of_saves_shows_each_student_once(assignment):
    enrolled(assignment, "ann", save="debrief/lesson/ann.quriltai")
    enrolled(assignment, "bo")
    assert sorted(r.name.split("/")[0] for r in opened(Path("students")).results) == ["ann", "bo"]


def test_files_that_are_passed_over_do_not_count_towards_the_limit(assignment, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 1)
    enrolled(assignment, "ann", hands_in=True)
    assert len(list(uploads.uploads_in(Path("students")))) == 1


def test_a_notebook_or_a_save_that_was_uploaded_is_not_passed_over(tmp_path):
    names = ["ann/autosaves/a.handin", "ann/work.ipynb", "bo/index.quriltai", "cy/a.ipynb"]
    for name in (*names, "ann/autosaves/a.quriltai"):
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"x")
    assert [each.name for each in uploads.uploads_in(tmp_path / "class")] == names
