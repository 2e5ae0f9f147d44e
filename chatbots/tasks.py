from celery import shared_task
from celery.signals import worker_ready

from chatbots import dashboard_tasks  # noqa: F401
from chatbots.actions import scheduling, versions
from chatbots.copies import start_dropping_copies

worker_ready.connect(start_dropping_copies)


@shared_task(name="chatbots.schedule_training")  # type: ignore[untyped-decorator]
def schedule_training() -> None:
    scheduling.schedule_training()


@shared_task(name="chatbots.look_for_damage")  # type: ignore[untyped-decorator]
def look_for_damage() -> None:
    versions.look_for_damage()


@shared_task(name="chatbots.purge_removed_text")  # type: ignore[untyped-decorator]
def purge_removed_text() -> None:
    versions.purge_removed_text()
