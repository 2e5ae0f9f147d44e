"""Rebuilds the shipped labellers: `python -m chatbots.engine.starter.labellers DATA FOLDER`."""

import gzip
import json
import sys
from pathlib import Path

from chatbots.engine import gathering
from chatbots.engine.assets import Assets
from chatbots.engine.emotion.labeller_training import Example, pretrain_labeller
from chatbots.engine.neural.encoder import SentenceEncoder
from chatbots.engine.neural.sessions import ALL_CORES
from chatbots.engine.settings import Settings
from chatbots.engine.starter.folders import SHIPPED, labeller_starter
from chatbots.engine.starter.written import SOURCES, written_examples
from roleplay.text.languages import LANGUAGES

# ML-Ask's classes for the two emotions that the Japanese dialogues lack. Its "dislike" runs from
# sloth to gloom, so only a sample of it is taken.
LEXICON = {"odoroki": ("surprise", 1), "iya": ("disgust", 6)}
# Chosen on the dev sets, and for Chinese by cross-validation.
GRAM_SHARES = {"ja": 0.5, "en": 0.3, "zh": 0.7}


def lines(path: Path) -> list[dict[str, str]]:
    content = path.read_bytes()
    content = gzip.decompress(content) if path.suffix == ".gz" else content
    return [json.loads(line) for line in content.splitlines()]


def japanese_chat(data: Path) -> list[Example]:
    corpus, words = (
        lines(data / "chat-ja/pretrain.jsonl.gz"),
        lines(data / "emotion/ja-lexicon.jsonl"),
    )
    labelled = json.loads((SOURCES / "emotions-of-corpus-lines.json").read_bytes())
    return [
        Example(corpus[number - 1]["answer"], emotion, is_chat=True)
        for emotion, numbers in labelled.items()
        for number in numbers
    ] + [
        Example(word["text"], emotion, is_chat=True)
        for name, (emotion, every) in LEXICON.items()
        for word in [each for each in words if each["class"] == name][::every]
    ]


def examples_for(language: str, data: Path) -> list[Example]:
    public = [
        Example(line["text"], line["emotion"])
        for line in lines(data / f"emotion/{language}-train.jsonl")
    ]
    return public + written_examples(language) + (japanese_chat(data) if language == "ja" else [])


def main(data: Path, scratch: Path) -> None:
    name = gathering.keep_encoder(Settings("ja"), Assets(scratch))
    encoder = SentenceEncoder(scratch / name, ALL_CORES)
    for language in LANGUAGES:
        folder = SHIPPED / labeller_starter(language)
        folder.mkdir(exist_ok=True)
        examples = examples_for(language, data)
        pretrain_labeller(examples, encoder, folder, 0, lambda done: None, GRAM_SHARES[language])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
