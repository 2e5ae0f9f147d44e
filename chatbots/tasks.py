from celery import shared_task

from chatbots.actions import scheduling


@shared_task(name="chatbots.schedule_training")  # type: ignore[untyped-decorator]
def schedule_training() -> None:
    scheduling.schedule_training()
