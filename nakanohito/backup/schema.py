"""The database's migrations, and whether it holds a site yet."""

from django.apps import apps
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from nakanohito.backup.tables import models_by_table
from roleplay.term_index import create_index

Migrations = set[tuple[str, str]]

# What a site has that nobody has used yet.
SELF_MADE = {
    "auth.Permission",
    "chatbots.StoredFolder",
    "contenttypes.ContentType",
    "roleplay.AdminInvitation",
    "sessions.Session",
}


def is_empty() -> bool:
    models = (m for m in models_by_table(apps).values() if m._meta.label not in SELF_MADE)
    return not any(model._base_manager.exists() for model in models)


def known_migrations() -> Migrations:
    return set(MigrationLoader(None).graph.nodes)


def applied_migrations() -> Migrations:
    loader = MigrationLoader(connection)
    return {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}


def lock_tables() -> None:
    """Until the transaction ends. On SQLite it has had the only write lock from its start."""
    if connection.vendor == "postgresql":
        tables = ", ".join(map(connection.ops.quote_name, models_by_table(apps)))
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {tables}")


def empty_tables_at(migrations: Migrations) -> Apps:
    """Leaves the tables as these migrations made them, with no rows, and gives their models."""
    is_current, quote = migrations == known_migrations(), connection.ops.quote_name
    with connection.cursor() as cursor:
        if is_current:
            for table in models_by_table(apps):
                cursor.execute(f"DELETE FROM {quote(table)}")
            return apps
        # Starting over, since not every migration can be run backwards.
        for table in (*models_by_table(apps), "django_migrations"):
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": quote(table)})
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    state = executor.migrate([], plan)
    create_index(DEFAULT_DB_ALIAS)
    if connection.vendor == "postgresql":
        # A migration leaves the foreign keys that it adds immediate for its transaction.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    return state.apps
