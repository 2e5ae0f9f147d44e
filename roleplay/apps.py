from django.apps import AppConfig
from django.db.models.signals import post_migrate

from roleplay.term_index import create_index


class RoleplayConfig(AppConfig):
    name = "roleplay"

    def ready(self) -> None:
        post_migrate.connect(create_index, sender=self)
