"""A character's habits of speech, in any language."""

from collections.abc import Callable, Mapping, Sequence

from chatbots.engine.rules import japanese_voice, tag_voice
from roleplay.text.words import Word

# Habits are plain long before this many.
MAX_ANSWERS = 3000

Analyse = Callable[[str], list[Word]]


def learn_voice(answers: Sequence[str], language: str, analyse: Analyse) -> dict[str, str]:
    # One answer posted many times is not a habit.
    sample = [analyse(each) for each in dict.fromkeys(answers[:: len(answers) // MAX_ANSWERS + 1])]
    return japanese_voice.learn(sample) if language == "ja" else tag_voice.learn(sample, language)


def in_voice(text: str, voice: Mapping[str, str], language: str, analyse: Analyse) -> str:
    if language == "ja":
        return japanese_voice.convert(analyse(text), voice)
    return tag_voice.convert(text, voice)
