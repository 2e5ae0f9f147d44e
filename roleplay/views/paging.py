from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

PAGE_SIZE = 20


@dataclass(frozen=True)
class Page:
    items: list[Any]
    number: int
    has_next: bool


def number_in(given: QueryDict, name: str) -> int:
    """Zero for anything but a number that the database can compare."""
    text = given.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 16 else 0


def page_of(request: HttpRequest, items: QuerySet[Any] | Sequence[Any]) -> Page:
    """Reads one item too many, where Django's paginator would count them all."""
    number = number_in(request.GET, "page") or 1
    found = list(items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE], number, len(found) > PAGE_SIZE)
