"""Each export, read back by the tool that it is meant for."""

import csv
import json
from functools import partial

import openpyxl
import pandas as pd
import pytest
from chatterbot.corpus import load_corpus
from openai.types.chat import ChatCompletionMessageParam
from pydantic import TypeAdapter

from roleplay.actions.imports import import_rows
from roleplay.exchange import excel_file, parquet_file, trl_file
from roleplay.exchange.rows import COLUMNS, Row
from roleplay.exchange.writing import FORMATS

pytestmark = pytest.mark.usefixtures("full_site")

FIRST, SECOND = ["好きな食べ物は？", "かつお節にゃ"], ["なんで？", "香り"]
PANDAS = {
    "csv": pd.read_csv,
    "xlsx": pd.read_excel,
    "jsonl": partial(pd.read_json, lines=True),
    "parquet": pd.read_parquet,
}


@pytest.mark.parametrize("format", PANDAS)
def test_pandas_reads_every_column(export, awkward, format):
    table = PANDAS[format](export(format))
    assert list(table.columns) == list(COLUMNS)
    first, second, extended = table.iloc[0], table.iloc[1], table.iloc[-1]
    assert list(first[:5]) == [*FIRST, 1, "surprise", "labeller"]
    assert list(second[:5]) == [*SECOND, 0, "happiness", "author"]
    assert second.follows == first.id == extended.extends and second.is_follow_up
    assert list(table.origin) == ["fan", "fan", *["import"] * len(awkward), "extended"]
    assert pd.Timestamp(first.created_at).utcoffset().seconds == 0


@pytest.mark.parametrize(("format", "builder"), [("jsonl", "json"), ("parquet", "parquet")])
def test_datasets_reads_the_text_as_typed(
    export, load_dataset, awkward, monkeypatch, format, builder
):
    monkeypatch.setattr(parquet_file, "ROW_GROUP_SIZE", 5)
    rows = load_dataset(builder, data_files=str(export(format)))["train"]
    assert list(rows["answer"])[2:-1] == awkward


def test_no_cell_of_a_spreadsheet_is_a_formula(export):
    with export("csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[0] == "\ufeffquestion"
    assert not any(cell.startswith(tuple("=+-@\t\r\n＠")) for row in rows for cell in row)

    cells = openpyxl.load_workbook(export("xlsx")).active["B"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert (cells[3].value, cells[3].quotePrefix) == ("=1+1", True)


def test_a_full_sheet_goes_on_in_the_next(export, awkward, monkeypatch):
    monkeypatch.setattr(excel_file, "SHEET_ROWS", 21)
    sheets = pd.read_excel(export("xlsx"), sheet_name=None).values()
    assert [len(sheet) for sheet in sheets] == [20, len(awkward) + 3 - 20]


def test_openai_chat_gives_a_follow_up_its_context_unweighted(export, load_dataset, awkward):
    path = export("openai")
    chats = [json.loads(line) for line in path.read_text().splitlines()]
    for chat in chats:
        assert list(chat) == ["messages"]
        TypeAdapter(list[ChatCompletionMessageParam]).validate_python(chat["messages"])
    assert [(m["role"], m["content"], m.get("weight")) for m in chats[1]["messages"]] == [
        ("user", FIRST[0], None),
        ("assistant", FIRST[1], 0),
        ("user", SECOND[0], None),
        ("assistant", SECOND[1], None),
    ]
    rows = load_dataset("json", data_files=str(path))["train"]
    assert [row["messages"][-1]["content"] for row in rows][2:] == awkward


def test_sharegpt(export, load_dataset, awkward):
    path = export("sharegpt")
    rows = load_dataset("json", data_files=str(path))["train"]
    assert [turn["from"] for turn in rows[1]["conversations"]] == ["human", "gpt"] * 2
    assert [turn["value"] for turn in rows[1]["conversations"]] == FIRST + SECOND
    assert (rows[0]["likes"], str(rows[1]["follows"])) == (1, str(rows[0]["id"]))
    assert [row["conversations"][1]["value"] for row in json.loads(path.read_text())][2:] == awkward


def test_trl_pairs_need_a_lead_in_likes(character, export, load_dataset, monkeypatch):
    likes = {"top": 9, "tied": 9, "close": 8, "unseen": 0}
    rows = [Row("魚？", answer, n) for answer, n in likes.items()]
    import_rows(character, [*rows, Row("魚?", "top", 0), Row("犬？", "other", 0)])

    def pairs(*arguments):
        read = load_dataset("json", data_files=str(export("trl", *arguments)))["train"]
        assert read.column_names == ["prompt", "chosen", "rejected"]
        return [(row["chosen"], row["rejected"]) for row in read if row["prompt"] == "魚？"]

    assert pairs() == [("top", "unseen"), ("tied", "unseen"), ("close", "unseen")]
    monkeypatch.setattr(trl_file, "MOST_CHOSEN", 1)
    assert pairs("--margin=1") == [("top", "close"), ("top", "unseen")]


def test_trl_compares_follow_ups_only_under_one_answer(character, export):
    parents = [Row("猫？", "にゃ", id="a"), Row("犬？", "わん", id="b")]
    replies = [("a", "一", 9), ("a", "二", 0), ("b", "三", 5)]
    import_rows(character, parents + [Row("え？", a, n, follows=to) for to, a, n in replies])
    pairs = [json.loads(line) for line in export("trl").read_text().splitlines()]
    assert [pair for pair in pairs if "え？" in pair["prompt"]] == [
        {"prompt": "猫？\nにゃ\nえ？", "chosen": "一", "rejected": "二"}
    ]


def test_parlai(export, awkward):
    def restored(text):
        return text.replace("\\t", "\t").replace("\\n", "\n").replace("__PIPE__", "|")

    # As ParlAI's `str_to_msg` reads. The package pins versions that do not install here.
    with export("parlai").open(encoding="utf-8") as file:
        rows = [dict(field.split(":", 1) for field in line.strip().split("\t")) for line in file]
    assert (rows[0]["text"], rows[0]["reward"], rows[0]["episode_done"]) == (FIRST[0], "1", "True")
    assert restored(rows[1]["text"]) == "\n".join([*FIRST, SECOND[0]])
    assert "is_follow_up" not in rows[0] and rows[1]["follows"] == rows[0]["pair_id"]
    labels = [[restored(label) for label in row["labels"].split("|")] for row in rows[2:]]
    assert labels == [[text.replace("\r\n", "\n").replace("\r", "\n")] for text in awkward]


def test_chatterbot(export, awkward):
    ((conversations, categories, _),) = load_corpus(export("chatterbot"))
    assert conversations == [FIRST, SECOND, *([text, text] for text in awkward)] and categories


def test_an_empty_export_is_still_a_valid_file(export):
    files = {format: export(format, "--min-likes=999") for format in FORMATS}
    assert all(read(files[format]).empty for format, read in PANDAS.items())
    assert json.loads(files["sharegpt"].read_text()) == []
    assert next(load_corpus(files["chatterbot"]))[0] == []
