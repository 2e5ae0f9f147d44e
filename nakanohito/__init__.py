"""The Django project."""

# Loaded with Django, so that every process sends its tasks through this app.
from nakanohito.celery import app as celery_app

__all__ = ["celery_app"]
