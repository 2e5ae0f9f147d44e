from roleplay.models import Character, Job, JobState, Upload

JOB_KIND = "import"


def active_job(character: Character) -> Job | None:
    """The running one, else the waiting one."""
    active = character.jobs.filter(kind=JOB_KIND, state__in=[JobState.RUNNING, JobState.WAITING])
    return active.order_by("state").first()


def upload_and_job(character: Character) -> tuple[Upload | None, Job | None]:
    """An upload that needs a worker and has no job was interrupted for good."""
    # In this order, since a job stores its result before it ends.
    job = active_job(character)
    return Upload.objects.filter(character=character).first(), job
