import gzip
import json
import os
import re
from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError

from roleplay.exchange import reading
from roleplay.exchange.cells import parse_likes, parse_time
from roleplay.exchange.reading import read_import, read_rows

CLEAN = 'question,answer,likes\n好きな色は？,"①赤～\n髙い空の青",12\n猫,42,0\n'
JSONL = (
    '{"prompt": "好きな色は？", "completion": "①赤～\\n髙い空の青", "likes": 12}\n\n'
    '{"Question": "猫", "Answer": 42, "likes": null}'
)
SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "cp932": CLEAN.replace("\n", "\r\n").encode("cp932"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "padded": CLEAN.replace(",", ", ").encode(),
    "title and blanks": f"ミケの台詞集,,\n\n{CLEAN},,\n\n".encode(),
    "japanese header": CLEAN.replace("question,answer,likes", "質問,回答,いいね").encode(),
    "jsonl": JSONL.encode(),
    "utf-16 jsonl": JSONL.encode("utf-16"),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="pairs"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved_the_pairs_are_the_same(saved, how):
    pairs = [row[:3] for row in read_import(saved(SAVED[how]))]
    assert pairs == [("好きな色は？", "①赤～\n髙い空の青", 12), ("猫", "42", 0)]


@pytest.mark.parametrize(
    ("language", "code_page", "text"),
    [("ja", "cp932", "(´・ω・｀)"), ("en", "cp1252", "don’t"), ("zh", "gbk", "我是猫")],
)
def test_the_language_decides_the_code_page(saved, language, code_page, text):
    for encoding in (code_page, "utf-8"):
        (row,) = read_import(saved(f"q,a\n1,{text}\n".encode(encoding)), language)
        assert row.answer == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no pairs"),
        ("name,age\na,1\n", "No header row.*name,age"),
        ("q,a,A\n1,2,3\n", "Row 1: there are 2 answer columns"),
        ("title\nq,a\nHi,Well, hello\n", "Row 3: it has 3 cells"),
        ('q,a\n1,2\n3,"4\n5,6\n', "Row 3: a quote"),
        ("q,a,likes\n1,2,1.000\n", "Row 2: likes: '1.000'"),
        ("q,a,likes\n1,2,-1\n", "Row 2: likes: '-1'"),
        ("q,a,emotion\n1,2,hunger\n", "Row 2: emotion: 'hunger'"),
        ("q,a,date\n1,2,01/02/2024\n", "Row 2: created_at: .* more than one date"),
        ("q,a,date\n1,2,March\n", "Row 2: created_at: .* more than one date"),
        ("q,a,date\n1,2,2024-03-05 09:30 CST\n", "Row 2: created_at: .* not a date"),
        ("q,a,id,follows\n1,2,x,y\n", "Row 2: it follows 'y', but no row"),
        ("q,a,id,follows\n1,2,x,y\n3,4,y,x\n", "lead back"),
        ('{"q": "1", "a": "2"}\n{"q": "1"', "Row 2: not JSON"),
        ('\n{"q": "1"}', "Row 2: expected one object"),
        ('{"q": "1", "a": ["2"]}', "Row 1: answer: expected text"),
        ('{"q": "\\ud83d", "a": "2"}', "Row 1: question: .* cannot be saved"),
        ("q,a,emotion,emotion_by\n1,2,joy,bot\n", "Row 2: emotion_by: 'bot'"),
        ("q,a,extends\n1,2,7\n", "Row 2: it extends '7', but no row"),
        ('[\n{"q": "1", "a": "2"}]', "one JSON array"),
        ("q,a,date\n1,2,3/25/2024\n1,2,25/3/2024\n1,2,3/5/2024\n", "Row 4: .* more than one"),
        ('{"messages": [{"role": "bot"}]}', "Row 1: the role 'bot'"),
        ('{"messages": "Hi"}', 'Row 1: "messages" must be a list'),
        ('{"messages": [{"role": "user", "content": "Hi"}]}', "Row 1: no user message has a reply"),
        ('{"messages": [{"role": "user", "content": [{"image_url": ""}]}]}', "other than text"),
        (bytes(range(256)) * 4, "not UTF-8, UTF-16 or CP932"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_cause_and_the_row(saved, content, message):
    with pytest.raises(ValidationError) as refusal:
        read_import(saved(content))
    assert re.search(message, refusal.value.message)


@pytest.mark.parametrize(
    "cell", ["1200", "1,200", "1 200", "１２００", "1200.0", "1.2E+03", " 1,200.00 "]
)
def test_spellings_of_a_number(cell):
    assert parse_likes(cell) == 1200


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-05T09:30:00Z",
        "2024-03-05 18:30+09:00",
        "2024/3/5 9:30",
        "2024/3/5 18:30 JST",
        "2024年3月5日 9時30分",
        "5 Mar 2024 9:30 AM",
        "1709631000",
        "45356.3958333333",
        "2024年3月5日(火) 午前9:30",
    ],
)
def test_spellings_of_a_time(cell):
    assert parse_time(cell) == datetime(2024, 3, 5, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(("other", "month"), [("3/25/2024", 3), ("25.3.2024", 5)])
def test_the_other_dates_of_a_column_settle_day_and_month(saved, other, month):
    rows = read_import(saved(f"q,a,date\n1,2,3/5/2024 9:30\n3,4,{other}\n"))
    assert (rows[0].created_at.month, rows[0].created_at.hour) == (month, 9)


def test_a_gzipped_corpus_streams_up_to_the_callers_limit(saved):
    path = saved(gzip.compress(b'{"q": "1", "a": ""}\n' + b'{"q": "2", "a": "3"}\n' * 2), "c.gz")
    rows = read_rows(path, max_rows=2, leave_out=print)
    assert next(rows).question == "2"
    with pytest.raises(ValidationError, match="more than 2 rows"):
        next(rows)
    with pytest.raises(ValidationError, match="damaged"):
        list(read_rows(saved(path.read_bytes()[:-9], "cut.gz"), 9, leave_out=print))


def test_a_file_past_the_limit_is_refused_unread(saved):
    path = saved(CLEAN)
    os.truncate(path, reading.MAX_MEGABYTES * 2**20 + 1)
    with pytest.raises(ValidationError, match="larger than 200 MB"):
        read_import(path)


def test_a_gzip_bomb_is_refused(saved, monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEGABYTES", 1)
    assert len(read_import(saved(gzip.compress(CLEAN.encode())))) == 2
    with pytest.raises(ValidationError, match="larger than"):
        read_import(saved(gzip.compress(CLEAN.encode() + b"\n" * 2**20)))


def test_alpacas_input_is_part_of_the_question(saved):
    rows = read_import(saved("instruction,input,output\n訳して,cat,猫\n鳴いて,,にゃ\n"))
    assert [row.question for row in rows] == ["訳して\ncat", "鳴いて"]


def test_a_chat_gives_a_linked_pair_for_each_reply(saved):
    said = [
        ("system", "You are a cat."),
        ("assistant", "にゃ"),
        ("user", "ねえ"),
        ("user", [{"type": "text", "text": "散歩は？"}]),
        ("assistant", "いや"),
        ("user", "なんで？"),
        ("assistant", "寒い"),
    ]
    chat = {"messages": [{"role": role, "content": content} for role, content in said]}
    first, second = read_import(saved(json.dumps(chat)))
    assert (first[:2], second[:2]) == (("ねえ\n散歩は？", "いや"), ("なんで？", "寒い"))
    assert second.follows == first.id and not first.is_follow_up
