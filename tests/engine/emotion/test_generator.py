"""The shipped Japanese starter, adapted to a character of twelve model-written answers."""

import re

import pytest

from chatbots.engine.emotion import adapting
from chatbots.engine.emotion.generating import Turn
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.presets import PAPER
from chatbots.engine.messages import Request
from chatbots.engine.settings import Settings

LADY = [
    ("ご趣味は？", "わたくしの趣味は乗馬ですわ。"),
    ("朝は何を飲むの？", "紅茶をいただきますわ。"),
    ("どこに住んでいるの？", "丘の上のお屋敷ですわ。"),
    ("休みの日は何をするの？", "わたくしは庭で本を読みますわ。"),
    ("好きな花は？", "白い薔薇ですわ。"),
    ("何時に起きるの？", "毎朝六時に起きますわ。"),
    ("得意な科目は？", "わたくしは数学が得意ですわ。"),
    ("楽器は弾ける？", "ピアノを少し弾きますわ。"),
    ("兄弟はいる？", "わたくしには兄が一人いますわ。"),
    ("苦手なものは？", "雷が苦手ですわ。"),
    ("夏はどこへ行くの？", "高原の別荘へ参りますわ。"),
    ("将来の夢は？", "世界一周ですわ。"),
]
TOPICS = ["ラーメン", "映画", "電車", "野球", "温泉"]
SIGNS = {
    "happiness": "好き|楽し|嬉し|幸せ|最高",
    "sadness": "悲し|寂し|残念|つら|切な|がっかり",
    "anger": "腹が立|許せ|頭に|イライラ|怒",
    "disgust": "気持ち悪|吐き気|ぞっと|うんざり|無理|不潔|嫌悪|汚|まずい",
    "surprise": "驚|びっくり|意外|えっ|まさか",
}


@pytest.fixture(scope="module")
def ranker(make_bot):
    return make_bot(LADY)


@pytest.fixture(scope="module")
def train(ranker, assets, tmp_path_factory):
    def run(**chosen):
        folder = tmp_path_factory.mktemp("generator") / "bundle"
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(adapting, "FEWEST_STEPS_FROM_SCRATCH", 1)
            adapting.train_generator(ranker.parts.pairs, folder, Settings("ja"), assets, **chosen)
        return Generator(folder, assets)

    return run


@pytest.fixture(scope="module")
def say(train, ranker):
    generator = train()
    return lambda *asked, **more: Turn(
        generator, "enrg-joint", ranker.query(Request(*asked, **more))
    ).reply()


def test_new_questions_get_replies_on_their_topic_and_in_her_voice(say):
    replies = [say(f"{topic}は好きですか？").answer for topic in TOPICS]
    assert sum(topic in reply for topic, reply in zip(TOPICS, replies, strict=True)) >= 3
    assert sum(bool(re.search("[すんた]わ", reply)) for reply in replies) >= 4
    assert not any("私" in reply for reply in replies)


@pytest.mark.parametrize("emotion", SIGNS)
def test_a_requested_emotion_shows_in_the_words_of_most_replies(say, emotion):
    replies = [say(f"{topic}は好きですか？", emotion) for topic in TOPICS]
    assert {reply.emotion for reply in replies} == {emotion}
    assert sum(bool(re.search(SIGNS[emotion], reply.answer)) for reply in replies) >= 3


def test_each_likely_emotion_gets_its_own_reply_repeatably(say):
    first, second = (say("昨日は何をしたの？", each_emotion=True) for _ in range(2))
    assert first == second
    assert len({each.emotion for each in first.by_emotion}) >= 3
    assert len({each.answer for each in first.by_emotion}) == len(first.by_emotion)


@pytest.mark.parametrize("question", ["？", "🙂" * 500, "asdf qwerty", "𠮷野家は好き？"])
def test_any_question_gets_whole_characters(say, question):
    answer = say(question).answer
    assert answer and "\ufffd" not in answer


def test_the_papers_preset_ranks_by_equation_seven_alone(train, ranker):
    generator = train(preset=PAPER)
    request = Request("ご趣味は？", candidates=[answer for _, answer in LADY[:3]])
    ranked = Turn(generator, "enrg-joint", ranker.query(request)).reply().ranked
    assert generator.preset.beam == 30
    assert [set(each.parts) for each in ranked] == [{"emotion", "likelihood"}] * 3
