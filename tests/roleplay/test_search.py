import pytest

from roleplay.actions.characters import create_character
from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.imports import import_rows
from roleplay.actions.moderation import moderate
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.ready_questions import add_questions, ready_questions
from roleplay.exchange.reading import read_import
from roleplay.models import Question, Status


@pytest.fixture
def found(web):
    def texts(query):
        posts = web().get("/c/mike/search/", {"q": query}).context["found"].posts
        return [post.text if isinstance(post, Question) else post.revision.text for post in posts]

    return texts


@pytest.mark.parametrize(
    ("text", "query", "is_found"),
    [
        ("黒猫が好き", "猫", True),
        ("黒猫が好き", "好き　猫", True),
        ("黒猫が好き", "猫 犬", False),
        ("黒い猫", "黒猫", False),
        ("ねこまんま", "ﾈｺ", True),
        ("I love Cats!", "ｃａｔ", True),
        ("education", "cat", False),
        ("我喜欢猫", "喜欢", True),
        ("にゃ🐟", "🐟", True),
        ("cats and dogs", '"cats" AND (dogs*', True),
        ("にゃ", "%_\x00'\"", False),
    ],
)
def test_what_a_search_finds(found, question, alice, text, query, is_found):
    post_answer(question, alice, text)
    assert found(query) == [text] * is_found


def test_search_follows_imports_edits_and_hiding(found, character, alice, owner, tmp_path):
    ask_question(create_character(None, slug="tama", name="タマ"), alice, "猫？")
    (tmp_path / "pairs.csv").write_text("question,answer\n猫は？,猫だよ\n", encoding="utf-8")
    import_rows(character, read_import(tmp_path / "pairs.csv", "ja"))
    assert sorted(found("猫")) == ["猫だよ", "猫は？"]

    question, _ = ask_question(character, alice, "鳥は？")
    answer, _ = post_answer(question, alice, "鳥だよ")
    edit_answer(answer, alice, "犬だよ")
    edit_question(question, alice, "犬は？")
    assert (found("鳥"), sorted(found("犬"))) == ([], ["犬だよ", "犬は？"])
    moderate(character, owner, "hide", questions=[question.pk])
    assert found("犬") == []


def test_results_page_past_hidden_posts(web, character):
    add_questions(character, "\n".join(f"猫{n}" for n in range(260)))
    oldest = list(Question.objects.order_by("pk")[:45])
    Question.objects.filter(pk__gt=oldest[-1].pk).update(status=Status.REMOVED)
    seen, before = [], ""
    while before is not None:
        posts, before = web().get("/c/mike/search/", {"q": "猫", "before": before}).context["found"]
        seen += posts
    assert seen == oldest[::-1]


@pytest.mark.parametrize(
    ("language", "typed", "first"),
    [
        ("ja", "好きな食べ", "好きな食べ物は何？"),
        ("ja", "いちばん好きな動物ってなに", "好きな動物は？"),
        ("ja", "猫", "犬派？猫派？"),
        ("en", "which foods are your favourite", "What is your favourite food?"),
        ("zh", "你的生日", "你的生日是哪天？"),
        ("ja", "確定申告", None),
        ("ja", "", None),
    ],
)
def test_similar_questions(web, character, language, typed, first):
    add_questions(character, ready_questions(language))
    similar = web().post("/c/mike/similar/", {"text": typed}).context["questions"]
    assert (similar[0].text if similar else None) == first


def test_a_similar_question_comes_with_its_best_visible_answer(web, character, answer, bob, owner):
    post_answer(answer.question, bob, "さんま")
    assert "かつお節" in web().post("/c/mike/similar/", {"text": "好きな食べ"}).text
    moderate(character, owner, "hide", answers=[answer.pk])
    shown = web().post("/c/mike/similar/", {"text": "好きな食べ"}).text
    assert "さんま" in shown and "かつお節" not in shown
