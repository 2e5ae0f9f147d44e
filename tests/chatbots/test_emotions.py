import json

import pytest
from django.core.management import CommandError

from roleplay.actions.likes import set_like

GLAD, SAD = "I am so glad, thank you!", "I am so sad and sorry."
QUERIES = 9


def test_an_authors_emotion_outranks_the_labellers_and_both_are_stored(teach, train, ask_bot):
    sarcastic, plain = teach("Mothballs?", GLAD, emotion="anger"), teach("Rain?", SAD)
    train()
    for answer in (sarcastic, plain):
        answer.revision.refresh_from_db()
    assert (sarcastic.revision.emotion, sarcastic.revision.predicted_emotion) == (
        "anger",
        "happiness",
    )
    assert (plain.revision.emotion, plain.revision.predicted_emotion) == ("", "sadness")
    assert [ask_bot(asked)["emotion"] for asked in ("Mothballs?", "Rain?")] == ["anger", "sadness"]


def test_best_honours_an_emotion_only_when_a_fitting_answer_has_it(teach, train, ask_bot, owner):
    set_like(teach("How was your day?", GLAD), owner, True)
    teach("Mothballs?", "How dare you!", emotion="anger")
    train()
    teach("How was your day?", SAD)
    asked = {
        e: ask_bot("How was your day?", emotion=e)["answer"] for e in (None, "sadness", "anger")
    }
    assert asked == {None: GLAD, "sadness": SAD, "anger": GLAD}
    for emotion, text in (("happiness", GLAD), ("sadness", SAD)):
        assert ask_bot("Well?", emotion=emotion, candidates=[GLAD, SAD])["answer"] == text
    assert ask_bot("How was your day?", each_emotion=True)["by_emotion"] == [
        {"answer": GLAD, "emotion": "happiness"},
        {"answer": SAD, "emotion": "sadness"},
    ]


def test_the_analysis_page_needs_no_more_queries_for_more_questions(
    teach, train, web, owner, django_assert_num_queries
):
    client = web(owner)
    assert "when the bot is first trained" in client.get("/c/moth/emotions/").text
    for count in (1, 5):
        for question in (f"Is {n} odd?" for n in range(count)):
            teach(question, GLAD), teach(question, SAD)
        train()
        with django_assert_num_queries(QUERIES):
            page = client.get("/c/moth/emotions/").text
        # Two emotions, equally common: log 2 / log 6.
        assert "The mean is 0.387" in page and page.count("<td>0.39</td>") == count


def test_label_emotions_keeps_each_line_and_adds_its_emotion(db, command):
    lines = [{"id": 7, "text": GLAD, "emotion": "anger"}, {"text": SAD, "note": "\ud800"}]
    written = command("label_emotions", "--language=en", given=lines).splitlines()
    assert list(map(json.loads, written)) == [
        lines[0] | {"emotion": "happiness"},
        lines[1] | {"emotion": "sadness"},
    ]
    with pytest.raises(CommandError, match="Line 1"):
        command("label_emotions", "--language=en", given=[{"question": GLAD}])


def test_the_labeller_learns_from_emoticons_and_labelled_lines(db, command, tmp_path):
    posts = [{"text": "blorf 😡"}, {"text": "snarp", "emotion": "surprise"}, {"text": "no face"}]
    path = tmp_path / "posts.jsonl"
    path.write_text("".join(json.dumps(post) + "\n" for post in posts * 40))
    command("pretrain", path, "--language=en", "--part=labeller")
    written = command(
        "label_emotions", "--language=en", given=[{"text": "blorf"}, {"text": "snarp"}]
    )
    assert [json.loads(line)["emotion"] for line in written.splitlines()] == ["anger", "surprise"]
    path.write_text(json.dumps(posts[2]))
    with pytest.raises(CommandError, match="emoticon"):
        command("pretrain", path, "--language=en", "--part=labeller")
