import pytest

from chatbots.engine.rules.conjugation import plain_form
from roleplay.text.words import words

NEUTRAL = "私は学生です。海は広いです。本を読みます。肉は食べません。昨日行きました。"


def answers(noun, adjective, verb):
    return [
        f"これは{thing}{noun}。{thing}は高い{adjective}！{thing}を{verb}。"
        for thing in ("机", "時計", "帽子")
    ]


@pytest.mark.parametrize(
    ("habits", "expected"),
    [
        (
            ("ですわ", "ですわ", "買いますわ"),
            "私は学生ですわ。海は広いですわ。本を読みますわ。肉は食べませんわ。昨日行きましたわ。",
        ),
        (
            ("なのじゃ", "のじゃ", "買うのじゃ"),
            "私は学生なのじゃ。海は広いのじゃ。本を読むのじゃ。肉は食べないのじゃ。昨日行ったのじゃ。",
        ),
        *(
            (
                (copula + end, end, "買う" + end),
                f"私は学生{copula}{end}。海は広い{end}。本を読む{end}。肉は食べない{end}。昨日行った{end}。",
            )
            for copula, end in [("", "っす"), ("だ", "にゃ"), ("だ", "ぷか"), ("", "でござる")]
        ),
        (("だから", "かも", "買おう"), NEUTRAL),
    ],
)
def test_each_kind_of_predicate_takes_its_own_ending(make_bot, habits, expected):
    bot = make_bot(("*", NEUTRAL), language="ja", answers=answers(*habits))
    assert bot.reply("あ").text == expected


@pytest.mark.parametrize("few", [[], ["猫だぜ。", "犬だぜ。"], ["猫だぜ。"] * 9])
def test_too_little_evidence_changes_nothing(make_bot, few):
    assert make_bot(("*", NEUTRAL), language="ja", answers=few).reply("あ").text == NEUTRAL


def test_questions_set_phrases_and_quotations_are_not_statements(make_bot):
    text = "学生ですか？ありがとうございます。見てください。行きましょう。「私です。猫です。」"
    bot = make_bot(("*", text), language="ja", answers=answers("だぜ", "ぜ", "買うぜ"))
    assert bot.reply("あ").text == text


def test_that_matches_the_converted_reply(make_bot):
    asked = [f"おいらの友達は{noun}なのかい？" for noun in ("猫", "犬", "鳥")]
    rules = [("*", "私は元気ですか？"), ("はい", "よし", "私は元気ですか")]
    bot = make_bot(*rules, language="ja", answers=asked)
    previous = bot.reply("あ").text
    assert previous == "おいらは元気なのかい？"
    assert bot.reply("はい", previous).text == "よし"


@pytest.mark.parametrize(
    ("sentence", "forms"),
    [
        ("会います", "会う 会わない 会った"),
        ("泳ぎます", "泳ぐ 泳がない 泳いだ"),
        ("帰ります", "帰る 帰らない 帰った"),
        ("借ります", "借りる 借りない 借りた"),
        ("話せます", "話せる 話せない 話せた"),
        ("本を見ます", "見る 見ない 見た"),
        ("人が来ます", "来る 来ない 来た"),
        ("本があります", "ある ない あった"),
        ("勉強します", "する しない した"),
    ],
)
def test_plain_forms(sentence, forms):
    stem = words(sentence, "ja")[-2]
    assert [plain_form(stem, end) for end in ("ます", "ません", "ました")] == forms.split()


@pytest.mark.parametrize(
    ("language", "habit", "text", "expected"),
    [
        ("en", "I see {}, old bean.", "Hello. Are you well?", "Hello. Are you well, old bean?"),
        ("en", "I see {}, too.", "Hello.", "Hello."),
        ("zh", "我有{}个喵！", "你好。我很好。", "你好。我很好喵。"),
        ("zh", "我有{}个喵！", "你好吗？", "你好吗？"),
        ("zh", "我有{}个了。", "我很好。", "我很好。"),
    ],
)
def test_a_habitual_tag_closes_the_reply(make_bot, language, habit, text, expected):
    bot = make_bot(("*", text), language=language, answers=[habit.format(n) for n in range(3)])
    assert bot.reply("x").text == expected
