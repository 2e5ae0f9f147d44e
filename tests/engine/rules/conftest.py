from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pytest

from chatbots.engine.rules.bot import RuleBot, write_rules
from chatbots.engine.rules.voice import learn_voice
from roleplay.text.words import words


@pytest.fixture
def make_bot(tmp_path: Path) -> Callable[..., RuleBot]:
    """Takes (pattern, template) or (pattern, template, that); with none, our own set is used."""

    def make(
        *rules: tuple[str, ...], language: str = "en", answers: Sequence[str] = (), xml: str = ""
    ) -> RuleBot:
        for pattern, template, *that in rules:
            xml += f"<category><pattern>{pattern}</pattern>"
            xml += "".join(f"<that>{text}</that>" for text in that)
            xml += f"<template>{template}</template></category>"
        file = tmp_path / "own.aiml"
        file.write_text(f'<aiml xmlns="urn:aiml">{xml}</aiml>', encoding="utf-8")
        analyse = partial(words, language=language)
        voice = learn_voice(answers, language, analyse)
        write_rules(tmp_path, language, voice, [file] if xml else [], {"name": "Mio"})
        return RuleBot(tmp_path, analyse)

    return make
