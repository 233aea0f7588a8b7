"""A workbook's visible tabs as rows of text, within limits. No formula is ever worked out."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, NamedTuple

from teaching.engine.errors import BadValue
from teaching.storage.typed_text import MEGABYTE

Grid = list[list[str]]


class Limits(NamedTuple):
    """`unpacked` is in bytes. Columns beyond the last are not read."""

    unpacked: int
    tabs: int
    rows: int
    columns: int


def is_zip(data: bytes) -> bool:
    """As every xlsx workbook is."""
    return data.startswith(b"PK\x03\x04")


@contextmanager
def tabs_of(
    data: bytes, limits: Limits, advice: str, formulas: bool = False
) -> Iterator[Iterator[Grid]]:
    """Each tab is read only when it is reached. `advice` tells how to save a file that is refused.

    A formula gives the result that was saved with it or, with `formulas`, its own text.
    """
    import openpyxl

    try:
        _check_parts(data, limits, advice)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=not formulas)) as book,
        ):
            tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
            if len(tabs) > limits.tabs:
                raise BadValue(f"The workbook has more than {limits.tabs} tabs.")
            yield (_grid(tab, limits) for tab in tabs)
    except BadValue:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise BadValue(f"The file is damaged, or is not an xlsx workbook. {advice}") from None


def _check_parts(data: bytes, limits: Limits, advice: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if "xl/workbook.xml" not in parts.namelist():
            raise BadValue(f"This is a document or an archive, not a workbook. {advice}")
        if sum(part.file_size for part in parts.infolist()) > limits.unpacked:
            most = limits.unpacked // MEGABYTE
            raise BadValue(f"The workbook unpacks to more than {most} MB. Save it as CSV.")


def _grid(tab: Any, limits: Limits) -> Grid:
    tab.reset_dimensions()
    rows = islice(tab.iter_rows(max_col=limits.columns), limits.rows)
    grid = [[_shown(cell.value, cell.number_format) for cell in row] for row in rows]
    if len(grid) == limits.rows and any(grid[-1]):
        raise BadValue(f"The workbook has {limits.rows:,} rows or more.")
    return grid


def _shown(value: object, number_format: str | None) -> str:
    """A whole number has no decimals, and keeps the leading zeros that its format gives it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and number_format and not number_format.strip("0"):
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value)
