"""The generator's sizes and settings: ours, and those of the paper's section 5.1."""

from dataclasses import dataclass

from chatbots.engine.settings import Settings
from chatbots.engine.starter.folders import find_starter, generator_starter
from roleplay.text.emotions import EMOTIONS

# The emotion fed to the decoder when there is none, as in nrm.
NO_EMOTION = len(EMOTIONS)
# With no starter, fewer pairs than this give gibberish.
FEWEST_PAIRS_ALONE = 5000


@dataclass(frozen=True)
class Sizes:
    vocabulary: int
    word: int
    emotion: int
    # Of each direction.
    encoder: int
    decoder: int
    attention: int
    readout: int
    # Whether the decoder may also copy a token of the question.
    copies: bool


@dataclass(frozen=True)
class Preset:
    name: str
    sizes: Sizes
    beam: int
    # λ of Eq. 7, and λ_g of Eq. 6.
    emotion_weight: float = 0.5
    generation_weight: float = 1.0
    # Adadelta from weights drawn in ±0.1, on the pairs alone, with replies in Eq. 7's order.
    as_published: bool = False


DEFAULT = Preset("default", Sizes(6000, 192, 32, 160, 384, 96, 320, copies=True), beam=8)
PAPER = Preset(
    "paper", Sizes(40_000, 200, 100, 512, 512, 512, 512, copies=False), beam=30, as_published=True
)
PRESETS = {preset.name: preset for preset in (DEFAULT, PAPER)}


def lacks_for_generator(settings: Settings, pairs: int, preset: Preset = DEFAULT) -> str | None:
    """Why no generator can be trained. The paper's preset is for study, so it may try anyway."""
    if not pairs:
        return "The generator needs at least one answer to learn from."
    starter = find_starter(generator_starter(settings.language, preset.name), settings.starters)
    if starter or preset.as_published or pairs >= FEWEST_PAIRS_ALONE:
        return None
    return (
        f"There is no starter generator for {settings.language}. Run pretrain on a corpus, or "
        f"collect {FEWEST_PAIRS_ALONE:,} pairs: this character has {pairs:,}."
    )
