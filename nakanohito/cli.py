"""The `nakanohito` console script, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "nakanohito.settings"
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
