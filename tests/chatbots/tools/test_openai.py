"""The real client against a live server, then what that client would never send."""

import json

import openai
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from chatbots.actions import usage
from chatbots.actions.api_keys import create_key
from chatbots.engine.method_names import RANKER_METHODS
from chatbots.models import GENERATOR
from chatbots.queries.bots import generators
from roleplay.actions.characters import create_character
from roleplay.actions.members import remove_member
from roleplay.actions.posts import post_answer
from roleplay.models import Character, User, Visibility

FOOD, WOOL, SILK = "What is your favourite food?", "I eat wool.", "Silk, what a joy!"
UNSURE = "I don't have an answer to that yet."


def user(content):
    return {"role": "user", "content": content}


@pytest.fixture
def sdk(live_server, secret):
    with openai.OpenAI(base_url=f"{live_server.url}/v1", api_key=secret, max_retries=0) as client:
        yield client


@pytest.fixture
def call(secret):
    """As a tool that has no cookie and no CSRF token, and names no language."""

    def send(path="/v1/chat/completions", body=None, method="POST", key=secret, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body)
        headers = {"Authorization": f"Bearer {key}"} | headers
        return Client(enforce_csrf_checks=True).generic(method, path, data, headers=headers)

    return send


@pytest.fixture
def reached(call):
    return lambda: {m["owned_by"] for m in call("/v1/models", method="GET").json()["data"]}


def failure(response):
    error = response.json()["error"]
    assert set(error) == {"message", "type", "param", "code"} and error["message"].isascii()
    return response.status_code, error["code"], error["param"]


def test_every_listed_model_replies(
    sdk, teach, train, small, ask_bot, example, monkeypatch, capsys
):
    teach(FOOD, WOOL, emotion="neutrality")
    teach(FOOD, SILK, emotion="happiness")
    teach("Mothballs?", "How dare you!", emotion="anger")

    def listed():
        return [model.id.removeprefix("moth:") for model in sdk.models.list()]

    def ask(model, **more):
        return sdk.chat.completions.create(model=model, messages=[user(FOOD)], **more).choices

    assert listed() == ["best", "search", "paper", "paper-extended"]
    assert all(ask(f"moth:{method}")[0].message.content in (WOOL, SILK) for method in listed())
    train()
    generator = train(GENERATOR)
    assert listed() == [*RANKER_METHODS, "enrg-uniform", "enrg-transition", "enrg-joint"]
    for method in listed():
        assert sdk.models.retrieve(f"moth:{method}").id == f"moth:{method}"
        assert ask(f"moth:{method}")[0].message.content == ask_bot(FOOD, method=method)["answer"]
    with pytest.raises(openai.NotFoundError, match="not trained yet"):
        ask("moth:nrm")

    for emotion, answer in [("happiness", SILK), ("neutrality", WOOL)]:
        for (choice,) in (
            ask(f"moth:best:{emotion}"),
            ask("moth", extra_body={"emotion": emotion}),
        ):
            assert (choice.message.content, choice.emotion) == (answer, emotion)
    alternatives = {each.message.content: each.emotion for each in ask("moth", n=2)}
    assert alternatives == {WOOL: "neutrality", SILK: "happiness"}

    monkeypatch.setenv("NAKANOHITO_KEY", sdk.api_key)
    code = example("OpenAI").replace("http://127.0.0.1:8000/v1", str(sdk.base_url))
    capsys.readouterr()
    exec(code.replace("quillby", "moth"), {})
    assert capsys.readouterr().out == f"{SILK} happiness True\n"

    (generator.folder / "pairs.json").unlink()
    generators.clear()
    with pytest.raises(openai.InternalServerError, match=r"503.*no trained generator"):
        ask("moth:enrg-joint")


