from datetime import timedelta

from django.utils import timezone

from chatbots.models import Snapshot
from chatbots.queries.snapshots import collection_mark, count_figures
from roleplay.models import Character

SHORTEST_REST = timedelta(minutes=1)
REST_PER_WORK = 20


def take_snapshot(character: Character) -> None:
    taken_at, mark = timezone.now(), collection_mark(character)
    figures = count_figures(character)
    rest = max(SHORTEST_REST, REST_PER_WORK * (timezone.now() - taken_at))
    Snapshot.objects.update_or_create(
        character=character,
        defaults={
            "figures": figures._asdict(),
            "mark": mark,
            "taken_at": taken_at,
            "rests_until": taken_at + rest,
        },
    )


def outdate_snapshot(character: Character) -> None:
    Snapshot.objects.filter(character=character).update(mark="", rests_until=timezone.now())
