"""A table's rows as JSON Lines, which are the same for SQLite and PostgreSQL."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, CharField, Field, IntegerField, Model, TextField

from nakanohito.backup.layout import Table
from roleplay.exchange.rows import batches

BATCH_SIZE = 2000
BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}
LAST_KEY = {
    "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %(table)s",
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%(table)s, %(key)s))",
}
SET_LAST_KEY = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s",
        "INSERT INTO sqlite_sequence (name, seq) VALUES (%(table)s, %(last)s)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(%(table)s, %(key)s), %(last)s)"],
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see one moment, and no writer waits. `atomic` would take SQLite's write lock."""
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def models_by_table(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def fields_by_column(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {str(f.column): f for f in model._meta.local_concrete_fields if not f.generated}


def key_of(model: type[Model]) -> dict[str, Any]:
    return {"table": model._meta.db_table, "key": model._meta.pk.column}


def as_text(value: object) -> str:
    """What `Field.to_python` reads back. Django's own JSON encoder drops microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def dump_table(model: type[Model], file: IO[bytes]) -> Table:
    fields = fields_by_column(model)
    rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields.values()))
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=as_text).encode
    table = Table(columns=list(fields), rows=0, last_key=None)
    for batch in batches(rows.iterator(BATCH_SIZE), BATCH_SIZE):
        file.write("".join(encode(row) + "\n" for row in batch).encode(errors="backslashreplace"))
        table["rows"] += len(batch)
    if isinstance(model._meta.pk, AutoField):
        with connection.cursor() as cursor:
            cursor.execute(LAST_KEY[connection.vendor], key_of(model))
            table["last_key"] = cursor.fetchone()[0]
    return table


def prepared(fields: list[Field[Any, Any]], rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
    """As the database takes them. Text and whole numbers, which are most values, already are."""
    database = connections[DEFAULT_DB_ALIAS]
    converted = [
        (at, field)
        for at, field in enumerate(fields)
        if not isinstance(
            getattr(field, "target_field", field), CharField | TextField | IntegerField
        )
    ]
    for row in rows:
        for at, field in converted:
            if row[at] is not None:
                row[at] = field.get_db_prep_save(field.to_python(row[at]), database)
        yield row


def load_table(model: type[Model], table: Table, rows: Iterable[list[Any]]) -> None:
    """Past the models, so that no default, `auto_now` or signal changes a row."""
    fields, quote = fields_by_column(model), connection.ops.quote_name
    values = prepared([fields[column] for column in table["columns"]], rows)
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, table['columns']))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
            cursor.execute(f"ANALYZE {quote(model._meta.db_table)}")
        else:
            # Many rows a statement, since the search index is written out after each statement.
            marks = f"({', '.join(['%s'] * len(table['columns']))})"
            for batch in batches(values, BATCH_SIZE // len(table["columns"])):
                statement = f"INSERT INTO {target} VALUES {', '.join([marks] * len(batch))}"
                cursor.execute(statement, [value for row in batch for value in row])
        if table["last_key"]:
            for statement in SET_LAST_KEY[connection.vendor]:
                cursor.execute(statement, key_of(model) | {"last": table["last_key"]})
