from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from chatbots.queries.workers import services


class Command(BaseCommand):
    help = "A health check: fails if the site's workers, or its scheduler, have gone silent."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("of", choices=["workers", "scheduler"])

    def handle(self, *args: Any, **options: Any) -> None:
        scheduler, *workers = services()
        checked = workers if options["of"] == "workers" else [scheduler]
        if silent := [service.name for service in checked if not service.is_running]:
            raise CommandError(f"No sign of life from: {', '.join(silent)}.")
