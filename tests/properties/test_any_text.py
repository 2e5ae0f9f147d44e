"""Text analysis takes any Unicode."""

import math
import re
import unicodedata

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from chatbots.engine.bot import Bot
from chatbots.engine.emotion.emoticons import labelled_by_emoticon
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.changes import Fresh
from roleplay.actions.posts import ask_question
from roleplay.term_index import newest_with, scope
from roleplay.text.blocking import finder_of
from roleplay.text.keys import text_hash, text_key
from roleplay.text.languages import LANGUAGES
from roleplay.text.terms import terms
from roleplay.text.words import content_words, words
from roleplay.validation import MAX_TEXT_LENGTH, UNSTORABLE, is_blank

PIECES = [
    *(
        "猫が好き",
        "っす",
        "ｶﾞｯｺｳ",
        "か\u3099",
        "我喜欢你",
        "Don't",
        "İß",
        "ǅ",
        "ς",
        "１２.５",
        "1,000",
    ),
    *(
        "(^_^)",
        "（Ｔ＿Ｔ）",
        ":-)",
        "😀",
        "👨\u200d👩\u200d👧",
        "❤\ufe0f",
        "…",
        "～～",
        "ーー",
        "漢字（かんじ）",
    ),
    *(" ", "\u3000", "\r\n", "\x00", "\ud83d", "\u202e", "\u0301", "ﷺ", "㌀", '"', "*", "\\", "§1"),
]
any_text = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(exclude_categories=()), max_size=4), max_size=8
).map("".join)
posts = any_text.map(lambda text: UNSTORABLE.sub("", text)).filter(lambda text: not is_blank(text))
# One letter, which normalises to 33 bytes.
SWELLS_MOST = "ﷺ" * MAX_TEXT_LENGTH


@pytest.mark.parametrize("language", LANGUAGES)
@given(any_text)
@example(SWELLS_MOST)
def test_words_spell_out_their_text(language, text):
    found = words(text, language)
    readable = re.sub("[\ud800-\udfff]", "?", text)
    assert "".join("".join(word.surface for word in found).split()) == "".join(readable.split())
    assert all(content_words(found))


@given(any_text)
def test_a_key_ignores_width_and_spacing(text):
    wide = text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})
    decomposed = unicodedata.normalize("NFD", text)
    assert text_key(f" {text}\u3000\n") == text_key(wide) == text_key(decomposed) == text_key(text)
    assert 0 <= text_hash(text) < 2**63


@given(posts)
def test_a_key_ignores_case(text):
    assert text_key(text.lower()) == text_key(text) != ""


@given(st.lists(posts, min_size=1, max_size=3), any_text, any_text)
def test_a_blocked_word_is_found_among_any_others(lines, before, after):
    word = lines[0].splitlines()[0]
    assume(any((letter.isalnum() and letter.isascii()) or letter in "猫我" for letter in word))
    assert finder_of("\n".join(lines))(f"{before}、{word}、{after}")


@given(any_text)
def test_a_text_without_the_word_is_not_blocked(text):
    assume("馬" not in unicodedata.normalize("NFKC", text))
    assert not finder_of("馬鹿\n\n*\n")(text)


@given(posts, any_text, any_text)
def test_a_text_has_the_terms_of_its_parts(part, before, after):
    assert set(terms(part, singles=False)) <= set(terms(f"{before}、{part}、{after}"))


@given(text=posts)
@example(text=SWELLS_MOST)
def test_the_database_finds_a_question_by_its_own_terms(character, bob, undone, text):
    with undone():
        question, _ = ask_question(character, bob, text)
        hits = newest_with([*terms(text, singles=False), scope(character.pk)], limit=2)
        assert [hit.question_id for hit in hits] == [question.pk]


@given(any_text)
def test_an_emoticon_names_an_emotion_and_leaves_the_text(text):
    found = labelled_by_emoticon(f"{text}。😭")
    assume(found)
    bare, emotion = found
    assert emotion == "sadness" and "😭" not in bare
    letters = iter(f"{text}。")
    assert all(letter in letters for letter in bare)


@pytest.mark.parametrize("language", LANGUAGES)
@given(question=posts, answer=posts)
@example(question=SWELLS_MOST, answer=SWELLS_MOST)
def test_a_bot_gives_back_its_only_answer_as_typed(language, question, answer):
    bot = Bot.untrained(language)
    reply = bot.reply(Request(question), "best", Fresh(bot.parts, [Pair(question, answer, id=1)]))
    assert reply.answer == answer and math.isfinite(reply.ranked[0].score)
