import pytest

from roleplay.actions.likes import set_like
from roleplay.actions.posts import set_official
from roleplay.models import Answer, Character, Question, Status, Visibility

URL = "/api/v1/characters/moth/reply/"
RETRIEVAL = ["best", "search", "paper", "paper-extended"]


def test_a_character_with_no_pairs_has_nothing_to_offer(moth, ask_bot):
    assert ask_bot("Hello") == {"answer": None, "emotion": None, "confident": False, "ranked": []}


@pytest.mark.parametrize("trained", [False, True])
def test_a_new_answer_is_the_reply_at_once(teach, train, ask_bot, trained):
    teach("What is your name?", "Moth")
    if trained:
        train()
    assert not ask_bot("Do you dream?")["confident"]
    teach("Do you dream?", "Of lamps", emotion="happiness")
    for method in RETRIEVAL:
        reply = ask_bot("do you dream", method=method)
        assert (reply["answer"], reply["emotion"], reply["confident"]) == (
            "Of lamps",
            "happiness",
            True,
        )


def test_likes_and_pins_count_before_any_retraining(teach, train, ask_bot, bob):
    wool, silk = teach("Favourite food?", "Wool"), teach("Favourite food?", "Silk")
    train()
    set_like(silk, bob, True)
    assert ask_bot("Favourite food?")["answer"] == "Silk"
    set_like(silk, bob, False)
    set_like(wool, bob, True)
    assert ask_bot("Favourite food?")["answer"] == "Wool"
    set_official(silk, True)
    assert ask_bot("Your favourite food?")["answer"] == "Silk"


def test_a_removed_answer_leaves_every_method_at_once(teach, train, ask_bot):
    trained = teach("Favourite food?", "Wool")
    train()
    fresh = teach("Favourite food?", "Silk")
    assert len(ask_bot("Favourite food?")["ranked"]) == 2
    Answer.objects.filter(pk__in=[trained.pk, fresh.pk]).update(status=Status.REMOVED)
    assert [ask_bot("Favourite food?", method=method)["answer"] for method in RETRIEVAL] == [
        None
    ] * 4


def test_a_follow_up_needs_its_parent_as_the_previous_turn(teach, ask_bot):
    teach("Why?", "It is warm", parent=teach("Favourite food?", "Wool"))
    assert ask_bot("Why?", previous="Wool")["answer"] == "It is warm"
    assert ask_bot("Why?")["answer"] != "It is warm"


def test_a_reply_takes_four_queries_and_stores_nothing(teach, ask_bot, django_assert_num_queries):
    teach("Favourite food?", "Wool")
    ask_bot("Warm up")
    with django_assert_num_queries(4):
        ask_bot("A secret about food")
    assert Question.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "question"),
        ({"question": " "}, "question"),
        ({"question": "x" * 2001}, "question"),
        ({"question": ["x"]}, "question"),
        ({"question": "x", "candidates": ["\x00"]}, "candidates"),
        ({"question": "x", "emotion": "glee"}, "emotion"),
        ({"question": "x", "candidates": "y"}, "candidates"),
        ({"question": "x", "candidates": []}, "candidates"),
        ({"question": "x", "candidates": ["y"] * 101}, "candidates"),
        ({"question": "x", "method": "magic"}, "method"),
        (["x"], "non_field_errors"),
    ],
)
def test_a_bad_request_names_its_field(moth, api, body, field):
    response = api().post(URL, body)
    assert (response.status_code, list(response.json())) == (400, [field])


def test_rules_ask_for_training_first(moth, api, train, ask_bot):
    response = api().post(URL, {"question": "Hello", "method": "rules"})
    assert response.status_code == 400 and "trained bot" in response.text
    train()
    assert "Moth" in ask_bot("What is your name?", method="rules")["answer"]


def test_an_invite_only_bot_does_not_exist_for_guests(moth, api, web, owner):
    Character.objects.update(visibility=Visibility.INVITE_ONLY)
    assert api().post(URL, {"question": "Hi"}).status_code == 404
    assert [web().get(f"/c/moth/chat/{path}").status_code for path in ("", "training/")] == [
        404,
        404,
    ]
    assert api(owner).post(URL, {"question": "Hi"}).status_code == 200


def test_the_page_and_the_api_share_one_rate_limit(moth, api, web, settings):
    settings.LIMITS_PER_MINUTE = settings.LIMITS_PER_MINUTE | {"chat": 2}
    assert api().post(URL, {"question": "Hi"}).status_code == 200
    assert web().post("/c/moth/chat/", {"text": "Hi"}).status_code == 200
    assert (
        api().post(URL, {"question": "Hi"}, HTTP_X_FORWARDED_FOR="203.0.113.9").status_code == 429
    )
    refused = web().post("/c/moth/chat/", {"text": "Keep me"}).text
    assert "too quickly" in refused and "Keep me</textarea>" in refused
