from celery import shared_task

from chatbots import dashboard_tasks  # noqa: F401
from chatbots.actions import scheduling, versions


@shared_task(name="chatbots.schedule_training")  # type: ignore[untyped-decorator]
def schedule_training() -> None:
    scheduling.schedule_training()


@shared_task(name="chatbots.purge_removed_text")  # type: ignore[untyped-decorator]
def purge_removed_text() -> None:
    versions.purge_removed_text()
