"""The jobs that train a character's bot. Only a job's own process imports this, and torch."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.utils import timezone

from chatbots.actions.versions import add_version, prune
from chatbots.engine import bundle, training
from chatbots.engine.bot import Bot
from chatbots.engine.emotion import adapting
from chatbots.engine.emotion.analysis import analyse
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.presets import DEFAULT, PRESETS
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation.check import Verdict, check_generator, check_ranker
from chatbots.engine.method_names import NETWORK_OF
from chatbots.engine.neural.sessions import ALL_CORES
from chatbots.engine.pairs import Pair
from chatbots.models import BUNDLES, GENERATOR, RANKER, Version
from chatbots.queries.bots import open_version
from chatbots.queries.engine import engine_settings, site_assets
from chatbots.queries.pairs import extended_pairs, training_pairs
from chatbots.queries.versions import live_version, passed_versions, wanted_networks
from chatbots.stored_folders import Folder, bundle_name
from roleplay.actions.emotions import record_predicted_emotions
from roleplay.disk import scarce_megabytes
from roleplay.jobs import claims
from roleplay.models import Job, JobState

# A generator's step waits this long at most for rankers, so that a busy site cannot starve it.
LONGEST_WAIT_SECONDS = 20

load_ranker = partial(Bot.load, threads=ALL_CORES)


@contextmanager
def new_version(job: Job) -> Iterator[tuple[Version, list[Pair]]]:
    """The block fills the version's folder and fields, and the version is then added."""
    started, character = time.monotonic(), job.character
    prune(character, job.kind)
    if (free := scarce_megabytes()) is not None:
        raise claims.JobError(f"The disk has only {free} MB free, which is left for posts.")
    # The counter first: an answer that arrives in between is then both fresh and trained on,
    # where the other order would leave it neither.
    character.refresh_from_db()
    pairs, folder = training_pairs(character), Folder(BUNDLES, bundle_name(job))
    folder.reserve()
    version = Version(
        character=character,
        part=job.kind,
        bundle=folder.name,
        change=character.changes,
        pairs=len(pairs),
    )
    try:
        yield version, pairs
        version.assets = bundle.asset_names(folder.copy)
        folder.store()
        version.seconds = time.monotonic() - started
        with transaction.atomic():
            if claims.finish(job):
                add_version(version)
    except EngineError as error:
        raise claims.JobError(str(error)) from error
    finally:
        if not Version.objects.filter(bundle=folder.name).exists():
            folder.delete()


def note(version: Version, verdict: Verdict, encoder_problem: str | None) -> None:
    version.checked_questions, version.is_refused = verdict.questions, verdict.is_worse
    version.quality, version.live_quality = verdict.new, verdict.live
    version.encoder_problem = encoder_problem or ""


def train_ranker(job: Job) -> None:
    character = job.character
    with new_version(job) as (version, pairs):
        newest, live = passed_versions(character).first(), live_version(character)
        previous = open_version(newest, load_ranker)
        training.train(
            pairs,
            version.folder,
            engine_settings(character, job.options.get("seed", 0)),
            site_assets(),
            previous=previous,
            extended=extended_pairs(character),
            report=partial(claims.report, job),
        )
        claims.report(job, "checking", 0.97)
        bot = load_ranker(version.folder, site_assets())
        rival = open_version(live, load_ranker) if live and live != newest else previous
        note(version, check_ranker(bot, rival), bot.parts.manifest.encoder_problem)
        record_predicted_emotions(character, bot.parts.labels)
        version.emotions = asdict(analyse(pairs, bot.parts.labels.__getitem__))


def report_and_give_way(job: Job, stage: str, progress: float) -> None:
    claims.report(job, stage, progress)
    rankers = Job.objects.filter(kind=RANKER, state=JobState.RUNNING)
    for _ in range(LONGEST_WAIT_SECONDS):
        if not rankers.filter(heartbeat_at__gt=timezone.now() - claims.DEAD_AFTER).exists():
            return
        time.sleep(1)


def train_generator(job: Job) -> None:
    character = job.character
    with new_version(job) as (version, pairs):
        networks = wanted_networks(character)
        newest = passed_versions(character, GENERATOR).first()
        adapting.train_generator(
            pairs,
            version.folder,
            engine_settings(character, job.options.get("seed", 0)),
            site_assets(),
            networks=networks,
            preset=PRESETS[job.options.get("preset", DEFAULT.name)],
            labels=open_version(
                passed_versions(character).first(), lambda folder, _: bundle.read_labels(folder)
            ),
            previous=open_version(newest, Generator),
            report=partial(report_and_give_way, job),
        )
        claims.report(job, "checking", 0.99)
        generator = Generator(version.folder, site_assets())
        verdict = check_generator(
            generator, open_version(live_version(character, GENERATOR), Generator)
        )
        note(version, verdict, generator.manifest.encoder_problem)
        version.methods = [method for method, name in NETWORK_OF.items() if name in networks]
