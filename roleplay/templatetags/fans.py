from typing import Any

from django import template

from roleplay.models import Character
from roleplay.queries.notifications import unread_count

register = template.Library()
register.simple_tag(unread_count)


@register.simple_tag
def face_url(character: Character, emotion: str | None) -> str | None:
    return character.portrait_url_for(str(emotion or ""))


@register.simple_tag(takes_context=True)
def absolute(context: Any, path: str) -> str:
    return str(context["request"].build_absolute_uri(path))
