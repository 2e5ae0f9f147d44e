"""An answer's card. Drawing twenty is most of a feed's time, and a crowd reads the same ones."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.utils import make_template_fragment_key
from django.db.models import Model
from django.template.defaulttags import CsrfTokenNode
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from roleplay.models import Answer

register = template.Library()
drawn = LocMemCache("cards", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 2000}})
# Each visitor's own token takes this field's place. Users' text is escaped, so it cannot spell it.
BLANK = {"csrf_token": "blank"}
BLANK_FIELD = CsrfTokenNode().render(template.Context(BLANK))


def columns(row: Model | None) -> list[Any]:
    """With its annotations, and without the counter that every like moves."""
    return [v for name, v in vars(row).items() if name not in ("_state", "changes")] if row else []


@register.simple_tag(takes_context=True)
def answer_card(context: template.Context, answer: Answer, **options: Any) -> str:
    """Kept under everything that it is drawn from, so no change has to clear it."""
    character, user = context["character"], context["user"]
    options["can_moderate"] = context.get("can_moderate")
    rows = (character, answer, answer.revision, answer.question)
    viewer = (get_language(), user.is_authenticated, user.pk == answer.author_id, options)
    byline = (answer.author_name, naturaltime(answer.created_at))
    given = options | BLANK | {"character": character, "answer": answer, "user": user}
    card = drawn.get_or_set(
        make_template_fragment_key("card", [viewer, byline, *map(columns, rows)]),
        lambda: render_to_string("roleplay/parts/answer.html", given),
    )
    return mark_safe(str(card).replace(BLANK_FIELD, CsrfTokenNode().render(context)))
