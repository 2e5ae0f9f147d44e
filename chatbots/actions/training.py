"""The job that trains a character's ranker. Only a job's own process imports this, and torch."""

import time
import uuid
from functools import partial

from django.conf import settings
from django.db import transaction

from chatbots.actions.versions import add_version, bundles_folder, prune
from chatbots.engine.bot import Bot
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation.check import check
from chatbots.engine.training import ALL_CORES, train
from chatbots.models import Version
from chatbots.queries.bots import open_version
from chatbots.queries.engine import engine_settings, site_assets
from chatbots.queries.pairs import extended_pairs, training_pairs
from chatbots.queries.versions import live_version, passed_versions
from roleplay.jobs import claims
from roleplay.models import Job


def train_ranker(job: Job) -> None:
    started, character, assets = time.monotonic(), job.character, site_assets()
    prune(character)
    # The counter first: an answer that arrives in between is then both fresh and trained on,
    # where the other order would leave it neither.
    character.refresh_from_db()
    pairs = training_pairs(character)
    newest, live = passed_versions(character).first(), live_version(character)
    previous = open_version(newest, ALL_CORES) if newest else None
    folder = bundles_folder(character) / uuid.uuid4().hex
    try:
        train(
            pairs,
            folder,
            engine_settings(character, job.options.get("seed", 0)),
            assets,
            previous=previous,
            extended=extended_pairs(character),
            report=partial(claims.report, job),
        )
    except EngineError as error:
        raise claims.JobError(str(error)) from error
    claims.report(job, "checking", 0.97)
    bot = Bot.load(folder, assets, ALL_CORES)
    verdict = check(bot, open_version(live, ALL_CORES) if live and live != newest else previous)
    version = Version(
        character=character,
        bundle=folder.relative_to(settings.BUNDLES_DIR).as_posix(),
        change=character.changes,
        pairs=len(pairs),
        seconds=time.monotonic() - started,
        encoder_problem=bot.parts.manifest.encoder_problem or "",
        checked_questions=verdict.questions,
        quality=verdict.new,
        live_quality=verdict.live,
        is_refused=verdict.is_worse,
    )
    with transaction.atomic():
        if claims.finish(job):
            add_version(version)
