from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 20


@dataclass(frozen=True)
class Page:
    items: list[Any]
    number: int
    has_next: bool


def page_of(request: HttpRequest, items: QuerySet[Any] | Sequence[Any]) -> Page:
    """Reads one item too many, where Django's paginator would count them all."""
    wanted = request.GET.get("page", "")
    number = max(int(wanted), 1) if wanted.isdecimal() and len(wanted) < 10 else 1
    found = list(items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE], number, len(found) > PAGE_SIZE)
