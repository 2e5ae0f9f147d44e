from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from nakanohito.backup.layout import BackupError, summary
from nakanohito.backup.restoring import restore_backup
from roleplay.management.base import SiteCommand, prepare_database


class Command(SiteCommand):
    help = "Brings a backup back into an empty site, on SQLite or PostgreSQL: all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="an archive that `backup` wrote")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["path"]
        try:
            contents = restore_backup(path, self.progress)
        except (BackupError, OSError) as error:
            raise CommandError(f"{path} was not restored. {error}") from error
        # An archive from an earlier version now upgrades as its site would have.
        prepare_database()
        self.stdout.write(f"Restored {summary(contents)}, as of {contents['created_at']}.")
