"""The counter through which bots learn that their training data has changed."""

from django.db.models import F

from roleplay.models import Character


def lock_character(character: Character) -> None:
    """Makes writers take turns on PostgreSQL, as immediate transactions do on SQLite."""
    Character.objects.select_for_update(no_key=True).only("pk").get(pk=character.pk)


def record_change(character: Character) -> int:
    """Call inside the change's transaction: the row stays locked, so numbers commit in order."""
    Character.objects.filter(pk=character.pk).update(changes=F("changes") + 1)
    character.refresh_from_db(fields=["changes"])
    return character.changes
