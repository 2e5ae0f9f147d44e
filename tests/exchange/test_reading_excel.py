from datetime import UTC, datetime, time
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.exceptions import ValidationError
from openpyxl import Workbook

from roleplay.exchange.reading import read_import


@pytest.fixture
def workbook(tmp_path):
    def save(hidden=(), **sheets):
        book = Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book")
        return tmp_path / "book"

    return save


def test_the_table_is_found_and_typed_cells_are_read_as_shown(workbook):
    table = [
        ["ミケの台詞集"],
        [],
        [None, "質問", "回答", "いいね", "日時"],
        [None, "何歳？", 3, 1200.0, datetime(2024, 3, 5, 9, 30)],
        [],
        [None, "いつ？", time(12, 30)],
        [None, "誕生日は？", datetime(2020, 2, 22)],
    ]
    rows = read_import(workbook(notes=[["read me"]], pairs=table))
    assert [(row.answer, row.likes, row.number) for row in rows] == [
        ("3", 1200, 4),
        ("12:30", 0, 6),
        ("2020-02-22", 0, 7),
    ]
    assert rows[0].created_at == datetime(2024, 3, 5, 9, 30, tzinfo=UTC)


def test_two_sheets_of_pairs_are_ambiguous(workbook):
    sheets = {"old": [["q", "a"], ["1", "2"]], "new": [["q", "a"], ["3", "4"]]}
    with pytest.raises(ValidationError, match=r"Several sheets .*old, new"):
        read_import(workbook(**sheets))
    assert read_import(workbook(hidden=["old"], **sheets))[0].answer == "4"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["name", "age"]], "No header row.*name,age"),
        ([["q", "a"], ["顔", "#NAME?"]], "Row 2: answer: #NAME. Excel took it for a formula"),
        ([["q", "a"], ["顔", None]], "Row 2: answer: This cannot be empty"),
    ],
)
def test_a_refusal_names_the_cause(workbook, rows, message):
    with pytest.raises(ValidationError, match=message):
        read_import(workbook(pairs=rows))


def test_a_zip_bomb_is_refused(workbook):
    path = workbook(pairs=[["q", "a"], ["1", "2"]])
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    with pytest.raises(ValidationError, match="unpacks to too large"):
        read_import(path)


def test_damaged_and_old_workbooks_are_named_as_such(workbook):
    path = workbook(pairs=[["q", "a"], ["1", "2"]])
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ValidationError, match="damaged or not an Excel"):
        read_import(path)
    path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(500))
    with pytest.raises(ValidationError, match=r"Save it as \.xlsx"):
        read_import(path)
