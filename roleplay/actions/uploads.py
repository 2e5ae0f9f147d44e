"""An import from the browser: a worker checks the file, an owner confirms, a worker imports it."""

import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character
from roleplay.actions.imports import import_rows
from roleplay.exchange.reading import check_size, read_import
from roleplay.exchange.rows import Row
from roleplay.jobs.claims import finish, report
from roleplay.jobs.requests import request_job
from roleplay.models import Character, Job, Upload, UploadState
from roleplay.models.posts import EMOTION_NAMES
from roleplay.queries.imports import missing_rows
from roleplay.queries.uploads import JOB_KIND, active_job

PREVIEW_ROWS = 10
KEPT_FOR = timedelta(days=1)


def start_upload(character: Character, file: "UploadedFile[bytes]") -> Upload:
    """Takes the place of the character's earlier upload."""
    check_size(file.size or 0)
    upload = Upload(
        character=character,
        name=file.name or "",
        interface_language=str(translation.get_language()),
    )
    # Before the transaction, as storage may be slow.
    upload.file.save("", file, save=False)
    try:
        with transaction.atomic():
            drop_upload(character)
            upload.save()
            request_job(character, JOB_KIND)
    except BaseException:
        upload.file.delete(save=False)
        raise
    return upload


@transaction.atomic
def drop_upload(character: Character, **which: Any) -> None:
    lock_character(character)
    uploads = Upload.objects.filter(character=character, **which)
    if uploads.filter(state=UploadState.IMPORTING).exists() and active_job(character):
        raise ValidationError(_("An import is running. Wait until it has finished."))
    uploads.delete()


@transaction.atomic
def confirm_upload(character: Character, upload_id: int) -> None:
    """By its id, so that nobody confirms a file other than the one that they were shown."""
    lock_character(character)
    shown = Upload.objects.filter(character=character, pk=upload_id)
    if shown.filter(state=UploadState.READY).update(state=UploadState.IMPORTING):
        request_job(character, JOB_KIND)
    elif not shown.exists():
        raise ValidationError(_("That file has expired or been replaced. Upload it again."))


def forget_old_uploads() -> None:
    """A file that nobody confirmed does not stay in storage."""
    old = Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()


def run_import(job: Job) -> None:
    """The job's handler: takes the character's upload one step further."""
    upload = Upload.objects.filter(character=job.character).first()
    if upload and upload.needs_worker:
        step = check if upload.state == UploadState.CHECKING else carry_out
        with translation.override(upload.interface_language):
            try:
                step(job, upload, read_upload(upload))
            except ValidationError as error:
                close(upload, state=UploadState.FAILED, error=" ".join(error.messages))
    finish(job)


def read_upload(upload: Upload) -> list[Row]:
    # A storage need not have local paths.
    with NamedTemporaryFile() as copy, upload.file.open("rb") as stored:
        shutil.copyfileobj(stored, copy)
        copy.flush()
        return read_import(Path(copy.name), upload.character.language)


def preview_of(row: Row) -> dict[str, object]:
    shown = {name: getattr(row, name) for name in ("number", "question", "answer", "likes")}
    facts = [EMOTION_NAMES.get(row.emotion), row.author, row.created_at and row.created_at.date()]
    return shown | {
        "facts": [str(fact) for fact in facts if fact],
        "is_follow_up": row.is_follow_up or bool(row.follows),
    }


def check(job: Job, upload: Upload, rows: list[Row]) -> None:
    added = missing_rows(job.character, rows).size
    preview = [preview_of(row) for row in rows[:PREVIEW_ROWS]]
    Upload.objects.filter(pk=upload.pk).update(
        state=UploadState.READY, added=added, already_there=len(rows) - added, preview=preview
    )


def carry_out(job: Job, upload: Upload, rows: list[Row]) -> None:
    added, already_there = import_rows(
        job.character, rows, progress=lambda done, total: report(job, "writing", done / total)
    )
    close(upload, state=UploadState.DONE, added=added, already_there=already_there)


def close(upload: Upload, **result: Any) -> None:
    Upload.objects.filter(pk=upload.pk).update(file="", preview=[], **result)
    upload.file.delete(save=False)
