from collections.abc import Generator

from django.db.models import OuterRef, Subquery

from roleplay.exchange.rows import ExportedRow
from roleplay.models import Character
from roleplay.queries.posts import visible_answers


def exported_rows(character: Character) -> Generator[ExportedRow, None, None]:
    """Every visible pair, oldest first, without holding them in memory."""
    contributors = list(character.contributors.values_list("user", "imported_author", "pseudonym"))
    pseudonyms = {user or name: pseudonym for user, name, pseudonym in contributors}
    parent = visible_answers(character).filter(pk=OuterRef("question__parent")).values("pk")
    answers = visible_answers(character).annotate(follows=Subquery(parent)).order_by("pk")
    for answer in answers.values(
        *("pk", "follows", "author", "imported_author", "created_at", "origin", "question__text"),
        *("revision__text", "revision__likes", "revision__emotion"),
    ).iterator():
        yield ExportedRow(
            question=answer["question__text"],
            answer=answer["revision__text"],
            likes=answer["revision__likes"],
            emotion=answer["revision__emotion"] or None,
            author=pseudonyms.get(answer["author"] or answer["imported_author"]),
            created_at=answer["created_at"].isoformat(),
            id=answer["pk"],
            follows=answer["follows"],
            origin=answer["origin"],
        )
