"""The job that trains a study's methods and keeps their replies. Only its process imports this."""

import logging
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from chatbots.actions.evaluation import Trial, trial_trained_on
from chatbots.actions.versions import delete_unnamed_bundles
from chatbots.engine.errors import EngineError
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Progress
from chatbots.models import BUNDLES, ItemKind, Study, StudyItem, StudySystem, SystemKind
from chatbots.stored_folders import Folder, bundle_name
from chatbots.studies.echoes import Echoes
from chatbots.studies.holding_out import lessons_without_test_split
from chatbots.studies.pooling import Said, pool_replies
from chatbots.studies.queries import shown, stage_of
from roleplay.actions.changes import lock_character
from roleplay.jobs import claims
from roleplay.models import Job

logger = logging.getLogger(__name__)

TRAINING_SHARE = 0.9


def studied_trial(study: Study, folder: Path, progress: Progress = lambda done: None) -> Trial:
    lessons = lessons_without_test_split(study.release, list(shown(study).questions.values()))
    if not lessons.pairs:
        raise EngineError("The release has no pairs to train on outside its test split.")
    methods = list(study.systems.exclude(method="").values_list("method", flat=True))
    return trial_trained_on(
        lessons.pairs,
        study.character,
        methods,
        folder,
        seed=study.seed,
        extended=lessons.extended if "paper-extended" in methods else None,
        preset=study.preset,
        report=lambda stage, done: progress(done),
    )


def gather_replies(
    study: Study, trial: Trial, progress: Progress
) -> dict[StudySystem, dict[int, list[Said]]]:
    """A method's best guess counts even when it is unsure, as in the papers."""
    questions, echoes = shown(study).questions, Echoes(trial.bot.parts.pairs)
    systems = study.systems.exclude(method="")
    replies: dict[StudySystem, dict[int, list[Said]]] = {system: {} for system in systems}
    for done, (topic, question) in enumerate(questions.items()):
        progress(done / len(questions))
        for system, said in replies.items():
            request = Request(question, rerank=system.kind == SystemKind.RERANKER)
            said[topic] = [
                Said(each.answer, each.source.id if each.source else echoes.source_of(each.answer))
                for each in trial.reply(system.method, request).ranked
            ]
    return replies


def predict_emotions(study: Study, trial: Trial) -> list[StudyItem]:
    texts = shown(study).texts
    items = [item for item in study.items.exclude(kind=ItemKind.REPLY) if item.pk in texts]
    for item in items:
        item.predicted_emotion = trial.bot.parts.emotion_of(texts[item.pk], None) or ""
    return items


def prepare(study: Study, job: Job, folder: Path) -> None:
    def report(start: float, share: float) -> Progress:
        return lambda done: claims.report(job, stage_of(study), start + share * done)

    claims.report(job, stage_of(study), 0)
    trial = studied_trial(study, folder, report(0, TRAINING_SHARE))
    replies = gather_replies(study, trial, report(TRAINING_SHARE, 1 - TRAINING_SHARE))
    labelled = predict_emotions(study, trial)
    with transaction.atomic():
        lock_character(study.character)
        # It may have been deleted meanwhile.
        pending = Study.objects.filter(pk=study.pk, prepared_at=None)
        if claims.held(job).exists() and pending.update(
            prepared_at=timezone.now(), trained_pairs=len(trial.bot.parts.pairs)
        ):
            for system, said in replies.items():
                pool_replies(system, said)
            StudyItem.objects.bulk_update(labelled, ["predicted_emotion"])


def prepare_study(job: Job) -> None:
    """A character's studies share one job. Their bundles go as soon as they have replied."""
    folder = Folder(BUNDLES, bundle_name(job))
    delete_unnamed_bundles()
    # Newest first, so that one which keeps killing this process holds up no later study.
    pending = job.character.studies.filter(prepared_at=None, error="").order_by("-pk")
    while claims.held(job).exists() and (study := pending.first()):
        folder.reserve()
        try:
            prepare(study, job, folder.copy)
        except EngineError as error:
            pending.filter(pk=study.pk).update(error=str(error))
        except Exception as error:
            logger.exception("Study %s could not be prepared", study.pk)
            pending.filter(pk=study.pk).update(error=f"{type(error).__name__}: {error}")
        finally:
            folder.delete()
    claims.finish(job)
