"""What raters are asked."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from chatbots.models import Criterion
from roleplay.models.posts import EMOTION_NAMES
from roleplay.text.emotions import EMOTIONS


class Scale(NamedTuple):
    name: StrOrPromise
    statement: StrOrPromise
    choices: Mapping[int, StrOrPromise]


AGREEMENT = {value: str(value) for value in range(1, 6)}

# The first two statements are those of the 2018 paper's section 4.3, word for word.
SCALES = {
    Criterion.NATURALNESS: Scale(
        _("Naturalness"),
        _("Not knowing who's speaking, the answer is appropriate to the input question."),
        AGREEMENT,
    ),
    Criterion.CHARACTERNESS: Scale(
        _("Character-ness"),
        _(
            "Knowing that the character in question is speaking, the answer is appropriate to the "
            "input question."
        ),
        AGREEMENT,
    ),
    Criterion.GRADE: Scale(
        _("How good is this reply?"), "", {0: _("L0 Bad"), 1: _("L1 Passable"), 2: _("L2 Good")}
    ),
    Criterion.EMOTION: Scale(
        _("Which feeling does this show?"),
        "",
        {at: EMOTION_NAMES[emotion] for at, emotion in enumerate(EMOTIONS)},
    ),
}
