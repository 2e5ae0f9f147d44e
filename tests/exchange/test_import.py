from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.utils import timezone

from roleplay.actions import imports
from roleplay.actions.imports import import_rows
from roleplay.actions.posts import post_answer
from roleplay.exchange.rows import Row
from roleplay.models import (
    Answer,
    Character,
    Import,
    Origin,
    Question,
    Revision,
    SearchEntry,
    Status,
    User,
)
from roleplay.queries.posts import visible_answers, visible_questions

ROWS = [Row("猫？", "にゃ"), Row("猫？", "にゃ", likes=3, author="hana"), Row("猫?", "みゃ")]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(imports, "BATCH_SIZE", 2)


def test_equal_rows_stay_separate_and_share_their_question(character):
    assert import_rows(character, ROWS, Origin.DEMO) == (3, 0)
    assert dict(Question.objects.values_list("text", "answer_count")) == {"猫？": 2, "猫?": 1}
    assert [
        (a.revision.likes, a.author_name, a.origin, a.published_change)
        for a in visible_answers(character).order_by("pk")
    ] == [(0, "", "demo", 1), (3, "hana", "demo", 1), (0, "", "demo", 1)]
    assert not User.objects.filter(username="hana").exists()


def test_importing_again_adds_only_what_is_new(character):
    import_rows(character, ROWS)
    Answer.objects.filter(revision__text="みゃ").update(status=Status.REMOVED)
    assert import_rows(character, ROWS) == (0, 3)
    assert character.changes == 1
    assert import_rows(character, [*ROWS, ROWS[0]]) == (1, 3)


def test_a_row_joins_a_fans_question(character, question, answer):
    import_rows(character, [Row(question.text, "さんま")])
    assert Question.objects.get().answer_count == 2


def test_follow_ups_may_come_before_their_parents_or_in_a_later_file(character):
    rows = [
        Row("なんで？", "秘密", follows="b"),
        Row("なんで？", "眠い", id="b", follows="a"),
        Row("散歩は？", "いや", id="a"),
    ]
    import_rows(character, rows[1:])
    assert import_rows(character, rows) == (1, 2)
    links = Answer.objects.values_list("revision__text", "question__parent__revision__text")
    assert dict(links) == {"秘密": "眠い", "眠い": "いや", "いや": None}
    assert Question.objects.filter(is_follow_up=True).count() == 2


def test_nothing_shows_before_the_end_and_fans_post_meanwhile(character, question, alice):
    seen = []

    def meanwhile(done, total):
        post_answer(question, alice, f"{done}")
        seen.append((visible_questions(character).count(), visible_answers(character).count()))

    import_rows(character, ROWS, progress=meanwhile)
    assert seen == [(1, 1), (1, 2)]
    assert visible_answers(character).filter(published_change__gt=2).count() == 3


def test_an_interrupted_import_leaves_nothing(character, question, answer):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_rows(character, [Row(question.text, "さんま"), *ROWS], progress=interrupt)
    assert [model.objects.count() for model in (Question, Answer, Revision, Import)] == [1, 1, 1, 0]


def test_a_killed_imports_rows_are_cleared_by_a_later_one(character, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(imports, "reveal", lambda *args: None)
        import_rows(character, ROWS)
    Import.objects.update(started_at=timezone.now() - timedelta(days=2))
    assert import_rows(character, ROWS) == (3, 0)
    assert Answer.objects.count() == 3


def test_of_two_overlapping_imports_one_is_refused(character):
    with pytest.raises(ValidationError, match="Another import"):
        import_rows(character, ROWS, progress=lambda *_: import_rows(character, ROWS))
    assert Answer.objects.count() == 3


def test_the_command_creates_the_character_only_for_a_good_file(db, tmp_path, capsys):
    path = tmp_path / "pairs.csv"
    path.write_text("question,answer\nHi,Hello\nBye,\n")
    with pytest.raises(CommandError, match="Row 3: answer: This cannot be empty"):
        call_command("import_pairs", path, character="tom")
    assert not Character.objects.exists()

    path.write_text("question,answer\nHi,Hello\n")
    call_command("import_pairs", path, character="tom", language="en")
    assert capsys.readouterr().out == "Imported 1 pairs into tom; 0 were already there.\n"
    with pytest.raises(CommandError, match="is en, not zh"):
        call_command("import_pairs", path, character="tom", language="zh")
    with pytest.raises(CommandError, match=r"^slug: "):
        call_command("import_pairs", path, character="not a slug")


def test_imported_pairs_are_indexed_counted_and_announced(character, question, bob):
    import_rows(character, [Row(question.text, "さんま"), Row("散歩は？", "いや")])
    assert SearchEntry.objects.count() == 4
    assert character.standings.get(user=None).answers == 2
    assert bob.notifications.count() == 1
