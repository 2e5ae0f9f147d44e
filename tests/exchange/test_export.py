import json
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from chatbots.models import ExtendedPair
from roleplay.actions.deleting import delete_post
from roleplay.actions.imports import import_rows
from roleplay.actions.moderation import hide
from roleplay.actions.posts import post_answer
from roleplay.exchange.reading import read_import
from roleplay.exchange.rows import Row
from roleplay.exchange.writing import FORMATS
from roleplay.models import Answer, Character, Origin, Revision, Role
from roleplay.queries.exports import export_file, exported_rows

PAGE, API = "/c/mike/data/export/", "/api/v1/characters/mike/export/"


def contents(slug):
    rows = list(exported_rows(Character.objects.get(slug=slug)))
    answers = {row.id: row.answer for row in rows if row.id}
    return [
        (
            *row[:5],
            row.created_at,
            answers.get(row.follows),
            row.is_follow_up,
            answers.get(row.extends),
        )
        for row in rows
    ]


def answers_in(path):
    return [json.loads(line)["answer"] for line in path.read_text().splitlines()]


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
# PostgreSQL cannot be flushed inside the transaction that filled it.
@pytest.mark.django_db(transaction=True)
def test_a_round_trip_through_an_empty_site_keeps_everything(full_site, export, awkward, format):
    before, path = contents("mike"), export(format)
    assert import_rows(Character.objects.get(), read_import(path)) == (0, len(before))
    call_command("flush", interactive=False)
    for _ in "12":
        call_command("import_pairs", path, character="copy")

    assert contents("copy") == before
    assert [row[1] for row in before] == ["かつお節にゃ", "香り", *awkward, "かつお節にゃ"]
    assert (before[0][2], before[1][6], before[-1][-1]) == (1, "かつお節にゃ", "かつお節にゃ")
    assert ExtendedPair.objects.get().post == "おなかすいた"
    emotions = Revision.objects.order_by("pk").values_list("emotion", "predicted_emotion")
    assert list(emotions[:2]) == [("", "surprise"), ("happiness", "")]


def test_openai_chat_comes_back_with_its_links(thread, export):
    call_command("import_pairs", export("openai"), character="copy")
    assert [(row[1], row[6]) for row in contents("copy")] == [
        ("かつお節にゃ", None),
        ("香り", "かつお節にゃ"),
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--min-likes 1", ["かつお節にゃ", "old"]),
        ("--max-likes 0", ["香り"]),
        ("--since 2020-01-02", ["かつお節にゃ", "香り"]),
        ("--since 2020-01-01 --until 2020-01-01", ["old"]),
        ("--emotion surprise happiness", ["かつお節にゃ", "香り"]),
        ("--emotion-by labeller", ["かつお節にゃ"]),
        ("--emotion-by author --emotion surprise", []),
        ("--origin demo", ["old"]),
        ("--approved-only", ["かつお節にゃ", "old"]),
    ],
)
def test_filters(character, thread, export, arguments, expected):
    late = datetime(2020, 1, 1, 23, 59, 59, tzinfo=UTC)
    import_rows(character, [Row("q", "old", 5, created_at=late)], Origin.DEMO)
    Answer.objects.update(is_approved=True)
    Answer.objects.filter(pk=thread.second.pk).update(is_approved=False)
    assert answers_in(export("jsonl", *arguments.split())) == expected


def test_a_follow_up_whose_parent_is_filtered_out_stays_a_follow_up(character, thread, export):
    rows = read_import(export("csv", "--max-likes=0"))
    assert import_rows(character, rows) == (0, 1)
    call_command("import_pairs", export("csv", "--max-likes=0"), character="copy")
    assert [row[6:8] for row in contents("copy")] == [(None, True)]


def test_training_formats_hold_extended_pairs_only_when_asked(full_site, export):
    assert "おなかすいた" not in export("openai").read_text()
    (line,) = export("openai", "--origin=extended").read_text().splitlines()
    assert "おなかすいた" in line


