import re
from itertools import islice

import pytest

from chatbots.engine.bot import Bot
from chatbots.engine.held_out import hold_out
from chatbots.engine.pairs import Pair
from chatbots.models import Round
from chatbots.queries.rounds import unseen_keys
from roleplay.actions.deleting import delete_post
from roleplay.actions.moderation import hide
from roleplay.actions.posts import post_answer
from roleplay.actions.rules import set_blocked_words
from roleplay.text.keys import text_hash

GAME = "/c/moth/fan-or-bot/"
ANSWERS = {
    "What do you eat?": ["Wool", "Old coats"],
    "What do you drink?": ["Dew", "Wool"],
    "Where do you sleep?": ["In a wardrobe"],
}


@pytest.fixture
def answers(teach):
    return [teach(question, text) for question, texts in ANSWERS.items() for text in texts]


def deal(client):
    response = client.post(GAME)
    return (
        Round.objects.get(pk=response.url.split("/")[-2]) if response.status_code == 302 else None
    )


def address(played):
    return f"{GAME}{played.pk}/"


def play_all(client):
    for played in islice(iter(lambda: deal(client), None), 10):
        client.post(address(played), {"side": played.fan_side})
        yield played


def test_a_guest_meets_each_question_once_and_the_bot_never_sees_its_answers(answers, web):
    guest = web()
    rounds = list(play_all(guest))
    assert sorted(played.question.text for played in rounds) == sorted(ANSWERS)
    for played in rounds:
        assert played.by_fan.text in ANSWERS[played.question.text]
        assert played.by_bot.text not in ANSWERS[played.question.text]
    page = guest.post(GAME).text
    assert "No rounds are left" in page and "3 of 3 right" in page


def test_nothing_but_the_two_texts_depends_on_the_side(answers, web):
    guest = web()
    played, pages = deal(guest), []
    for side in (0, 1):
        Round.objects.update(fan_side=side)
        page = guest.get(address(played)).text
        texts = re.findall(r'class="bubble[^>]*>([^<]*)<', page)
        assert (texts[side], texts[1 - side]) == (played.by_fan.text, played.by_bot.text)
        pages.append(re.sub(rf"\w{{64}}|{'|'.join(texts)}", "", page))
    assert pages[0] == pages[1]


def test_the_fan_stands_on_either_side(answers, web):
    sides = set()
    assert any(sides.add(deal(web()).fan_side) or len(sides) == 2 for _ in range(40))


def test_a_round_counts_once_and_only_for_its_player(answers, web, table):
    guest = web()
    played = deal(guest)
    assert deal(guest) == played
    assert web().post(address(played), {"side": 0}).status_code == 404
    assert guest.post(address(played), {"side": "2"}).status_code == 400
    assert table("game")["All rounds"] == ["0", "0", ""]
    for side in (1 - played.fan_side, played.fan_side):
        assert "The bot fooled you" in guest.post(address(played), {"side": side}, follow=True).text
    list(play_all(guest))
    assert table("game") == {
        name: ["3", "1", "33.33"]
        for name in ("All rounds", "Questions not trained on", "Not trained yet")
    }


def test_only_sayable_answers_are_dealt(moth, teach, web, owner, newcomer):
    first, second = teach("Name?", "Moth"), teach("Age?", "One day")
    post_answer(first.question, newcomer, "Waiting for approval")
    hide(teach("Home?", "Hidden"), owner)
    teach("Why?", "A follow-up", parent=second)
    teach("Food?", "Turnips")
    set_blocked_words(moth, owner, "turnips")
    shown = {each.text for r in play_all(web()) for each in (r.by_fan, r.by_bot)}
    assert shown <= {"Moth", "One day"} and shown


def test_a_removed_answer_leaves_an_open_round(answers, web, alice):
    guest = web()
    played = deal(guest)
    text = played.by_bot.text
    delete_post(played.by_bot.answer, alice)
    page = guest.post(address(played), {"side": 0}, follow=True).text
    assert "changed or removed" in page and text not in page
    assert Round.objects.get().is_right is None
    assert deal(guest) != played


def test_nobody_is_dealt_a_question_that_they_answered(answers, web, alice):
    assert deal(web(alice)) is None


def test_an_empty_character_has_no_rounds_and_looking_stores_nothing(web):
    assert "sessionid" not in web().get(GAME).cookies
    assert "No rounds are left" in web().post(GAME).text


def test_dealing_is_rate_limited(settings, web):
    settings.LIMITS_PER_MINUTE = settings.LIMITS_PER_MINUTE | {"chat": 1}
    assert [web().post(GAME).status_code for _ in "12"] == [200, 429]


def test_held_out_questions_are_unseen():
    bot = Bot.untrained("en")
    bot.parts.pairs = [Pair(f"Question {number}?", "Yes", number) for number in range(800)]
    keys = unseen_keys(bot, bot.nothing_fresh)
    assert len(keys) >= 50
    assert keys.isdisjoint(text_hash(pair.question) for pair in hold_out(bot.parts.pairs).training)


def test_questions_that_the_bot_did_not_train_on_come_first(answers, teach, train, web):
    train()
    teach("What do you fear?", "Cedar")
    rounds = list(play_all(web()))
    assert rounds[0].question.text == "What do you fear?"
    assert [(r.version, r.is_unseen) for r in rounds] == [(1, True), *[(1, False)] * 3]
