"""`bulk_create` prepares every field of every object, which is most of the time of an import."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from roleplay.exchange.rows import batches

# SQLite's limit on the variables of a query.
MOST_VALUES = 32_766


def insert_like(template: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[int]:
    """Saves a copy of `template` for each row of values for `names`. Gives their primary keys."""
    connection, meta = connections[DEFAULT_DB_ALIAS], template._meta
    stored = {f.attname: f for f in meta.concrete_fields if not (f.primary_key or f.generated)}
    varying = [stored.pop(name) for name in names]
    shared = [f.get_db_prep_save(getattr(template, name), connection) for name, f in stored.items()]
    columns = [connection.ops.quote_name(str(f.column)) for f in (*varying, *stored.values())]
    insert = f"INSERT INTO {meta.db_table} ({', '.join(columns)}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(columns))})"
    ids: list[int] = []
    with connection.cursor() as cursor:
        for batch in batches(rows, MOST_VALUES // len(columns)):
            values = []
            for row in batch:
                values += [
                    f.get_db_prep_save(v, connection) for f, v in zip(varying, row, strict=True)
                ]
                values += shared
            cursor.execute(f"{insert}{', '.join([placeholders] * len(batch))} RETURNING id", values)
            # Keys rise in the order of the rows, but need not come back in it.
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids
