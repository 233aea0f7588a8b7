"""Dates as people write them: "Summer 1215", "1215" or "End of 1227"."""

import re
from typing import NamedTuple

from teaching.engine.calendar import SEASONS, TURNS_A_YEAR
from teaching.engine.names import fold
from teaching.storage.problems import quoted
from teaching.storage.rows import Row

END = "End of"
_PARTS = {fold(part): part for part in ("", END, *SEASONS)} | {"end": END, "fall": "Autumn"}
_PARTS |= {"printemps": "Spring", "ete": "Summer", "automne": "Autumn", "hiver": "Winter"}
_DATE = re.compile(r"([a-z ]*?) ?([1-9][0-9]{0,3}) ?([a-z]*)")


class Period(NamedTuple):
    """`part` is a season, END, or "" for the whole year.

    `first` and `last` count seasons as `Calendar.season_number` does.
    """

    year: int
    part: str = ""

    @property
    def first(self) -> int:
        return self.year * TURNS_A_YEAR + ((*SEASONS, END).index(self.part) if self.part else 0)

    @property
    def last(self) -> int:
        return self.first if self.part else self.first + TURNS_A_YEAR - 1

    @property
    def in_prose(self) -> str:
        """As it reads in the middle of a sentence."""
        return f"the end of {self.year}" if self.part == END else str(self)

    def __repr__(self) -> str:
        return f"{self.part} {self.year}".strip()


def period_in(row: Row, column: str, parts: tuple[str, ...]) -> Period | None:
    """The date in a field that must be filled in, whose `part` must be one of `parts`."""
    if not (typed := row.text(column, required=True)):
        return None
    match = _DATE.fullmatch(fold(row.year(column)))
    part = _PARTS.get(match[1] + match[3]) if match else None
    if match and part is not None and part in parts:
        return Period(int(match[2]), part)
    year = int(found[1]) if (found := re.search(r"\b([1-9][0-9]{2,3})\b", typed)) else 1215
    examples = (quoted(Period(year, each)) for each in ("Summer", "", END) if each in parts)
    row.complain(column, f"{quoted(typed)} is not a date such as {' or '.join(examples)}.")
    return None
