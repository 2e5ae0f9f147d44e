from pathlib import Path

import pytest

from chatbots.engine.signals.center_words import phrases
from chatbots.engine.signals.niilc import LABELS, niilc_layers
from chatbots.engine.signals.question_corpus import only_type, written_examples
from chatbots.engine.signals.question_training import train_questions
from chatbots.engine.signals.question_types import GENERAL_TYPES
from chatbots.engine.signals.questions import QuestionAnalyser
from chatbots.engine.signals.sekine import LAYERS
from chatbots.engine.signals.weak_labels import weak_centers, weak_type
from roleplay.text.words import words


def test_trained_weights_give_back_their_labels(tmp_path: Path) -> None:
    source = tmp_path / "examples.tsv"
    source.write_text(
        "type\tentity\ttext\n"
        "place\tCity\t[実家]と[高校野球]はどこ？\n"
        "greeting\t-\tやあ\n"
        "yes_no\t-\t[猫]は好き？\n",
        encoding="utf-8",
    )
    examples = written_examples(source)
    train_questions(tmp_path / "weights", examples)
    analyser = QuestionAnalyser(tmp_path / "weights")
    assert [analyser.analyse(example.words) for example in examples] == [
        ("place", ("1:Location", "2:GPE", "3:City"), ("実家", "高校野球")),
        ("greeting", (), ()),
        ("yes_no", (), ("猫",)),
    ]


def test_written_examples_cover_every_type() -> None:
    assert {example.general_type for example in written_examples()} == set(GENERAL_TYPES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("どこに行きましたか？", "place"),
        ("どこか行きましたか？", "yes_no"),
        ("なぜ？私は海が好きです。", "reason"),
        ("私は海が好きです。", "statement"),
        ("そうですか。", None),
    ],
)
def test_weak_types(text: str, expected: str | None) -> None:
    assert weak_type(words(text, "ja")) == expected


def test_weak_centers_skip_times_and_fall_back_on_the_sentence_before() -> None:
    for text in ("猫はいいね。最近映画を見ましたか？", "映画ですか。最近見ましたか？"):
        split = words(text, "ja")
        assert phrases(split, weak_centers(split)) == ("映画",)


def test_a_reply_labels_its_question_only_when_one_type_fits() -> None:
    entities = frozenset(LAYERS["City"] + LAYERS["Date"])
    assert only_type(entities, ["1:Location"]) == LAYERS["City"]
    assert only_type(entities, ["1:Person"]) is None
    assert only_type(entities) is None


def test_niilc_names() -> None:
    assert set(LABELS.values()) <= set(LAYERS)
    assert niilc_layers("国名;市区町村名") == ("1:Location", "2:GPE", "3:Country")
    assert niilc_layers("普通名詞") == ("", "", "")
    assert niilc_layers("未知") is None
