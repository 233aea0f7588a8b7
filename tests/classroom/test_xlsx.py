"""Class lists and order sheets meet the same guards, each with its own limits."""

import io

import openpyxl
import pytest

from teaching.classroom.roster import read_roster
from teaching.classroom.teams.grids import contents
from teaching.engine.errors import BadValue
from tests.classroom.workbooks import archive, workbook

LIST = [["Name", "Student ID"], ["Ann", 42]]


def saved(folder, data):
    (path := folder / "file.xlsx").write_bytes(data)
    return path


def changed(data, change):
    change(book := openpyxl.load_workbook(io.BytesIO(data)))
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("read", "megabytes", "tabs", "rows"),
    [(read_roster, 50, 200, 10_000), (contents, 10, 20, 2_000)],
)
def test_a_workbook_that_is_refused_says_why(tmp_path, read, megabytes, tabs, rows):
    refused = {
        "a document or an archive": archive(**{"word/document.xml": "x"}),
        "damaged": workbook(LIST)[:900],
        "not an xlsx workbook": archive(**{"xl/workbook.xml": "x"}),
        f"more than {megabytes} MB": archive(**{"xl/workbook.xml": " " * (megabytes * 10**6 + 1)}),
        f"more than {tabs} tabs": workbook(*[LIST] * tabs),
        f"{rows:,} rows or more": changed(workbook(), lambda book: book.active.cell(rows, 1, "x")),
    }
    for cause, data in refused.items():
        with pytest.raises(BadValue, match=cause):
            read(saved(tmp_path, data))


def test_a_hidden_tab_is_not_read_and_leading_zeros_are_kept(tmp_path):
    def change(book):
        book.worksheets[1].sheet_state = "hidden"
        book.worksheets[2]["B2"].number_format = "0000"

    path = saved(tmp_path, changed(workbook([LIST[0], ["Last year's", 1]], LIST), change))
    assert [*map(str, read_roster(path).people)] == ["Ann (0042)"]
    assert [row[:2] for tab in contents(path) for row in tab] == [LIST[0], ["Ann", "0042"]]


def test_a_formula_with_no_result_is_text_in_an_order_sheet_and_no_id_in_a_class_list(tmp_path):
    path = saved(tmp_path, workbook([*LIST, ["Bo", "=B2+1"]]))
    assert contents(path)[1][2][:2] == ["Bo", "=B2+1"]
    assert read_roster(path).passed_over == ["Row 3, “Bo”, has no id."]
