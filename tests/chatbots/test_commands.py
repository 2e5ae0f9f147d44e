import json

import pytest
from django.core.management import CommandError

from chatbots.engine.bundle import read_manifest
from chatbots.engine.settings import DEFAULT_ENCODER
from chatbots.management.corpus import read_corpus
from chatbots.models import ExtendedPair
from chatbots.queries.engine import own_starters
from roleplay.actions.imports import import_rows
from roleplay.exchange.rows import Row


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_reply_answers_each_line_in_order_and_repeatably(teach, train, command):
    teach("Name?", "Moth")
    teach("Home?", "A drawer")
    train()
    lines = [{"question": "Home?"}, {"question": "Name?", "candidates": ["No", "Moth"]}] * 2
    replies = [
        json.loads(line) for line in command("reply", "--character=moth", given=lines).splitlines()
    ]
    assert [reply["answer"] for reply in replies] == ["A drawer", "Moth"] * 2
    assert replies[:2] == replies[2:]
    assert list(replies[0]) == ["answer", "emotion", "confident", "ranked"]


def test_reply_reads_a_byte_order_mark_windows_line_ends_and_blank_lines(teach, command):
    teach("Name?", "Moth")
    given = '\ufeff{"question": "Name?"}\r\n\r\n'.encode()
    assert json.loads(command("reply", "--character=moth", given=given))["answer"] == "Moth"


@pytest.mark.parametrize(
    "line", [b"Hello", b"[]", b'{"question": ""}', b'{"question": "\xff"}', b"[" * 9999]
)
def test_reply_names_a_bad_line(moth, command, line):
    with pytest.raises(CommandError, match="Line 2"):
        command("reply", "--character=moth", given=b'{"question": "Hi"}\n' + line)


def test_extended_pairs_reach_the_bot_but_no_page_or_training_file(
    moth, teach, train, command, ask_bot, web, tmp_path
):
    teach("You are cute", "Thank you!")
    teach("Nice wings", "Thank you!")
    rows = [
        {"question": "Happy birthday", "answer": "Thank you!"},
        {"question": "Go", "answer": "No"},
    ]
    extend = ("extend_pairs", write(tmp_path / "corpus.jsonl", rows), "--character=moth")
    assert "Added 1 " in command(*extend)
    assert "Added 0 " in command(*extend)
    train()
    assert ask_bot("It's my birthday", method="paper-extended")["answer"] == "Thank you!"
    assert ask_bot("It's my birthday", method="paper")["answer"] is None
    assert "birthday" not in web().get("/c/moth/").text
    assert "birthday" not in command("export_pairs", "--character=moth", "--format=openai")


def test_a_broken_corpus_adds_nothing(teach, command, tmp_path):
    teach("You are cute", "Thank you!")
    teach("Nice wings", "Thank you!")
    path = write(
        tmp_path / "corpus.jsonl", [{"question": "Happy birthday", "answer": "Thank you!"}]
    )
    path.write_text(path.read_text() + "{broken")
    with pytest.raises(CommandError, match="Row 2"):
        command("extend_pairs", path, "--character=moth")
    assert not ExtendedPair.objects.exists()


def test_a_corpus_reports_the_rows_left_out_and_reads_only_their_texts(tmp_path):
    (path := tmp_path / "corpus.csv").write_text("q,a,emotion\nBoo,Eek,fear\nHi,,\n,Bye,\n")
    assert list(read_corpus(path, "en", (warnings := []).append)) == [("Boo", "Eek")]
    assert "left out: 2," in warnings[0] and "Row 3: answer" in warnings[0]


def test_a_corpus_without_a_usable_row_is_refused(moth, command, tmp_path):
    path = write(tmp_path / "corpus.jsonl", [{"question": "Hi", "answer": ""}])
    with pytest.raises(CommandError, match=r"holds no pairs\. Row 1: answer"):
        command("extend_pairs", path, "--character=moth")


def test_evaluate_counts_right_replies_and_unsure_ones(teach, train, command, tmp_path):
    teach("Your name?", "Moth")
    teach("Your home?", "A drawer")
    rows = [
        ("Your name?", "Moth"),
        ("Your name?", "A drawer"),
        ("Quantum", "Not an answer of ours"),
    ]
    test = write(tmp_path / "test.jsonl", [{"question": q, "answer": a} for q, a in rows])
    with pytest.raises(CommandError, match="Run train first"):
        command("evaluate", "--character=moth", "--test", test)
    train()
    table = command(
        "evaluate", "--character=moth", "--test", test, "--method", "search", "--ablate"
    )
    assert table.splitlines()[1].split() == ["search", "50.0%", "0.750", "100.0%", "100.0%"]
    assert "best - likes" in table and "best - forward" in table


def test_evaluate_holds_pairs_out_without_publishing(moth, command):
    with pytest.raises(CommandError, match="too few pairs"):
        command("evaluate", "--character=moth")
    import_rows(moth, [Row(f"Who is agent{n}?", f"Oh, agent{n} is a friend") for n in range(120)])
    table = command("evaluate", "--character=moth")
    assert [line.split()[0] for line in table.splitlines()[1:6]] == [
        "best",
        "rules",
        "search",
        "paper",
        "paper-extended",
    ]
    assert not moth.versions.exists()


def test_pretrain_makes_a_starter_that_the_next_training_uses(teach, train, command, tmp_path):
    teach("Name?", "Moth")
    assert read_manifest(train().folder).starter is None
    corpus = write(
        tmp_path / "corpus.jsonl", [{"question": f"Is {n} odd?", "answer": "No"} for n in range(40)]
    )
    command("pretrain", corpus, "--language=en")
    assert read_manifest(train().folder).starter
    command("forget_starter", "en")
    assert read_manifest(train().folder).starter is None
    with pytest.raises(CommandError, match="no starter 'en'"):
        command("forget_starter", "en")


def test_pretrain_tunes_the_encoder(command, settings, tmp_path, db):
    settings.SENTENCE_ENCODER = DEFAULT_ENCODER
    corpus = write(
        tmp_path / "corpus.jsonl", [{"question": f"{n}?", "answer": f"{n}!"} for n in range(4)]
    )
    command("pretrain", corpus, "--language=en", "--part=encoder")
    assert (own_starters()["encoder"] / "tuning.safetensors").stat().st_size < 12e6
