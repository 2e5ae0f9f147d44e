"""Files and standard input that are made to fill the memory."""

import gzip
import io
import os
import sys
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from openpyxl import Workbook
from PIL import Image, ImageFile

from chatbots.studies.running import read_outside_replies
from roleplay.actions.portraits import encode_portrait
from roleplay.exchange.reading import read_import

MEGABYTE = 2**20


@pytest.fixture
def workbook(tmp_path):
    """A sound one, with `xml` put into its sheet and a picture that makes its size plausible."""

    def save(xml, more_parts=0):
        book = Workbook()
        book.active.append(["q", "a"]), book.active.append(["1", "2"])
        book.save(sound := io.BytesIO())
        with (
            ZipFile(sound) as old,
            ZipFile(tmp_path / "book", "w", ZIP_DEFLATED, compresslevel=1) as new,
        ):
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"</sheetData>", xml + b"</sheetData>"))
            new.writestr("xl/media/image1.png", os.urandom(MEGABYTE))
            for number in range(more_parts):
                new.writestr(f"xl/media/{number}", b"")
        return tmp_path / "book"

    return save


BOMBS = {
    "one cell": lambda: b"<row><c t='str'><v>" + b"a" * 30 * MEGABYTE + b"</v></c></row>",
    "one row": lambda: b"<row>" + b"<c/>" * 2_000_000 + b"</row>",
    "nesting": lambda: b"<a>" * 1_000_000 + b"</a>" * 1_000_000,
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_an_endless_part_of_a_sheet_is_refused(workbook, within_megabytes, bomb):
    path = workbook(BOMBS[bomb]())
    with within_megabytes(20), pytest.raises(ValidationError, match="unpacks to too large"):
        read_import(path)


def test_a_workbook_of_countless_parts_is_refused(workbook):
    with pytest.raises(ValidationError, match="unpacks to too large"):
        read_import(workbook(b"", more_parts=10_001))


def test_a_part_whose_declared_size_binds_nothing_is_refused(workbook):
    with ZipFile(path := workbook(b""), "a", ZIP_BZIP2) as archive:
        archive.writestr("xl/sharedStrings.xml", b"<sst/>")
    with pytest.raises(ValidationError, match="unpacks to too large"):
        read_import(path)


def test_a_large_sheet_of_ordinary_rows_is_read(workbook):
    row = b"<row><c t='str'><v>q</v></c><c t='str'><v>" + b"a" * 2000 + b"</v></c></row>"
    assert len(read_import(workbook(row * 6000))) == 6001


def test_a_studys_file_counts_as_large_as_what_it_holds(tmp_path, within_megabytes):
    (path := tmp_path / "answers").write_bytes(gzip.compress(b"q,a" + b"\n" * 40 * MEGABYTE, 1))
    with within_megabytes(5), pytest.raises(ValidationError, match="larger than 10 MB"):
        read_outside_replies(None, path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("q,a,date\n1,2," + "1" * 100_000, "Row 2: created_at: This is too long"),
        ("q,a\n1," + "a" * 2001, "Row 2: answer: This is too long"),
        ('{"q":' * 100_000, "Row 1: not JSON"),
        ("q,a\n" + "," * 2_000_000, "Row 2: it is longer than 1,000,000"),
    ],
    ids=["date", "text", "nesting", "line"],
)
def test_an_import_names_the_row_that_is_past_a_limit(tmp_path, content, cause):
    (tmp_path / "pairs").write_text(content)
    with pytest.raises(ValidationError, match=cause):
        read_import(tmp_path / "pairs")


class Endless(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"a" * len(buffer)
        return len(buffer)


def test_reply_stops_at_a_line_that_never_ends(character, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(CommandError, match="Line 1 is longer than 2,621,440 bytes"):
        call_command("reply", character="mike")


def test_a_picture_of_too_many_pixels_is_refused_undecoded(monkeypatch):
    Image.new("1", (7100, 7100)).save(picture := io.BytesIO(), "PNG")
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda self: pytest.fail("It was decoded."))
    with pytest.raises(ValidationError, match="50 megapixels"):
        encode_portrait(ContentFile(picture.getvalue()))
