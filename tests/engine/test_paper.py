import numpy as np
import pytest

from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.extension import ExtendedPairs, extend
from chatbots.engine.signals.paper import rank_scores

SIX = {"search", "question_type", "center_word", "translation", "reverse_translation", "word2vec"}


def test_equation_1():
    assert rank_scores(np.array([-2.0, -1.0, -3.0, -2.0])) == pytest.approx([0.9, 1, 0.7, 0.9])
    assert min(rank_scores(np.arange(20.0))) == pytest.approx(0.05)


def test_equation_2_sums_six_scores_over_the_results_of_search(cat):
    request = Request("好きな食べ物を教えて")
    searched, paper = (cat.reply(request, method).ranked for method in ("search", "paper"))
    assert {each.answer for each in paper} == {each.answer for each in searched}
    for each in paper:
        assert each.parts.keys() == SIX
        assert each.score == pytest.approx(sum(each.parts.values()), abs=1e-4)
    assert paper[0].answer == "かつお節が大好きにゃ"
    assert paper[0].parts["center_word"] == 1


def test_translation_ranks_go_by_probability_for_each_token(cat):
    question, texts = (
        "名前を教えて",
        ["はい", "ミケって呼んでにゃ", "それはですね、明日の朝までに考えておきます"],
    )
    translator = cat.parts.translator
    per_token = translator.forward(question, texts) / [translator.length(text) for text in texts]
    parts = {
        r.answer: r.parts for r in cat.reply(Request(question, candidates=texts), "paper").ranked
    }
    in_order = [parts[texts[at]]["translation"] for at in np.argsort(-per_token)]
    assert in_order == pytest.approx([1, 0.9, 0.8])


def test_with_no_extended_pairs_the_two_paper_methods_are_equal(cat):
    request = Request("どこに住んでる？")
    assert cat.reply(request, "paper") == cat.reply(request, "paper-extended")


def test_extension_takes_repeated_answers_within_a_tenth():
    pairs = [Pair("a", "0123456789", 1), Pair("b", "0123456789", 2), Pair("c", "said once only", 3)]
    pairs += [Pair("d", "short", 4), Pair("e", "short", 5)]
    corpus = [
        ("equal", "0123456789"),
        ("one edit in ten", "012345678x"),
        ("one edit in eleven", "0123456789x"),
        ("two edits", "01234567xx"),
        ("not repeated", "said once only"),
        ("one edit in five", "shorx"),
        ("short and equal", "short"),
    ]
    assert sorted(extend(pairs, corpus)) == [
        ("equal", 1),
        ("one edit in eleven", 1),
        ("one edit in ten", 1),
        ("short and equal", 4),
    ]
    assert list(extend(pairs[2:3], corpus)) == []


def test_each_source_gives_ten_candidates_and_a_removed_answer_takes_its_posts_along(make_bot):
    pairs = [(f"Do you like tea number {n}?", f"Answer {n}") for n in range(12)]
    posts = [(f"I spilled my tea and pudding {n}", 1) for n in range(15)]
    bot = make_bot(pairs, "en", extended=ExtendedPairs("one", lambda: posts), encoder="")
    candidates = bot.methods["paper-extended"].retrieve(bot.query(Request("tea")))
    assert [each.wordings[0].extended for each in candidates] == [False] * 10 + [True] * 10

    pudding = Request("pudding")
    assert bot.reply(pudding, "paper").answer is None
    assert bot.reply(pudding, "paper-extended").answer == "Answer 0"
    without = bot.reply(pudding, "paper-extended", check=lambda ps: [p for p in ps if p.id != 1])
    assert without.answer is None
