"""Rows from a CSV file or a workbook, under whatever header people gave them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teaching.classroom import xlsx
from teaching.classroom.roster import is_filler
from teaching.engine.errors import BadValue
from teaching.engine.names import LONGEST_NAME, fold
from teaching.storage.shapes import UNPRINTABLE
from teaching.storage.tables import TITLE_ROWS, find_header, name_columns, split_lines
from teaching.storage.typed_text import INVISIBLE, MEGABYTE, read_bytes, read_text

LARGEST_FILE = 2 * MEGABYTE
_LIMITS = xlsx.Limits(10 * MEGABYTE, tabs=20, rows=2_000, columns=40)
_OTHER_KINDS = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\xff\xd8\xff", b"\x89PNG")
_SAVE_AS = "Save it as xlsx, CSV or plain text."

Grid = xlsx.Grid


class Entry(NamedTuple):
    """One row. `spill` is whatever lies beyond the header's last column."""

    row: int
    fields: Mapping[str, str]
    spill: str


def spellings(**columns: str) -> dict[str, str]:
    return {fold(each): column for column, typed in columns.items() for each in typed.split(", ")}


def tidied(text: str) -> str:
    """On one line, and without the apostrophe that keeps a spreadsheet from seeing a formula."""
    text = " ".join(UNPRINTABLE.sub(" ", text.translate(INVISIBLE)).split())
    return re.sub(r"^'(?=[=+@#-])", "", text)


def team_key(name: str) -> str:
    """The same for a name in any letter case, and with or without a full stop."""
    return fold(name).rstrip(".") or name


def contents(path: Path) -> str | list[Grid]:
    """A text file's text, or a workbook's visible tabs."""
    data = read_bytes(path, LARGEST_FILE)
    if data.startswith(_OTHER_KINDS):
        raise BadValue(f"This kind of file cannot be read. {_SAVE_AS}")
    return _tabs(data) if xlsx.is_zip(data) else read_text(path, LARGEST_FILE)


def grid_of(text: str, known: Mapping[str, str], required: Sequence[str]) -> Grid:
    return split_lines(text, find_header(text, known, required)[0])


def entries(grid: Grid, known: Mapping[str, str], required: Sequence[str]) -> list[Entry] | None:
    """The rows under the header, or None if no row is a header."""

    def named(line: list[str]) -> list[str]:
        return [field.rstrip(" :*")[:LONGEST_NAME] for field in line]

    scores = [len({*map(fold, named(line))} & known.keys()) for line in grid[:TITLE_ROWS]]
    if not any(scores):
        return None
    top = scores.index(max(scores))
    header = name_columns(named(grid[top]), known, required)
    # A title such as "Team: Red" above the table speaks for every row.
    above: dict[str, str] = {}
    for line in grid[:top]:
        label, _, value = ":".join(each.rstrip(" :") for each in line if each).partition(":")
        if (column := known.get(fold(label))) and column not in header:
            above[column] = value.strip()
    return [
        Entry(
            number,
            {**above, **dict(zip(header, map(tidied, line), strict=False))},
            tidied(", ".join(filter(None, line[len(header) :]))),
        )
        for number, line in enumerate(grid[top + 1 :], top + 2)
        if line != grid[top] and not is_filler(line)
    ]


def _tabs(data: bytes) -> list[Grid]:
    def read(formulas: bool) -> list[Grid]:
        with xlsx.tabs_of(data, _LIMITS, _SAVE_AS, formulas) as tabs:
            return list(tabs)

    return [
        [list(map(_shown, *rows)) for rows in zip(*tabs, strict=True)]
        for tabs in zip(read(formulas=False), read(formulas=True), strict=True)
    ]


def _shown(stored: str, typed: str) -> str:
    """A formula with no result is a reason that begins with a sign, so it gives its own text."""
    return tidied(typed if not stored or stored.startswith("#") else stored)
