from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from nakanohito.backup.layout import BackupError, summary
from nakanohito.backup.writing import write_backup
from roleplay.management.base import SiteCommand


class Command(SiteCommand):
    help = (
        "Writes the whole site to one archive, as it is at one moment. The site can keep running."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a new ZIP file, or a backup to replace")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["path"]
        try:
            contents = write_backup(path.resolve(), self.progress)
        except (BackupError, OSError) as error:
            raise CommandError(f"{path} was not written. {error}") from error
        self.stdout.write(f"Wrote {summary(contents)} to {path}.")
