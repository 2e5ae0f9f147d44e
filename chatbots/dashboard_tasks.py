"""The dashboard's periodic task, and its workers' signs of life."""

from celery import shared_task
from celery.signals import worker_ready

from chatbots.actions import figures, workers

worker_ready.connect(workers.start_pulse)


@shared_task(name="chatbots.schedule_figures")  # type: ignore[untyped-decorator]
def schedule_figures() -> None:
    workers.record_scheduler_pulse()
    figures.schedule_figures()