def test_authors_are_stable_pseudonyms(character, question, answer, alice, export):
    post_answer(question, alice, "さんま")
    import_rows(character, [Row("a", "b", author="hana"), Row("c", "d")])
    out = export("jsonl").read_text()
    first, second, hana, nobody = (json.loads(line)["author"] for line in out.splitlines())
    assert first == second != hana and hana.startswith("fan-") and nobody is None
    assert "alice" not in out and "hana" not in out and export("jsonl").read_text() == out


@pytest.mark.parametrize("how", ["hidden", "deleted"])
def test_a_removed_answer_leaves_no_row_link_or_context(
    character, full_site, thread, owner, alice, export, how
):
    earlier = read_import(export("jsonl"))
    hide(thread.first, owner) if how == "hidden" else delete_post(thread.first, alice)
    assert import_rows(character, earlier).added == 0
    for name in (name for name, format in FORMATS.items() if not format.is_binary):
        text = export(name).read_text()
        assert "かつお節" not in text and "おなか" not in text
    assert next(exported_rows(character)).follows is None


def test_answers_outlive_their_question_except_for_training(question, answer, bob, export):
    delete_post(question, bob)
    assert "食べ物" not in export("csv").read_text()
    assert answers_in(export("jsonl")) == ["かつお節にゃ"] and export("openai").read_text() == ""


@pytest.mark.parametrize("format", FORMATS)
def test_the_page_the_api_and_the_command_agree(full_site, researcher, web, api, export, format):
    query = {"format": format, "max_likes": 3, "origin": ["fan", "import"]}
    path = export(format, "--max-likes=3", "--origin=fan", "--origin=import")
    for response in (web(researcher).get(PAGE, query), api(researcher).get(API, query)):
        assert response.streaming and FORMATS[format].suffix in response["Content-Disposition"]
        content = response.getvalue()
        # A workbook holds the time at which it was saved.
        assert content[:2] == b"PK" if format == "xlsx" else content == path.read_bytes()


def test_only_owners_and_researchers_export(character, owner, alice, bob, web, api):
    character.memberships.create(user=bob, role=Role.MODERATOR)
    people = (owner, bob, alice, None)
    assert [web(user).get(PAGE).status_code for user in people] == [200, 403, 403, 302]
    assert [api(user).get(API).status_code for user in people] == [200, 403, 403, 401]


@pytest.mark.parametrize(
    "query",
    ["format=pdf", "since=01/02/2024", "min_likes=-1", "min_likes=2&max_likes=1", "margin=0"],
)
def test_a_bad_option_is_refused(character, owner, web, api, query):
    assert web(owner).get(f"{PAGE}?{query}").status_code == 400
    response = api(owner).get(f"{API}?{query}", headers={"Accept": "text/csv"})
    assert response.status_code == 400 and query.split("&")[-1].split("=")[0] in response.json()


def test_the_number_of_queries_does_not_grow(character, django_assert_num_queries):
    for size in (2, 50):
        import_rows(character, [Row(f"{n}", "a", author=f"{n}") for n in range(size)])
        with django_assert_num_queries(2):
            assert b"".join(export_file(character, "jsonl")).count(b"\n") == size


def test_the_command_writes_to_standard_output_or_by_extension(answer, tmp_path, capsysbinary):
    call_command("export_pairs", character="mike")
    assert json.loads(capsysbinary.readouterr().out)["answer"] == "かつお節にゃ"
    call_command("export_pairs", character="mike", format="parquet")
    call_command("export_pairs", character="mike", output=tmp_path / "a.parquet")
    assert capsysbinary.readouterr().out == (tmp_path / "a.parquet").read_bytes()


def test_an_unknown_character_is_named_with_the_known_ones(character):
    with pytest.raises(CommandError, match=r"no character 'mika'.*mike"):
        call_command("export_pairs", character="mika")
