"""The database's own inverted index over `SearchEntry.terms`: FTS5 on SQLite, GIN on PostgreSQL.

Neither database's tokenizers find a word such as 猫, so both are handed ready-made terms.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection, connections

NO_BOUND = 2**63 - 1
TABLE = "roleplay_searchentry"
ADD = "INSERT INTO term_index (rowid, terms) VALUES (new.id, new.terms);"
DROP = "INSERT INTO term_index (term_index, rowid, terms) VALUES ('delete', old.id, old.terms);"
SCHEMA = {
    "sqlite": [
        f"""CREATE VIRTUAL TABLE IF NOT EXISTS term_index USING fts5(
            terms, content={TABLE}, content_rowid=id, tokenize=ascii, detail=none, columnsize=0
        )""",
        f"CREATE TRIGGER IF NOT EXISTS terms_added AFTER INSERT ON {TABLE} BEGIN {ADD} END",
        f"CREATE TRIGGER IF NOT EXISTS terms_dropped AFTER DELETE ON {TABLE} BEGIN {DROP} END",
    ],
    "postgresql": [
        f"""CREATE INDEX IF NOT EXISTS term_index ON {TABLE}
            USING gin (string_to_array(terms, ' ')) WITH (gin_pending_list_limit = 256)"""
    ],
}
NEWEST = {
    "sqlite": f"""SELECT id, question_id, revision_id FROM {TABLE} WHERE id IN (
        SELECT rowid FROM term_index WHERE term_index MATCH %s AND rowid < %s
        ORDER BY rowid DESC LIMIT %s
    ) ORDER BY id DESC""",
    "postgresql": f"""SELECT id, question_id, revision_id FROM {TABLE}
        WHERE string_to_array(terms, ' ') @> string_to_array(%s, ' ') AND id < %s
        ORDER BY id DESC LIMIT %s""",
}


class Hit(NamedTuple):
    id: int
    question_id: int | None
    revision_id: int | None


def create_index(using: str, **signal: Any) -> None:
    """Runs after every migration, since SQLite drops a table's triggers when it is altered."""
    database = connections[using]
    if TABLE in database.introspection.table_names():
        with database.cursor() as cursor:
            for statement in SCHEMA[database.vendor]:
                cursor.execute(statement)


def scope(character_id: int, *, questions_only: bool = False) -> str:
    """A term that marks a character's entries. No text yields it, as § is punctuation."""
    return f"§{character_id}{'q' if questions_only else ''}"


def newest_with(terms: Sequence[str], limit: int, before: int = NO_BOUND) -> list[Hit]:
    """Entries that have all the terms. Terms hold no ASCII but small letters and digits."""
    with connection.cursor() as cursor:
        cursor.execute(NEWEST[connection.vendor], [" ".join(terms), before, limit])
        return [Hit(*row) for row in cursor.fetchall()]
