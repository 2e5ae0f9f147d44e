from celery import shared_task

from roleplay.actions.uploads import forget_old_uploads
from roleplay.jobs import claims
from roleplay.jobs.requests import wake_due_jobs
from roleplay.jobs.runner import run_claimed


@shared_task(name="roleplay.run_job")  # type: ignore[untyped-decorator]
def run_job(job_id: int) -> None:
    if job := claims.claim(job_id):
        run_claimed(job)


@shared_task(name="roleplay.sweep_jobs")  # type: ignore[untyped-decorator]
def sweep_jobs() -> None:
    claims.recover_dead_jobs()
    claims.forget_old_jobs()
    forget_old_uploads()
    wake_due_jobs()
