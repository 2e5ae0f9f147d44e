"""Setting a study up: its questions, GOLD and systems. A job then has the methods reply."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from chatbots.engine.emotion.presets import DEFAULT, PRESETS, lacks_for_generator
from chatbots.engine.method_names import GENERATOR_METHODS, METHODS
from chatbots.engine.settings import Settings
from chatbots.models import ItemKind, Study, StudyItem, StudyProtocol, StudyTopic, SystemKind
from chatbots.queries.engine import own_starters
from chatbots.studies.pooling import Said, pool_replies
from chatbots.studies.queries import JOB_KIND
from roleplay.actions.changes import lock_character
from roleplay.exchange.rows import ExportedRow
from roleplay.jobs.requests import request_job
from roleplay.models import Release
from roleplay.queries.posts import sayable_answers
from roleplay.queries.releases import release_rows
from roleplay.text.keys import text_key

FEWEST_QUESTIONS, MOST_QUESTIONS = 2, 200
# Whose top ten the generators re-rank: the 2019 paper's IR_base.
BASELINE = "search"


@dataclass(frozen=True)
class Plan:
    name: str
    protocol: str
    release: Release
    methods: Sequence[str]
    questions: int = 50
    instructions: str = ""
    seed: int = 0
    preset: str = DEFAULT.name
    rerank: bool = False
    label_emotions: bool = False

    @property
    def generators(self) -> list[str]:
        return [method for method in GENERATOR_METHODS if method in self.methods]


def generator_problem(release: Release, preset: str = DEFAULT.name) -> str | None:
    chosen = Settings(release.character.language, starters=own_starters())
    if not lacks_for_generator(chosen, release.size - release.sizes["test"], PRESETS[preset]):
        return None
    return _(
        "There is no starter generator for this language, and too few pairs to do without one. "
        "Generators can only run with the paper's settings."
    )


def answers_by_test_question(release: Release) -> list[list[ExportedRow]]:
    """Without follow-ups, which make no sense to a rater who has not seen what they follow."""
    standing = set(sayable_answers(release.character).values_list("revision", flat=True))
    answers = defaultdict(list)
    for row in release_rows(release, "test"):
        if row.revision in standing and not row.is_follow_up:
            answers[text_key(row.question)].append(row)
    return list(answers.values())


def add_methods(study: Study, plan: Plan) -> None:
    reranking = plan.generators if plan.rerank else []
    # The paper's order, with our own ranker after those that it is meant to beat.
    for method in sorted(METHODS, key=lambda method: method == "best"):
        if method in plan.methods or (reranking and method == BASELINE):
            kind = SystemKind.GENERATOR if method in GENERATOR_METHODS else SystemKind.RANKER
            study.systems.create(kind=kind, name=method, method=method)
    for method in reranking:
        study.systems.create(kind=SystemKind.RERANKER, name=f"{BASELINE} + {method}", method=method)


def add_texts_to_label(study: Study, answers: Sequence[ExportedRow]) -> None:
    StudyItem.objects.bulk_create(
        [
            *(StudyItem(study=study, kind=ItemKind.QUESTION, topic=t) for t in study.topics.all()),
            *(
                StudyItem(study=study, kind=ItemKind.ANSWER, revision_id=a.revision)
                for a in answers
            ),
        ]
    )


def create_study(plan: Plan) -> Study:
    """Takes every test question, if there are fewer than the plan asks for."""
    release, character, rng = plan.release, plan.release.character, random.Random(plan.seed)
    if plan.generators and (problem := generator_problem(release, plan.preset)):
        raise ValidationError(problem)
    groups = answers_by_test_question(release)
    if len(groups) < FEWEST_QUESTIONS:
        raise ValidationError(
            _("This release has too few test questions. Collect more, and make a new release.")
        )
    drawn = [rng.choice(group) for group in rng.sample(groups, min(plan.questions, len(groups)))]
    answer_ids = [row.id for row in drawn if row.id]
    answers = character.answers.filter(pk__in=answer_ids)
    question_of = dict(answers.values_list("pk", "question"))
    # Seeing GOLD again among the texts to label would tell a rater which reply it was.
    gold = {row.answer for row in drawn} if plan.protocol == StudyProtocol.LIKERT else set()
    others = list({r.answer: r for group in groups for r in group if r.answer not in gold}.values())
    with transaction.atomic():
        lock_character(character)
        study = character.studies.create(
            release=release,
            name=plan.name,
            protocol=plan.protocol,
            instructions=plan.instructions,
            seed=plan.seed,
            preset=plan.preset,
        )
        topics = StudyTopic.objects.bulk_create(
            StudyTopic(study=study, number=number, question_id=question_of[answer_id])
            for number, answer_id in enumerate(answer_ids, start=1)
        )
        add_methods(study, plan)
        if gold:
            pool_replies(
                study.systems.create(kind=SystemKind.GOLD, name="GOLD"),
                {t.pk: [Said(r.answer, r.revision)] for t, r in zip(topics, drawn, strict=True)},
            )
        if plan.label_emotions:
            add_texts_to_label(study, rng.sample(others, min(len(topics), len(others))))
        request_job(character, JOB_KIND)
    return study
