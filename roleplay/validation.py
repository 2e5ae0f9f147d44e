"""What counts as text, for pages, the API and imports alike."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_TEXT_LENGTH = 2000
# PostgreSQL cannot store NUL, and UTF-8 cannot encode half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def is_blank(text: str) -> bool:
    return all(c.isspace() or unicodedata.category(c) == "Cf" for c in text)


def validate_text(text: str, limit: int = MAX_TEXT_LENGTH, *, required: bool = True) -> None:
    if len(text) > limit:
        raise ValidationError(
            _("This is too long: %(length)d characters, and the limit is %(limit)d.")
            % {"length": len(text), "limit": limit},
            code="too_long",
        )
    if required and is_blank(text):
        raise ValidationError(_("This cannot be empty."), code="empty")
    if UNSTORABLE.search(text):
        raise ValidationError(_("This contains a character that cannot be saved."), code="invalid")
