"""The Celery app: `celery -A nakanohito.celery worker`. Its settings begin with CELERY_."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nakanohito.settings")
# Django's checks would have every worker import every view.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("nakanohito")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web threads send through `current_app`, which is otherwise set for one thread only.
app.set_default()
