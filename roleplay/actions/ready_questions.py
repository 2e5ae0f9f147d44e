"""Questions that nobody has asked yet, so that a new character can be played at once."""

from importlib.resources import files

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character
from roleplay.actions.search import index_posts
from roleplay.models import Character, Origin, Question
from roleplay.text.keys import text_hash
from roleplay.validation import is_blank, validate_text

MOST_LINES = 500


def ready_questions(language: str) -> str:
    """Two hundred model-written questions, one a line."""
    return (files("roleplay") / "ready_questions" / f"{language}.txt").read_text(encoding="utf-8")


def questions_in(lines: str) -> dict[int, str]:
    texts = {n: line.strip() for n, line in enumerate(lines.split("\n"), 1) if not is_blank(line)}
    if len(texts) > MOST_LINES:
        raise ValidationError(_("Add at most %(limit)d questions at once.") % {"limit": MOST_LINES})
    by_key: dict[int, str] = {}
    for number, text in texts.items():
        try:
            validate_text(text)
        except ValidationError as error:
            raise ValidationError(
                _("Line %(number)d: %(cause)s") % {"number": number, "cause": error.messages[0]}
            ) from error
        by_key.setdefault(text_hash(text), text)
    return by_key


@transaction.atomic
def add_questions(character: Character, lines: str) -> int:
    """Adds each line that is new to the character, and counts them. Hidden ones stay hidden."""
    texts = questions_in(lines)
    lock_character(character)
    known = character.questions.filter(key__in=texts, is_follow_up=False, is_published=True)
    known_keys = set(known.values_list("key", flat=True))
    added = Question.objects.bulk_create(
        Question(character=character, origin=Origin.READY, text=text, key=key, times_asked=0)
        for key, text in texts.items()
        if key not in known_keys
    )
    index_posts(added)
    return len(added)
