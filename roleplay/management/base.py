"""What every product command has in common."""

import os
import sys
from io import TextIOWrapper
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation

from roleplay.locks import site_lock
from roleplay.models import Character


def prepare_database() -> None:
    # The check is inside the lock too: a half-migrated database is another process's to finish.
    with site_lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def describe(error: ValidationError) -> str:
    if hasattr(error, "error_dict"):
        return " ".join(f"{field}: {' '.join(said)}" for field, said in error.message_dict.items())
    return " ".join(error.messages)


class SiteCommand(BaseCommand):
    """Prepares the data folder, and turns an expected failure into one message and exit code 1."""

    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            with translation.override("en"):
                prepare_database()
                return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(describe(error)) from error
        except BrokenPipeError:
            # The reader has had enough, as `head` does. Python flushes once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            raise CommandError(str(error)) from error
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}") from error
        except KeyboardInterrupt as error:
            raise CommandError("Stopped.", returncode=130) from error

    def progress(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    def character(self, slug: str) -> Character:
        if found := Character.objects.filter(slug=slug).first():
            return found
        known = ", ".join(Character.objects.order_by("slug").values_list("slug", flat=True))
        raise CommandError(f"There is no character {slug!r}. This site has: {known or 'none'}.")