def test_a_stream_adds_up_to_the_whole_reply(sdk, teach):
    awkward = " 羊毛…👨‍👩‍👧‍👦\u2028and\n\ndata: [DONE]\n\nmore wool "
    teach(FOOD, awkward, emotion="surprise")
    teach(FOOD, SILK, emotion="happiness")
    asked = {"model": "moth", "messages": [user(FOOD)], "n": 3, "temperature": 2, "max_tokens": 1}
    whole = sdk.chat.completions.create(**asked)
    assert {choice.message.content for choice in whole.choices} == {awkward, SILK}
    assert [(c.index, c.confident) for c in whole.choices[:2]] == [(0, True), (1, False)]
    assert len(whole.choices) == 3 and usage.unsaved.total() == 1

    with sdk.chat.completions.stream(**asked, stream_options={"include_usage": True}) as stream:
        pieces = [event.delta for event in stream if event.type == "content.delta"]
        streamed = stream.get_final_completion()
    assert len(pieces) > 6 and streamed.usage == whole.usage
    for one, other in zip(whole.choices, streamed.choices, strict=True):
        assert (one.message.content, one.emotion) == (other.message.content, other.emotion)
        assert other.finish_reason == "stop"


def test_the_client_raises_its_own_errors(sdk, moth, researcher):
    with pytest.raises(openai.BadRequestError) as refused:
        sdk.chat.completions.create(model="moth", messages=[user("x" * 2001)])
    assert (refused.value.code, refused.value.param) == ("context_length_exceeded", "messages")
    with pytest.raises(openai.NotFoundError, match="chat/completions"):
        sdk.responses.create(model="moth", input="Hello")
    slow = sdk.with_options(api_key=create_key(moth, researcher, "Slow", 1))
    slow.models.list()
    with pytest.raises(openai.RateLimitError) as refused:
        slow.models.list()
    assert refused.value.response.headers["Retry-After"] == "60"
    sdk.models.list()
    moth.api_keys.all().delete()
    with pytest.raises(openai.AuthenticationError, match="revoked"):
        sdk.models.list()


def test_the_conversation_finds_follow_ups(call, teach):
    teach("Why?", "It is warm.", parent=teach(FOOD, WOOL))
    teach("Why?", "They shine.", parent=teach("Do you like lamps?", "I adore lamps."))
    for previous, answer in [(WOOL, "It is warm."), ("I adore lamps.", "They shine.")]:
        messages = [
            {"role": "system", "content": "You are a moth. " * 1000},
            {"role": "assistant", "content": "A greeting. " * 1000},
            user("Hello"),
            {"role": "assistant", "content": previous},
            {"role": "assistant", "content": None, "tool_calls": []},
            user([{"type": "image_url", "image_url": {}}, {"type": "text", "text": "Why?"}]),
            {"role": "system", "content": "Stay in character."},
            {"role": "assistant", "content": "Moth:"},
        ]
        body = {"model": "moth", "messages": messages, "n": None, "stream": None, "new": {}}
        assert call(body=body).json()["choices"][0]["message"]["content"] == answer


def test_an_unsure_bot_says_so(call, moth, teach, newcomer, character):
    def choices(model="moth", **more):
        body = {"model": model, "messages": [user("What is a quasar made of?")], **more}
        found = call(body=body).json()["choices"]
        assert not any(choice["confident"] for choice in found)
        return [choice["message"]["content"] for choice in found]

    assert choices() == choices("moth:search") == choices(guess=True) == [UNSURE]
    assert choices("mike") == ["その質問には、まだ答えられません。"]
    post_answer(teach(FOOD, WOOL).question, newcomer, "Not yet approved.")
    assert choices(n=3) == [UNSURE, WOOL, UNSURE]
    assert choices(guess=True) == choices("moth:search") == [WOOL]
    Character.objects.update(unsure_reply="Flutter?")
    assert choices() == ["Flutter?"]


def test_events_are_sent_to_a_client_that_accepts_nothing_else(call):
    body = {"model": "moth", "messages": [user("Hi")], "stream": True}
    response = call(body=body, Accept="text/event-stream")
    assert response["Content-Type"] == "text/event-stream"
    assert response.getvalue().endswith(b'"finish_reason": "stop"}]}\n\ndata: [DONE]\n\n')
    refused = call(body=body | {"model": "wasp"}, Accept="text/event-stream")
    assert failure(refused) == (404, "model_not_found", None)


