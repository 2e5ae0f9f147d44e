from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from roleplay.models import Character
from roleplay.queries.notifications import unread_count

register = template.Library()
register.simple_tag(unread_count)


@register.simple_tag(name="icon")
@cache
def icon_markup(name: str) -> str:
    """Cached, as a feed draws a hundred of them."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("nakanohito/icons.svg"),
        name,
    )


@register.simple_tag
def face_url(character: Character, emotion: str | None) -> str | None:
    return character.portrait_url_for(str(emotion or ""))


@register.simple_tag(takes_context=True)
def absolute(context: Any, path: str) -> str:
    return str(context["request"].build_absolute_uri(path))
