from importlib import import_module

from django.apps import AppConfig


class ChatbotsConfig(AppConfig):
    name = "chatbots"

    def ready(self) -> None:
        # It listens for deleted answers, in commands and workers too.
        import_module("chatbots.studies.erasing")