def test_bad_bodies_get_openai_errors(call):
    good = {"model": "moth", "messages": [user("Hi")]}
    for body, code, param in [
        (b"{", "parse_error", None),
        (b"\xff", "parse_error", None),
        (b"[" * 100_000, "parse_error", None),
        (b" " * 3_000_000, "request_too_large", None),
        (b"", "required", "model"),
        (None, "null", None),
        ([], "invalid", None),
        (good | {"messages": []}, "empty", "messages"),
        (good | {"messages": "Hi"}, "not_a_list", "messages"),
        (good | {"messages": [user("Hi"), None]}, "null", "messages.1"),
        (good | {"messages": [user("Hi"), user(5)]}, "invalid", "messages.1.content"),
        (good | {"messages": [user([{"type": "text"}])]}, "invalid", "messages.0.content"),
        (good | {"messages": [{"role": "system", "content": "Hi"}]}, "invalid", "messages"),
        (good | {"messages": [user(" ")]}, "empty", "messages"),
        (good | {"messages": [user("\ud800")]}, "invalid", "messages"),
        (good | {"n": 11}, "max_value", "n"),
        (good | {"emotion": "joy"}, "invalid_choice", "emotion"),
        (good | {"emotion": "\ud800"}, "invalid_choice", "emotion"),
    ]:
        assert failure(call(body=body)) == (400, code, param), body


def test_other_failures_get_openai_errors(call, web, owner, monkeypatch):
    for path in ("/v1", "/v1/", "/v1/models/", "/v1/chat/completions/", "/v1/embeddings"):
        assert failure(call(path)) == (404, "unknown_url", None)
    for model in ("wasp", "moth:rules", "moth:best:joy", "moth%00", "a/b"):
        assert failure(call(f"/v1/models/{model}", method="GET"))[:2] == (404, "model_not_found")
    assert failure(call(method="GET"))[:2] == (405, "method_not_allowed")
    for key in ("", "sk-wrong", "é"):
        assert failure(call(key=key))[:2] == (401, "invalid_api_key")
    assert failure(web(owner).get("/v1/models"))[:2] == (401, "invalid_api_key")
    monkeypatch.setattr("chatbots.api.openai.views.models_of", lambda characters: 1 / 0)
    assert failure(call("/v1/models", method="GET"))[:2] == (500, "server_error")


def test_a_page_of_another_origin_may_call(call):
    for response in (call(method="OPTIONS", key=""), call(key="")):
        assert response["Access-Control-Allow-Origin"] == "*"
    assert call(method="OPTIONS", key="").status_code == 204


def test_a_key_reaches_no_more_than_its_holder(call, reached, moth, character, researcher, owner):
    assert reached() == {"moth", "mike"}
    character.memberships.create(user=researcher, role="researcher")
    Character.objects.update(visibility=Visibility.INVITE_ONLY)
    assert reached() == {"moth"}
    assert call(body={"model": "mike", "messages": [user("Hi")]}).status_code == 404
    assert call("/api/v1/characters/moth/", method="GET").status_code == 404
    User.objects.update(is_active=False)
    assert call("/v1/models", method="GET").status_code == 401
    User.objects.update(is_active=True)
    remove_member(moth, researcher, owner)
    assert call("/v1/models", method="GET").status_code == 401


def test_more_keys_give_no_more_calls(call, moth, researcher, settings):
    settings.LIMITS_PER_MINUTE = settings.LIMITS_PER_MINUTE | {"chat": 2}
    keys = [create_key(moth, researcher, name, 2) for name in "abc"]
    assert [call("/v1/models", method="GET", key=k).status_code for k in keys] == [200, 200, 429]


def test_listing_models_takes_no_more_queries_for_more_characters(reached, owner):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            reached()
        return len(captured)

    reached()
    few = queries()
    for number in range(5):
        create_character(owner, slug=f"c{number}", name="C")
    assert queries() == few and len(reached()) == 6
