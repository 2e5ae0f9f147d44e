import itertools
import re

import pytest

from chatbots.engine.rules.bot import RuleReply
from chatbots.engine.rules.matching import Matcher, path_of


def test_priority_is_underscore_then_word_then_star(make_bot):
    bot = make_bot(("_ C", "under"), ("A B", "word"), ("A C", "hidden"), ("A *", "star"))
    assert [bot.reply(q).text for q in ("a c", "a b", "a b d")] == ["under", "word", "star"]
    assert bot.reply("a") is None


def test_wildcards_agree_with_regular_expressions():
    regex = {"a": "a", "b": "b", "*": "(.+?)", "_": "(.+?)", "^": "(.*?)", "#": "(.*?)"}
    for pattern in itertools.product(regex, repeat=3):
        matcher = Matcher([path_of(" ".join(pattern))])
        for text in ("a", "ab", "aab", "baba", "abbab"):
            expected = re.fullmatch("".join(regex[key] for key in pattern), text)
            found = matcher.match([" ".join(text)], lambda: None)
            stars = found and tuple(star.replace(" ", "") for star in found.stars[0])
            assert stars == (expected and expected.groups())


@pytest.mark.parametrize(
    ("pattern", "question", "star"),
    [
        ("＊ が 好き", "ラーメンが好き！", "ラーメン"),
        ("ゲーム*", "ｹﾞｰﾑしたい", "したい"),
        ("AIと*", "ａｉとＭｅ", "Ｍｅ"),
        ("你喜欢*吗", "你喜欢熊猫吗？", "熊猫"),
        ("WHAT IS *", "What's Rock-and-Roll?", "Rock-and-Roll"),
    ],
)
def test_spacing_width_and_case_do_not_matter(make_bot, pattern, question, star):
    assert make_bot((pattern, "<star/>")).reply(question) == RuleReply(star, True)


def test_many_wildcards_do_not_blow_up(make_bot):
    bot = make_bot(("* A " * 25 + "B", "never"), ("*", "fallback"))
    assert bot.reply("a " * 200) == RuleReply("fallback", False)


def test_that_is_the_last_sentence_of_the_previous_reply(make_bot):
    bot = make_bot(("YES", "Good <thatstar/>.", "DO YOU LIKE *"), ("YES", "Yes what?"))
    assert bot.reply("yes", "Hello. Do you like tea?").text == "Good tea."
    assert bot.reply("yes", "Do you like tea? I do.").text == "Yes what?"
    assert bot.reply("yes").text == "Yes what?"


def test_sentences_that_only_the_catch_all_takes_are_passed_over(make_bot):
    bot = make_bot(("A", "One."), ("B", "Two."), ("*", "What?"))
    assert bot.reply("a! z. b") == RuleReply("One. Two.", True)
