from typing import Any

from django.core.management import CommandError, CommandParser

from chatbots.models import Starter
from roleplay.management.base import SiteCommand


class Command(SiteCommand):
    help = "Undoes `pretrain`: later trainings go back to the shipped starter weights, if any."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="as pretrain printed it, such as en or ja-labeller")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["name"]
        if not Starter.objects.filter(name=name).delete()[0]:
            known = ", ".join(Starter.objects.order_by("name").values_list("name", flat=True))
            raise CommandError(f"There is no starter {name!r}. This site has: {known or 'none'}.")
        self.stdout.write(f"Forgot the starter {name}.")
