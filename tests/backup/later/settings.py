"""A later version of the site: this one, with one more migration."""

from nakanohito.settings import *  # noqa: F403
from nakanohito.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.backup.later"]
