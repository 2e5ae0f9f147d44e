"""Rules that label chat turns for training. The models, not these rules, run in a bot."""

import re

from chatbots.engine.signals.question_features import focus, interrogatives, is_noun
from roleplay.text.words import Word

LIKING = (
    "好き|すき|お気に入り|おすすめ|オススメ|お勧め|好み|推し|好物|嫌い|苦手|趣味|[はハ][まマ]って"
)
# The first match wins.
OPEN_QUESTIONS = {
    "choice": "どっち|どちら(が|派|の方|を|かと|です)",
    "reason": "なぜ|何故|どうして(?![まいる])|(なん|何)で(?![すし])|理由|きっかけ",
    "method": "どうやっ|どのように|どう(すれ|したら|して|され)|ど(んな|ういう)(風|ふう)に",
    "time": "いつ(?!も)|何時(?!間)|何曜|何月|何年前",
    "quantity": "ど[のれ](くらい|ぐらい|位|程|ほど|だけ)|いくつ|いくら|何(人|歳|才|回|"
    "個|年|日|分|時間|度|本|匹|冊|キロ|センチ|円|杯|枚|[かヶカ]月|泊|台|位|種類|階)",
    "preference": LIKING,
    "person": "誰|だれ|どなた",
    "place": "どこ|何処|どちら|どの(辺|へん|あたり)|何県",
    "activity": "(何|なに|こと|事)を?(し[てまたよ]|され|する|やっ|なさ)|お?過ご",
    "description": "ど(んな|ういう|のような|ういった)(感じ|意味|話|もの|物|人|ところ|味|内容)|"
    "(って|とは)(何|なに|なん)(です|でしょう|[?？])",
    "opinion": "どう(?!い[うっ])|いかが",
    "thing": "",
}
CLOSED_QUESTIONS = {
    "choice": "それとも|派.*派|(です|ます)か、.*(です|ます)か",
    "reason": "(理由|きっかけ)(は|って|とか)",
    "preference": f"({LIKING})(な|の|る|いる|は|って|とか)(?!ん|の|です)"
    ".*(あり|ある|います|は[?？])|(趣味|好物|おすすめ|オススメ)は[?？]",
    "request": "(もらえ|いただけ|くれ)(ます|ません)か|ましょうか",
    "opinion": "(あなた|そちら|さん)は[?？]",
    # What a bare 年齢は？ asks for depends on its noun.
    "": "は[?？]",
    "yes_no": "",
}
REMARKS = {
    "greeting": "こんにち[はわ]|こんばん[はわ]|おはよう|[はハ]じめまして|初めまして|よろしく|"
    "宜しく|ありがとう|おやすみなさい|さようなら|お疲れ(様|さま)|失礼します|ごめん|すみません",
    "request": "[てで](ください|下さい)|ましょう",
    "statement": "",
}
# Nouns that place or count a topic and are not one.
NOT_TOPICS = frozenset(
    "こと 事 物 もの 方 時 とき 所 ところ 感じ 奴 やつ 為 ため 訳 筈 辺 辺り 他 中 前 後 上 頃 人 "  # noqa: SIM905
    "今 今日 昨日 明日 今朝 今夜 今晩 今年 去年 昨年 来年 今週 先週 来週 今度 今回 最近 普段 毎日 "
    "毎年 昔 日 次 一番 結構 本当 全部 全て 沢山 一緒 自分 皆 皆さん 多く 以外 以上 程度 位 風 内 "
    "元々 実際 基本 最初 最後 近く 久し振り 存じ 御存じ 勧め 御勧め お勧め お気に入り 好み 気 "
    "本日 現在 当時 場合 系 派 確か 是非 偶 苦手 得意 願い 話 積もり 逆".split()
)
DOING = ("為る", "出来る", "致す", "為さる", "頂く", "下さる")


def weak_type(words: list[Word]) -> str | None:
    """None where the rules cannot tell, as with そうですか, which may or may not ask."""
    sentence = [words[i] for i in focus(words)]
    text = "".join(word.surface for word in sentence)
    asks = any(sentence[i].surface != "なん" or i == 0 for i in interrogatives(sentence))
    if re.search("[?？]", text) or (asks and re.search("(す|た|しょう)か。?$", text)):
        rules = OPEN_QUESTIONS if asks else CLOSED_QUESTIONS
    elif asks or re.search(r"(かな?|の)\W*$", text):
        return None
    else:
        rules = REMARKS
    return next(name for name, pattern in rules.items() if re.search(pattern, text)) or None


def noun_phrases(words: list[Word]) -> list[range]:
    found: list[range] = []
    for i, word in enumerate(words):
        if not (is_noun(word) or word.tag.startswith("接頭辞")):
            continue
        if found and found[-1].stop == i and words[i - 1].normal not in NOT_TOPICS:
            found[-1] = range(found[-1].start, i + 1)
        else:
            found.append(range(i, i + 1))
    return found


def is_topic(words: list[Word], phrase: range) -> bool:
    core = [words[i] for i in phrase if words[i].tag.startswith("名詞")]
    following = words[phrase.stop].normal if phrase.stop < len(words) else ""
    return (
        any(word.normal not in NOT_TOPICS for word in core)
        and core[0].tag not in ("名詞-数詞", "名詞-助動詞語幹")
        and not core[0].surface.startswith("何")
        and following not in DOING
        and (following != "だ" or words[phrase.stop].surface not in ("な", "に"))
    )


def weak_centers(words: list[Word]) -> list[range]:
    """The topical noun phrases of the sentence that wants a reply, or else the one before."""
    span = focus(words)
    topics = [phrase for phrase in noun_phrases(words) if is_topic(words, phrase)]
    inside = [phrase for phrase in topics if phrase.start in span]
    return inside or [phrase for phrase in topics if phrase.start < span.start][-1:]
