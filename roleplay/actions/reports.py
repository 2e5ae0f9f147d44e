from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character
from roleplay.models import Answer, Question, Reason, User
from roleplay.queries.fans import refuse_banned
from roleplay.validation import validate_text

MAX_NOTE_LENGTH = 500


@transaction.atomic
def report_post(post: Question | Answer, reporter: User, reason: str, note: str = "") -> None:
    """Reporting again replaces the fan's open report. No number of reports hides a post."""
    refuse_banned(post.character, reporter)
    if reason not in Reason.values:
        raise ValidationError(_("Choose a reason."))
    validate_text(note, MAX_NOTE_LENGTH, required=False)
    lock_character(post.character)
    post.reports.update_or_create(
        character=post.character,
        reporter=reporter,
        is_open=True,
        defaults={"reason": reason, "note": note},
    )
