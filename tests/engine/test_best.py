import pytest

from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.changes import Fresh

CAT, DOG = "もちろん猫にゃ", "犬も悪くないにゃ"
WORDINGS = [
    "犬と猫、どっちが好き？",
    "猫と犬ならどちらが好みですか",
    "犬派？猫派？",
    "犬と猫どっちがすき",
]


def standing(**by_answer):
    """A check that changes the pairs with the named answers."""
    changes = {{"cat": CAT, "dog": DOG}[name]: change for name, change in by_answer.items()}
    return lambda pairs: [pair._replace(**changes.get(pair.answer, {})) for pair in pairs]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("好物はなあに", "かつお節が大好きにゃ"),
        ("苦手な料理ってある？", "ピーマンだけは無理にゃ"),
        ("年齢はいくつ？", "三歳になったにゃ"),
        ("お家はどのあたり？", "京都に住んでるにゃ"),
    ],
)
def test_a_question_in_other_words_finds_its_answer(cat, question, answer):
    assert cat.reply(Request(question)).answer == answer


def test_it_is_sure_of_what_it_was_taught_and_of_nothing_else(cat):
    assert cat.reply(Request("どこに住んでるの？")).confident
    guess = cat.reply(Request("確定申告の期限はいつまでですか"))
    assert guess.answer and not guess.confident


def test_every_wording_gets_the_same_one_of_rival_answers(cat):
    assert len({cat.reply(Request(wording)).answer for wording in WORDINGS}) == 1


@pytest.mark.parametrize("wording", WORDINGS)
def test_the_better_liked_rival_wins_and_a_pinned_one_beats_that(cat, wording):
    def said(**changes):
        return cat.reply(Request(wording), check=standing(**changes)).answer

    assert said(cat={"likes": 3}) == CAT
    assert said(dog={"likes": 1}) == DOG
    assert said(cat={"pinned": True}, dog={"likes": 500}) == CAT


def test_likes_do_not_carry_an_answer_to_another_question(cat):
    reply = cat.reply(Request("好きな食べ物って何？"), check=standing(cat={"likes": 5000}))
    assert reply.answer == "かつお節が大好きにゃ"


def test_a_requested_emotion_chooses_among_rivals(cat):
    check = standing(cat={"emotion": "anger"}, dog={"likes": 9})
    reply = cat.reply(Request(WORDINGS[0], emotion="anger"), check=check)
    assert (reply.answer, reply.emotion) == (CAT, "anger")


def test_questions_that_differ_by_one_noun_keep_their_own_answers(make_bot):
    pairs = [
        Pair(f"What happens in episode {n} of the show?", f"Event {n}", likes=n) for n in (14, 15)
    ]
    bot = make_bot(pairs, "en")
    assert [bot.reply(Request(pair.question)).answer for pair in pairs] == ["Event 14", "Event 15"]


@pytest.mark.parametrize("method", ["best", "search", "paper"])
def test_a_follow_up_is_a_candidate_only_straight_after_its_parent(cat, method):
    reason = "香りがたまらないからにゃ"
    after = cat.reply(Request("どうして？", previous="かつお節が大好きにゃ"), method)
    assert (after.answer, after.confident) == (reason, True)
    for previous in (None, "おはようにゃ"):
        for question in ("どうして？", "香りがたまらないの？"):
            ranked = cat.reply(Request(question, previous=previous), method).ranked
            assert reason not in [each.answer for each in ranked]


def test_another_question_after_the_parent_is_not_taken_for_its_follow_up(cat):
    reply = cat.reply(Request("何歳なの？", previous="かつお節が大好きにゃ"))
    assert reply.answer == "三歳になったにゃ"


@pytest.mark.parametrize("method", ["best", "search", "paper", "paper-extended", "rules"])
def test_given_candidates_come_back_verbatim_and_in_order_of_score(cat, method):
    texts = ["明日は雨みたいです", " ラーメンを食べました！", "電車で行きます"]
    ranked = cat.reply(Request("お昼は何を食べましたか？", candidates=texts), method).ranked
    assert sorted(each.answer for each in ranked) == sorted(texts)
    assert [each.score for each in ranked] == sorted((each.score for each in ranked), reverse=True)


def test_being_known_is_no_merit_beside_a_text_that_fits(cat):
    texts = ["おはようにゃ", "ラーメンを食べました！"]
    assert cat.reply(Request("お昼は何を食べましたか？", candidates=texts)).answer == texts[1]


def test_scores_are_the_sum_of_their_parts_and_include_both_seq2seq_directions(cat):
    ranked = cat.reply(Request(WORDINGS[1]), check=standing(cat={"likes": 1})).ranked
    assert [each.score for each in ranked] == sorted((each.score for each in ranked), reverse=True)
    for each in ranked:
        assert each.score == pytest.approx(sum(each.parts.values()), abs=1e-3)
        assert {"forward", "reverse"} <= each.parts.keys()


@pytest.mark.parametrize("method", ["best", "search", "paper"])
def test_a_fresh_pair_is_said_and_a_removed_one_is_not(cat, method):
    fresh = Fresh(cat.parts, [Pair("将来の夢は？", "宇宙飛行士にゃ", 99)])
    assert cat.reply(Request("夢はある？"), method, fresh).answer == "宇宙飛行士にゃ"
    reply = cat.reply(
        Request("趣味は何ですか？"), method, check=lambda ps: [p for p in ps if p.id != 6]
    )
    assert "日なたぼっこにゃ" not in [each.answer for each in reply.ranked]


@pytest.mark.parametrize("method", ["best", "search"])
def test_a_flood_of_removed_answers_does_not_hide_the_one_left(make_bot, method):
    flood = [("Who are you?", f"Spam {n}") for n in range(120)]
    bot = make_bot([*flood, ("And who are you, then?", "A cat")], "en", encoder="")
    reply = bot.reply(
        Request("Who are you?"), method, check=lambda ps: [p for p in ps if p.id > 120]
    )
    assert reply.answer == "A cat"


def test_a_chinese_character_works(make_bot):
    bot = make_bot(
        [("你叫什么名字？", "我叫小花"), ("你喜欢吃什么？", "我最爱吃鱼"), ("你几岁？", "三岁")],
        "zh",
    )
    for method in ("best", "search", "paper"):
        assert bot.reply(Request("请问你的名字是？"), method).answer == "我叫小花"
