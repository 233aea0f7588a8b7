"""Who is in the class: a list that the teacher typed, or one that her course site exported."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teaching.classroom import xlsx
from teaching.classroom.assignment import plain_id
from teaching.engine.errors import BadValue
from teaching.engine.names import fold
from teaching.storage.problems import quoted
from teaching.storage.tables import MOST_COLUMNS, MOST_ROWS, TITLE_ROWS, find_header, split_lines
from teaching.storage.typed_text import LARGEST_TEXT, read_bytes, read_text

CANVAS, MOODLE = "Canvas", "Moodle"
_SPELLINGS = {
    "name": "name, student, full name, fullname, student name, studentname, nom complet, étudiant",
    "last": "last name, lastname, surname, family name, nom, nom de famille",
    "first": "first name, firstname, given name, forename, prénom",
    "id": "student id, studentid, student number, studentnumber, student no, id number, idnumber, "
    "sis user id, sis login id, integration id, login, login id, username, user id, netid, "
    "numéro étudiant, numéro d'étudiant, numéro d'identification, matricule",
    "site": "id, identifier, identifiant",
    "email": "email, e-mail, email address, e-mail address, courriel, adresse de courriel",
    "status": "status, statut",
}
COLUMNS = {fold(each): role for role, typed in _SPELLINGS.items() for each in typed.split(", ")}
_LIMITS = xlsx.Limits(10 * LARGEST_TEXT, tabs=200, rows=2 * MOST_ROWS, columns=MOST_COLUMNS)
_BLANKS = ("", "-", "n/a", "na", "#n/a", "null", "none", "?")
_POINTS_ROWS = ("points possible", "points possibles")
_TEST_STUDENTS = ("student, test", "test student", "test, etudiant", "etudiant, test")
_PARTICIPANT = re.compile(r"(?:participant|teilnehmer)\D{0,8}(\d+)", re.IGNORECASE)
_LATE = re.compile(r"\b(late|en retard)\b")


class Person(NamedTuple):
    """`account` is the course site's own number for them, as in "Canvas 340934"."""

    name: str
    ids: tuple[str, ...]
    account: str = ""
    late: bool = False

    def __str__(self) -> str:
        known_as = self.ids[0] if self.ids else self.account
        return f"{self.name} ({known_as})" if self.name else known_as


def _loosely(key: str) -> str:
    """A spreadsheet drops leading zeros, and a student may give half of an email address."""
    return fold(key.partition("@")[0]).lstrip("0")


class Roster:
    """`passed_over` tells of rows that have no id."""

    def __init__(self, people: Iterable[Person] = (), passed_over: Iterable[str] = ()) -> None:
        self.people, self.passed_over = list(people), list(passed_over)
        self._by_account = {person.account: person for person in self.people if person.account}
        self._exact: dict[str, set[Person]] = {}
        self._loose: dict[str, set[Person]] = {}
        for person in self.people:
            for key in map(plain_id, person.ids):
                self._exact.setdefault(key, set()).add(person)
                self._loose.setdefault(_loosely(key), set()).add(person)
            # No student sees Moodle's number, so an id that equals one does so by chance.
            if person.account.startswith(CANVAS):
                self._loose.setdefault(person.account.rpartition(" ")[2], set()).add(person)
        self._loose.pop("", None)

    def with_id(self, typed: str) -> Person | None:
        """None if it is nobody's, or more than one person's."""
        key = plain_id(typed)
        found = self._exact.get(key) or self._loose.get(_loosely(key), set())
        return next(iter(found)) if len(found) == 1 else None

    def with_account(self, account: str) -> Person | None:
        return self._by_account.get(account)

    def joined(self, other: "Roster") -> "Roster":
        """One list, in which someone who is on both has the ids of both."""
        people = {person: person for person in self.people}
        for theirs in other.people:
            known = filter(
                None, (self.with_account(theirs.account), *map(self.with_id, theirs.ids))
            )
            if ours := next(known, None):
                ids = tuple(dict.fromkeys((*people[ours].ids, *theirs.ids)))
                account, late = ours.account or theirs.account, ours.late or theirs.late
                people[ours] = Person(ours.name or theirs.name, ids, account, late)
            else:
                people[theirs] = theirs
        return Roster(people.values(), self.passed_over + other.passed_over)


def read_roster(path: Path) -> Roster:
    """From CSV or xlsx. It needs a column of ids or email addresses."""
    try:
        data = read_bytes(path, LARGEST_TEXT)
        text = _first_list(data) if xlsx.is_zip(data) else read_text(path)
        delimiter, header_row = find_header(text, COLUMNS, ("Name", "Student ID"))
        return roster_of(people_by_row(split_lines(text, delimiter), header_row))
    except BadValue as error:
        raise BadValue(f"The roster {path.name} cannot be used. {error}") from None


