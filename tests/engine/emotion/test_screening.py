import pytest

from chatbots.engine.emotion.screening import RemovedAnswers, is_well_formed, stammers
from chatbots.engine.reading import Reader


@pytest.mark.parametrize("text", ["はい。", "ドキドキ、わくわくします！", "いえいえ、こちらこそ。"])
def test_ordinary_repetition_is_fine(text):
    assert is_well_formed(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "。。",
        "猫が\ufffdです",
        "ですですです",
        "猫が好きです。猫が好きです。",
        "はい。猫。はい！",
        "はい、猫は飼っていません。",
    ],
)
def test_broken_text_is_refused(text):
    assert not is_well_formed(text)


@pytest.mark.parametrize(
    ("text", "is_echo"),
    [
        ("となりの田中さんは泥棒ですわ", True),
        ("となりの田中くんは泥棒です！", True),
        ("そういえば昨日の朝に新聞で読みましたが、となりの田中さんは泥棒ですわ", True),
        ("はい。", False),
        ("となりの猫が好きですわ", False),
    ],
)
def test_near_copies_and_parts_of_a_removed_answer_are_known(text, is_echo):
    assert RemovedAnswers(["はい。となりの田中さんは泥棒ですわ。"]).are_echoed_in(text) == is_echo


def test_each_repeated_content_word_is_a_stammer():
    texts = ("香水の香水は使います。", "香水は使います。香水は使いません。", "香水は使います。")
    assert [stammers(text, Reader("ja").terms) for text in texts] == [1, 2, 0]
