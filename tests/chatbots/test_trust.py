import pytest

from chatbots.engine.method_names import RANKER_METHODS
from roleplay.actions.moderation import approve_post, hide
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.rules import set_blocked_words

URL = "/api/v1/characters/moth/reply/"


def test_a_newcomers_answer_reaches_their_own_chat_alone_until_it_is_approved(
    teach, train, api, web, newcomer, bob, owner
):
    question = ask_question(teach("Home?", "A drawer").character, bob, "Name?")[0]
    troll = post_answer(question, newcomer, "I am a toaster")[0]

    def hears_it(fan):
        return "toaster" in api(fan).post(URL, {"question": "Name?"}).text

    for _ in ("fresh", "trained"):
        assert [hears_it(fan) for fan in (newcomer, bob, None)] == [True, False, False]
        assert "toaster" not in (train().folder / "pairs.json").read_text()
    assert "toaster" in web(newcomer).post("/c/moth/chat/", {"text": "Name?"}).text
    approve_post(troll, owner)
    assert hears_it(None)


@pytest.mark.parametrize("is_blocked", [False, True])
def test_a_hidden_or_blocked_answer_leaves_every_method_at_once(
    moth, teach, train, ask_bot, owner, is_blocked
):
    answer = teach("Where is the key?", "Under the flowerpot")
    train()
    assert ask_bot("Where is the key?")["answer"] == "Under the flowerpot"
    set_blocked_words(moth, owner, "FlowerPot") if is_blocked else hide(answer, owner)
    for method in RANKER_METHODS:
        assert "flowerpot" not in str(ask_bot("Where is the key?", method=method))