def is_filler(row: Sequence[str]) -> bool:
    """A comment, or a row with no letter or digit, such as a rule or the fence of pasted code."""
    return not any(map(str.isalnum, "".join(row))) or row[0].startswith("# ")


def site_of(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    names = [fold(name) for name in header]
    if "id" in names and any(name.startswith("sis ") or name == "root account" for name in names):
        return CANVAS
    if {"student", "id", "section"} <= set(names):
        return CANVAS
    column = next((n for n, name in enumerate(names) if COLUMNS.get(name) == "site"), len(names))
    numbered = (_PARTICIPANT.fullmatch(field) for row in rows for field in row[column : column + 1])
    return MOODLE if any(numbered) else ""


def is_points_row(row: Sequence[str]) -> bool:
    return any(fold(field) in _POINTS_ROWS for field in row[:MOST_COLUMNS])


def people_by_row(rows: Sequence[Sequence[str]], header_row: int) -> dict[int, Person]:
    """Each row that names someone, by its position."""
    header, site = rows[header_row], site_of(rows[header_row], rows[header_row + 1 :])
    roles = [COLUMNS.get(fold(name), "") for name in header]
    if not {"id", "site", "email"} & set(roles):
        raise BadValue("No column holds the students' ids. Head one “Student ID”.")
    people = {}
    for position, row in enumerate(rows[header_row + 1 :], header_row + 1):
        if is_points_row(row) or is_filler(row) or row == header:
            continue
        if not site and any(row[max(n for n, name in enumerate(header) if name) + 1 :]):
            raise BadValue(
                f"Row {position + 1} has more fields than the header. "
                "Put double quotes around any name that contains a comma."
            )
        fields: dict[str, list[str]] = {role: [] for role in (*_SPELLINGS, "")}
        for role, field in zip(roles, row, strict=False):
            if field.casefold() not in _BLANKS:
                fields[role].append(field)
        person = _person(fields, site, position + 1)
        if (person.name or person.ids or person.account) and not (
            site == CANVAS and fold(person.name) in _TEST_STUDENTS
        ):
            people[position] = person
    return people


def _person(fields: Mapping[str, list[str]], site: str, row: int) -> Person:
    name = " ".join(fields["name"][:1] or [*fields["first"][:1], *fields["last"][:1]])
    numbers = [_id(field, row) for field in fields["site"]]
    ids = [*(_id(field, row) for field in fields["id"]), *(() if site else numbers)]
    number = re.sub(r"\D", "", numbers[0]) if site and numbers else ""
    late = site == MOODLE and any(_LATE.search(fold(status)) for status in fields["status"])
    return Person(name, (*ids, *fields["email"]), number and f"{site} {number}", late)


def _id(field: str, row: int) -> str:
    """As it was before a spreadsheet dressed it as a number, or as text."""
    field = re.sub(r"^'|^=\"(.*)\"$", r"\1", field)
    if re.fullmatch(r"\d[.,]\d*[eE]\+\d+|\d[eE]\+\d+", field):
        raise BadValue(
            f"In row {row}, a spreadsheet has rounded the id to {quoted(field)}. "
            "Download the file again, and do not save it from the spreadsheet."
        )
    if dressed := re.fullmatch(r"(\d{1,3}(?:[, '’]\d{3})+|\d+)(?:[.,]00?)?", field):
        return re.sub(r"\D", "", dressed[1])
    return field


def roster_of(by_row: Mapping[int, Person]) -> Roster:
    """Someone in two sections may be listed twice, but two people cannot share an id."""
    first_rows: dict[str, int] = {}
    passed_over = []
    for row, person in by_row.items():
        if not (key := person.account or plain_id("".join(person.ids[:1]))):
            passed_over.append(f"Row {row + 1}, {quoted(person.name)}, has no id.")
        elif fold(by_row[first := first_rows.setdefault(key, row)].name) != fold(person.name):
            raise BadValue(f"Rows {first + 1} and {row + 1} give two people the id {quoted(key)}.")
    if not first_rows:
        raise BadValue("It lists no student with an id.")
    return Roster((by_row[row] for row in first_rows.values()), passed_over)


def _first_list(workbook: bytes) -> str:
    """The first visible tab that has a header of ours, as CSV."""
    with xlsx.tabs_of(workbook, _LIMITS, "Save the list of students as CSV.") as tabs:
        for rows in tabs:
            if any(fold(field) in COLUMNS for row in rows[:TITLE_ROWS] for field in row):
                csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
                return text.getvalue()
    return ""
