"""Order sheets as people really save them read like clean ones."""

import pytest

from teaching.classroom.teams.roles import read_roster
from teaching.classroom.teams.sheets import read_sheets
from teaching.engine.errors import BadValue
from tests.classroom.workbooks import archive, workbook

ONE, TWO = ("Béa: walk to Keep, quietly", "It is near, and safe."), ("Ada: banish Béa", "=1+1")
ROWS = [["Team", "Turn", "Order", "Reason"], ["Élan", 2, *ONE], ["Élan", 2, *TWO]]
CSV = f'Team,Turn,Order,Reason\nÉlan,2,"{ONE[0]}","{ONE[1]}"\nÉlan,2,{TWO[0]},{TWO[1]}\n'
TEXT = f"Team: Élan\nTurn: 2\n\nOrder: {ONE[0]}\nReason: {ONE[1]}\n\nOrder: {TWO[0]}\nReason: =1+1"


def read(tmp_path, data):
    (path := tmp_path / "sheet").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_sheets(path)


FORMS = {
    "csv": CSV,
    "pasted": f"```\n{CSV}```\n",
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CSV.encode("utf-16"),
    "french": f"sep=;\nÉquipe;Tour;Ordre;Raison\nÉlan;2,0;{ONE[0]};{ONE[1]}\n;;{TWO[0]};'=1+1\n;;;",
    "a line break in a reason": CSV.replace("near, and", "near,\nand"),
    "a gap in the first row": CSV.replace("Élan,2", ",n/a", 1),
    "markdown": TEXT.replace("Ada:", "**Ada:**").replace("Reason:", "**Reason:**"),
    "titles": f'Team:,Élan\nTurn: 2\n\nWhy,Order\n"{ONE[1]}","{ONE[0]}"\n=1+1,{TWO[0]}',
    "a column for who": [
        ["Team", "Turn", "Who", "Order", "Reason"],
        ["Élan", "Turn 2", "Béa", "walk to Keep, quietly", ONE[1]],
        [None, None, "Ada", "banish Béa", "=1+1"],
    ],
    "xlsx, whose formula stays text": ROWS,
    "xlsx with notes first": workbook([["Why"], ["Our notes"]], [["Orders"], [], *ROWS]),
    "text": TEXT,
    "wrapped text": TEXT.replace("near, and", "near,\n\nand").encode("cp1252"),
    "a quoted email": "Dear Dr Roy,\n" + "".join(f"> {x}\n" for x in TEXT.split("\n")),
    "loose labels": TEXT.replace("Order:", "ORDER 1 :").replace("Turn: 2", "Turn 2"),
    "a list": f"Turn: 2\n1. {ONE[0]} because {ONE[1]}\n2. “{TWO[0]}”\nWhy: =1+1\nTeam: Élan",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_orders(tmp_path, form):
    """Accents are garbled on Windows: Élodie and Ōtomo survive a cp1252 default."""
    data = FORMS[form]
    (sheet,) = read(tmp_path, workbook(data) if isinstance(data, list) else data)
    assert (sheet.team, sheet.turn) == ("Élan", "2")
    assert [(line.order, line.reason, line.doubt) for line in sheet.lines] == [
        (*ONE, ""),
        (*TWO, ""),
    ]


def test_a_reused_table_is_a_sheet_for_each_turn(tmp_path):
    sheets = read(tmp_path, CSV + "Élan,3,Ada: walk to Mill,Home\n")
    assert [(sheet.turn, len(sheet.lines)) for sheet in sheets] == [("2", 2), ("3", 1)]


def test_a_full_stop_after_the_team_makes_no_second_sheet(tmp_path):
    assert [len(sheet.lines) for sheet in read(tmp_path, CSV + "élan.,2,rest,\n")] == [3]


def test_text_that_names_no_team_keeps_its_orders(tmp_path):
    (sheet,) = read(tmp_path, "Ada: walk to Mill\n")
    assert (sheet.team, [line.order for line in sheet.lines]) == ("", ["Ada: walk to Mill"])


REFUSED = {
    "no orders": b"",
    "cannot be read": b"%PDF-1.7",
    "not a workbook": archive(**{"word/document.xml": "x"}),
    "unpacks to more than": archive(**{"xl/workbook.xml": " " * 11_000_000}),
    "damaged": workbook(ROWS)[:900],
    "larger than": b"x" * 2_000_001,
    "more than 200 orders": CSV + "Élan,2,rest,\n" * 200,
    "to be “order”": CSV.replace("Order", "Ordr"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_says_why(tmp_path, cause):
    with pytest.raises(BadValue, match=cause):
        read(tmp_path, REFUSED[cause])


def test_a_roster_may_be_a_workbook_with_a_row_for_each_student(tmp_path):
    rows = [["Student", "Group", "Role"], ["Ann", 1, "Ada"], ["Bo", 1, None]]
    (path := tmp_path / "roster.xlsx").write_bytes(workbook(rows))
    assert read_roster(path) == [("1", "Ada"), ("1", "")]
