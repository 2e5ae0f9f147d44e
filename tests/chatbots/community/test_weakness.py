from chatbots.queries import weakness
from chatbots.queries.weakness import NEAR_COPY, changed_weaknesses
from roleplay.actions.moderation import hide
from roleplay.actions.posts import ask_question, post_answer, set_official

THINGS = ["lamps", "wool", "rain", "cedar", "owls", "candles", "silk", "winter"]


def test_questions_are_weighed_once_for_each_version(
    moth, add, teach, train, tick, monkeypatch, owner, bob, newcomer
):
    add((f"Do you like {thing}?", f"I do like {thing}.") for thing in THINGS)
    add([("Do you like dust?", "Pff, zzz"), ("Where is your home?", "My home is here", 4)])
    set_official(teach("Who made you?", "Nobody"), True)
    original = teach("What is your favourite colour of all?", "Grey")
    for text in ("What is your favourite colour of them all?", "Explain quantum physics"):
        ask_question(moth, bob, text)
    post_answer(ask_question(moth, bob, "Zebra jokes?")[0], newcomer, "Not approved")
    assert not tick()

    train()
    changes = moth.versions.get().change
    assert tick() and not tick()
    moth.refresh_from_db()
    assert moth.changes == changes
    found = dict(moth.questions.values_list("text", "bot_weakness"))
    assert found["Explain quantum physics"] == found["Zebra jokes?"] == 1
    assert (
        1
        > found["Do you like dust?"]
        > found["Do you like lamps?"]
        > found["What is your favourite colour of them all?"]
        > found["Where is your home?"]
        > found["Who made you?"]
    )
    assert changed_weaknesses(moth) == {}

    hide(original, owner)
    moth.refresh_from_db()
    copy = moth.questions.get(bot_weakness=NEAR_COPY)
    assert changed_weaknesses(moth) == {original.question_id: 1, copy.pk: 1}

    # A question that is not put to the bot this time keeps what was known of it.
    monkeypatch.setattr(weakness, "NEXT_DEALT", 0)
    monkeypatch.setattr(weakness, "DRAWN", 0)
    assert changed_weaknesses(moth) == {original.question_id: 1}
