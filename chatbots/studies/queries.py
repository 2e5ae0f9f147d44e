"""What a study holds, and how much of it may still be shown."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from chatbots.models import ItemKind, Rater, Rating, Study
from roleplay.models import Character, Job, JobState
from roleplay.queries.blocked_words import blocked_in
from roleplay.queries.characters import Need, Visitor, get_character
from roleplay.queries.posts import sayable_answers, visible_questions

JOB_KIND = "study"


class Shown(NamedTuple):
    """The only way to a study's words. What was since hidden, deleted or edited is missing."""

    # By topic.
    questions: dict[int, str]
    # By item.
    texts: dict[int, str]


class Preparation(NamedTuple):
    is_pending: bool
    # The job, while it is at work on this very study.
    job: Job | None = None
    error: str = ""


def get_study(visitor: Visitor, slug: str, pk: int) -> Study:
    return get_object_or_404(get_character(visitor, slug, Need.RESEARCH).studies, pk=pk)


def studies_of(character: Character) -> QuerySet[Study]:
    counted = Count("raters", filter=Q(raters__is_excluded=False))
    return character.studies.annotate(rater_count=counted).order_by("-pk")


def shown(study: Study) -> Shown:
    character, is_blocked = study.character, blocked_in(study.character)
    unchanged = visible_questions(character).exclude(edited_at__gt=study.created_at)
    topics = study.topics.filter(Exists(unchanged.filter(pk=OuterRef("question"))))
    asked = topics.values_list("pk", "question__text")
    questions = {pk: text for pk, text in asked if not is_blocked(text)}
    stands = Exists(sayable_answers(character).filter(revision=OuterRef("revision")))
    items = study.items.filter(Q(revision=None) | stands)
    texts = {}
    for pk, kind, topic, own, fans in items.values_list(
        "pk", "kind", "topic", "text", "revision__text"
    ):
        text = questions.get(topic) if kind == ItemKind.QUESTION else own or fans
        if text and (topic is None or topic in questions) and not is_blocked(text):
            texts[pk] = text.strip()
    return Shown(questions, texts)


def counted_raters(study: Study) -> QuerySet[Rater]:
    return study.raters.filter(is_excluded=False)


def counted_ratings(study: Study) -> QuerySet[Rating]:
    return Rating.objects.filter(rater__in=counted_raters(study))


def stage_of(study: Study) -> str:
    return f"study {study.pk}"


def preparation(study: Study) -> Preparation:
    if study.prepared_at or study.error:
        return Preparation(False, error=study.error)
    jobs = study.character.jobs.filter(kind=JOB_KIND)
    if active := list(jobs.filter(finished_at=None)):
        own = (job for job in active if job.stage == stage_of(study))
        return Preparation(True, next(own, None))
    # The job has just stored the replies, or else its process died without a word to the study.
    study.refresh_from_db(fields=["prepared_at", "trained_pairs", "error"])
    failure = jobs.filter(state=JobState.FAILED).order_by("-finished_at").first()
    return Preparation(False, error=study.error or (failure.error if failure else ""))
