import csv
import json

import pytest
from django.core.management import CommandError, call_command

from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.actions.posts import ask_question, post_answer
from roleplay.exchange.rows import Row
from roleplay.models import Answer, Character, Status
from roleplay.queries.exports import exported_rows

AWKWARD = ["=1+1", "'=1+1", "'tis", "＠猫", "-_-", "\tx", "\r\nx\r", ' "a", b ', "a\u2028b", "007"]


def contents(slug):
    rows = list(exported_rows(Character.objects.get(slug=slug)))
    answers = {row.id: row.answer for row in rows}
    return [(*row[:4], row.created_at, answers.get(row.follows)) for row in rows]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_export_then_import_keeps_everything(character, answer, alice, bob, tmp_path, format):
    set_like(answer, bob, True)
    post_answer(ask_question(character, bob, "なんで？", answer)[0], alice, "香り", "happiness")
    import_rows(character, [Row(text, text, likes=n) for n, text in enumerate(AWKWARD)])
    path = tmp_path / "out"
    call_command("export_pairs", character="mike", format=format, output=path)
    for slug in ("copy", "mike"):
        call_command("import_pairs", path, character=slug)

    copy = contents("copy")
    assert copy == contents("mike")
    assert [row[1] for row in copy] == ["かつお節にゃ", "香り", *AWKWARD]
    assert (copy[0][2], copy[1][3], copy[1][5]) == (1, "happiness", "かつお節にゃ")


def test_no_cell_is_a_formula(character, capsys):
    import_rows(character, [Row("=A1", "＋1")])
    call_command("export_pairs", character="mike", format="csv")
    header, row = csv.reader(capsys.readouterr().out.splitlines())
    assert (header[0], row[:2]) == ("\ufeffquestion", ["'=A1", "'＋1"])


def test_authors_are_stable_pseudonyms(character, question, answer, alice, capsys):
    post_answer(question, alice, "さんま")
    import_rows(character, [Row("a", "b", author="hana"), Row("c", "d")])
    call_command("export_pairs", character="mike")
    out = capsys.readouterr().out
    first, second, hana, nobody = (json.loads(line)["author"] for line in out.splitlines())
    assert first == second != hana and hana.startswith("fan-") and nobody is None
    assert "alice" not in out and "hana" not in out


def test_a_removed_answer_leaves_no_row_and_no_link(character, answer, alice, bob):
    post_answer(ask_question(character, bob, "なんで？", answer)[0], alice, "香り")
    Answer.objects.filter(pk=answer.pk).update(status=Status.REMOVED)
    assert [(row.answer, row.follows) for row in exported_rows(character)] == [("香り", None)]


def test_an_unknown_character_is_named_with_the_known_ones(character):
    with pytest.raises(CommandError, match=r"no character 'mika'.*mike"):
        call_command("export_pairs", character="mika")
