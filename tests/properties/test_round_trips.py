"""Whatever is exported comes back the same."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roleplay.actions.characters import create_character
from roleplay.actions.imports import import_rows
from roleplay.exchange.cells import MAX_LIKES
from roleplay.exchange.reading import read_import
from roleplay.exchange.rows import AUTHOR, LABELLER, Row
from roleplay.exchange.selection import Selection
from roleplay.queries.exports import export_file
from roleplay.text.emotions import EMOTIONS
from roleplay.text.languages import LANGUAGES
from roleplay.validation import is_blank

PIECES = [
    *("=", "+", "-", "@", "'", '"', ",", ";", "|", "\t", "\r", "\n", " ", "\\", "{", "[", "<&>"),
    *("_x000D_", "_x005F_", "_x0041", "_", "#N/A", "1e3", "007", "null", "question", "answer"),
    *("\ufeff", "\x85", "\u2028", "\x1a", "\uffff", "猫", "é", "ｱ", "①", "😺", "(´・ω・`)"),
]
letters = st.characters(codec="utf-8", exclude_characters="\x00")
texts = (
    st.lists(st.sampled_from(PIECES) | letters, min_size=1, max_size=5)
    .map("".join)
    .filter(lambda text: not is_blank(text))
)


@st.composite
def files(draw):
    """Rows that repeat questions and follow each other up."""
    questions, rows = draw(st.lists(texts, min_size=1, max_size=3)), []
    for position in range(draw(st.integers(1, 5))):
        emotion = draw(st.sampled_from(["", *EMOTIONS]))
        follows = draw(st.sampled_from(["", *(row.id for row in rows)]))
        rows.append(
            Row(
                question=draw(st.sampled_from(questions)),
                answer=draw(texts),
                likes=draw(st.integers(0, MAX_LIKES)),
                emotion=emotion,
                emotion_by=draw(st.sampled_from([AUTHOR, LABELLER])) if emotion else AUTHOR,
                created_at=draw(st.datetimes(datetime(1970, 1, 1), timezones=st.just(UTC))),
                id=str(position),
                follows=follows,
                is_follow_up=bool(follows) or draw(st.booleans()),
            )
        )
    return rows


def meaning(rows):
    """Without the rows' names, which each site gives anew."""
    position = {row.id: at for at, row in enumerate(rows)}
    return [row._replace(id="", number=0, follows=position.get(row.follows)) for row in rows]


@pytest.fixture
def exported(tmp_path):
    def read_back(character, format):
        path = tmp_path / "export"
        path.write_bytes(b"".join(export_file(character, format, Selection())))
        return read_import(path, character.language)

    return read_back


@settings(max_examples=60)
@given(rows=files(), language=st.sampled_from(LANGUAGES))
def test_an_export_holds_what_was_imported_and_adds_nothing_to_it(undone, exported, rows, language):
    with undone():
        character = create_character(None, slug="mike", name="Mike", language=language)
        assert import_rows(character, rows) == (len(rows), 0)
        for format in ("csv", "xlsx", "jsonl"):
            again = exported(character, format)
            assert meaning(again) == meaning(rows), format
        assert import_rows(character, again) == (0, len(rows))
        chats = exported(character, "openai")
        assert [row[:2] for row in chats] == [row[:2] for row in rows]


@pytest.mark.parametrize("language", LANGUAGES)
@given(question=texts, answer=texts)
def test_a_short_file_in_utf_8_is_never_taken_for_a_code_page(tmp_path, language, question, answer):
    cells = [f"x{text}".replace("\r", "") for text in (question, answer)]
    line = ",".join('"{}"'.format(cell.replace('"', '""')) for cell in cells)
    (tmp_path / "pairs").write_bytes(f"question,answer\n{line}\n".encode())
    assert [list(row[:2]) for row in read_import(tmp_path / "pairs", language)] == [cells]
