import math

import numpy as np
import pytest

from chatbots.engine.bot import Bot
from chatbots.engine.messages import Request
from chatbots.engine.neural.encoder import LetterEncoder
from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader, letter_grams
from chatbots.engine.retrieval.changes import Fresh
from chatbots.engine.retrieval.fields import Field, idf
from chatbots.engine.retrieval.index import Index, write_index
from chatbots.engine.retrieval.memory_index import MemoryIndex
from chatbots.engine.retrieval.vectors import VectorTable

QUESTIONS = ["red fish", "red red wine", "blue fish swim deep", "green tea"]
PAIRS = [Pair(question, f"answer {at}", at) for at, question in enumerate(QUESTIONS)]


def by_the_textbook(terms, question):
    documents = [each.split() for each in QUESTIONS]
    mean, words, score = sum(map(len, documents)) / len(documents), question.split(), 0
    for term in terms:
        holding, times = sum(term in each for each in documents), words.count(term)
        rarity = math.log(1 + (len(documents) - holding + 0.5) / (holding + 0.5))
        score += rarity * times * 2.2 / (times + 1.2 * (0.25 + 0.75 * len(words) / mean))
    return score


def test_both_indexes_give_lucenes_bm25(tmp_path):
    reader, terms, field = Reader("en"), ["red", "fish"], Field.QUESTION_WORDS
    expected = {at: by_the_textbook(terms, QUESTIONS[at]) for at in range(3)}
    write_index(tmp_path, PAIRS, reader)
    stored = Index(tmp_path).search(field, terms, 10)
    assert {at: score for score, at in stored} == pytest.approx(expected, rel=1e-5)

    memory = MemoryIndex(PAIRS, reader, {})
    found = memory.search(field, {t: idf(4, memory.holding(field, t)) for t in terms}, 10)
    assert {pair.id: score for score, pair in found} == pytest.approx(expected)


@pytest.mark.parametrize("method", ["best", "search", "paper", "paper-extended"])
@pytest.mark.parametrize("size", [0, 1, 2])
def test_an_untrained_bot_answers_from_any_number_of_fresh_pairs(size, method):
    pairs = [Pair("猫は好き？", "大好き", 1), Pair("名前は？", "ミ", 2)][:size]
    bot = Bot.untrained("ja")
    fresh = Fresh(bot.parts, pairs)
    for pair in pairs:
        reply = bot.reply(Request(pair.question), method, fresh)
        assert (reply.answer, reply.confident) == (pair.answer, True)
    assert not bot.reply(Request("量子力学を教えて"), method, fresh).confident


def test_best_offers_a_guess_even_when_no_letter_matches():
    bot = Bot.untrained("en")
    reply = bot.reply(Request("zzz"), "best", Fresh(bot.parts, [Pair("Hi", "Hello", 1)]))
    assert (reply.answer, reply.confident) == ("Hello", False)


def test_search_goes_by_content_words_in_any_spelling(cat):
    assert cat.reply(Request("ｼｭﾐとか趣味とか"), "search").answer == "日なたぼっこにゃ"
    assert cat.reply(Request("がをにの"), "search").answer is None


@pytest.mark.parametrize("method", ["best", "search", "paper", "paper-extended", "rules"])
@pytest.mark.parametrize("text", ['"a AND (b', "？", "🐟", "question:*", "あ" * 2000, " x\u2028"])
def test_no_text_breaks_a_method(cat, text, method):
    assert cat.reply(Request(text), method) == cat.reply(Request(text), method)


@pytest.mark.parametrize(
    ("text", "grams"),
    [("猫", ["猫"]), ("あ！", ["あ"]), ("Hi!", ["_hi", "hi_"]), ("猫だよ", ["猫だ", "だよ", "猫"])],
)
def test_letter_grams(text, grams):
    assert letter_grams(text) == grams


def test_vector_search_finds_the_exact_nearest_through_its_sketch(tmp_path):
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("あいうえおかきくけこ"), 12)) for _ in range(600)]
    empty = VectorTable(LetterEncoder(), "questions", None)
    empty.write(tmp_path, texts, lambda done: None, lambda texts, states: None)
    table = VectorTable(LetterEncoder(), "questions", tmp_path)
    for vector in table.of(texts[:20]):
        found = table.of(table.nearest(vector, 5)) @ vector
        np.testing.assert_allclose(found, np.sort(table.matrix @ vector)[:-6:-1], atol=1e-5)
