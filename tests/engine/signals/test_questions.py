import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from chatbots.engine.signals.question_corpus import SOURCES
from chatbots.engine.signals.question_types import GENERAL_TYPES
from chatbots.engine.signals.questions import (
    QuestionAnalyser,
    QuestionAnalysis,
    center_match,
    type_match,
)
from roleplay.text.words import words

CITY = ("1:Location", "2:GPE", "3:City")


@pytest.fixture(scope="module")
def analyser() -> QuestionAnalyser:
    return QuestionAnalyser(SOURCES.with_name("ja-questions"))


def test_the_starter_knows_the_sixteen_types(analyser: QuestionAnalyser) -> None:
    assert analyser.types.classes[0] == sorted(GENERAL_TYPES)
    assert len(GENERAL_TYPES) == 16


@pytest.mark.parametrize(
    ("text", "general_type", "first_layer", "centers"),
    [
        ("こんばんは！", "greeting", (), ()),
        ("いいね！温泉には行きますか？", "yes_no", (), ("温泉",)),
        ("なぜ剣道を始めたの？", "reason", (), ("剣道",)),
        ("妹さんはどこに住んでいますか？", "place", ("1:Location",), ("妹",)),
        ("一番好きな食べ物は何ですか？", "preference", ("1:Product",), ("食べ物",)),
        ("弟は何歳ですか？", "quantity", ("1:Numex",), ("弟",)),
    ],
)
def test_the_starter_reads_plain_questions(
    analyser: QuestionAnalyser,
    text: str,
    general_type: str,
    first_layer: tuple[str, ...],
    centers: tuple[str, ...],
) -> None:
    found = analyser.analyse(words(text, "ja"))
    assert found.general_type == general_type
    assert found.entity_types[:1] == first_layer
    assert found.center_words == centers


def test_spellings_share_a_center_word(analyser: QuestionAnalyser) -> None:
    for text in ("お寿司は好きですか？", "鮨は食べますか？"):
        assert analyser.analyse(words(text, "ja")).center_words == ("寿司",)


@pytest.mark.parametrize("text", ["", " ", "？", "。。。", "\ud800", "猫\x00？", "何" * 9000])
def test_any_text_gets_a_type(analyser: QuestionAnalyser, text: str) -> None:
    assert analyser.analyse(words(text, "ja")).general_type in GENERAL_TYPES


def test_threads_share_an_analyser(analyser: QuestionAnalyser) -> None:
    questions = [words(text, "ja") for text in ("猫は好き？", "明日の試合はどこでやるの？")] * 200
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyser.analyse, questions)) == list(map(analyser.analyse, questions))


def test_type_match_is_the_general_match_plus_covered_layers_over_four() -> None:
    asked = QuestionAnalysis("place", CITY, ())
    same, other = QuestionAnalysis("place", (), ()), QuestionAnalysis("time", CITY, ())
    assert type_match(asked, same, CITY) == 1
    assert type_match(asked, same, ()) == 0.25
    assert type_match(asked, other, {"1:Location", "2:GPE", "3:Country"}) == 0.5
    assert type_match(same, other, CITY) == 0


def test_one_shared_center_word_is_a_full_match() -> None:
    def about(*centers: str) -> QuestionAnalysis:
        return QuestionAnalysis("yes_no", (), centers)

    assert center_match(about("犬", "猫"), about("猫", "鳥")) == 1
    assert center_match(about("猫"), about("猫舌")) == 0
    assert center_match(about(), about()) == 0


def test_replying_and_an_empty_batch_load_no_training_library() -> None:
    script = (
        "import sys; from chatbots.engine.signals import entities, questions, word_vectors;"
        "assert entities.answer_entities([]) == [];"
        "print(*{'sklearn', 'spacy', 'gensim', 'torch', 'django'} & set(sys.modules))"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b""
