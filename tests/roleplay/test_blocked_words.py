import pytest

from roleplay.queries.blocked_words import blocked_in
from roleplay.text.blocking import finder_of

WORDS = "バカ\nass\nspam*\n死ね\nbad word\nc++\n*\n"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "ばか",
            "ﾊﾞｶ",
            "おばカさん",
            "は\u3099か",
            "バ カ",
            "バ・カ",
            "バ\u200bカ",
            "死ネ",
            "死\ufe0fね",
        ),
        *("ＡＳＳ!", "このAssが", "a.s.s", "Spammer", "BAD  word", "badword", "C++"),
    ],
)
def test_found_across_width_kana_case_and_fillers(text):
    assert finder_of(WORDS)(text)


@pytest.mark.parametrize(
    "text", ["class", "assist", "はか", "言えば、かわいい", "c", "*", "\ud800"]
)
def test_innocent_text_passes(text):
    assert not finder_of(WORDS)(text) and not finder_of("")(text)


def test_posts_and_edits_are_refused_and_keep_their_text(web, api, answer, alice, moderator):
    words = "/api/v1/characters/mike/moderation/blocked-words/"
    assert api(moderator).put(words, {"words": ["バカ", "バカ"]}).json() == {"words": ["バカ"]}
    assert blocked_in(answer.character)("ばか")
    edit = f"/c/mike/posts/answer/{answer.pk}/edit/"
    for url in ("/c/mike/", answer.question.get_absolute_url(), edit):
        response = web(alice).post(url, {"text": "ﾊﾞｶだ"})
        assert response.status_code == 400
        assert "not allowed here" in response.text and "ﾊﾞｶだ</textarea>" in response.text
    web(moderator).post("/c/mike/moderation/words/", {"words": ""})
    assert not blocked_in(answer.character)("ばか")
