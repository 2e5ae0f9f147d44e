"""A study's files for other tools. The words of what has been removed are in none of them."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify

from chatbots.engine.evaluation.graded import CUTOFF
from chatbots.models import Criterion, ItemKind, Rating, Study, StudyOutput
from chatbots.studies.comparing import ranked_items
from chatbots.studies.graded_results import judged_pools
from chatbots.studies.queries import shown
from chatbots.studies.tables import csv_file
from roleplay.text.emotions import EMOTIONS


def topic_numbers(study: Study) -> dict[int, int]:
    return dict(study.topics.order_by("number").values_list("pk", "number"))


def question_rows(study: Study) -> Iterator[list[object]]:
    """For an outside system to fill in."""
    questions = shown(study).questions
    yield ["topic", "question", "answer"]
    for pk, number in topic_numbers(study).items():
        if pk in questions:
            yield [number, questions[pk], ""]


def rating_rows(study: Study) -> Iterator[list[object]]:
    """A reply that several systems gave has a row for each, so that grouping by system works."""
    words, numbers = shown(study), topic_numbers(study)
    items, raters = study.items.in_bulk(), study.raters.in_bulk()
    given_by = defaultdict(list)
    outputs = StudyOutput.objects.filter(system__study=study).order_by("system")
    for pk, system, rank in outputs.values_list("item", "system__name", "rank"):
        given_by[pk].append((system, rank))
    yield [
        *("rater", "knowledge", "excluded", "topic", "question", "item", "kind", "text"),
        *("system", "rank", "criterion", "value", "predicted_emotion", "rated_at"),
    ]
    for rating in Rating.objects.filter(rater__study=study).order_by("rater", "pk").iterator():
        rater, item = raters[rating.rater_id], items[rating.item_id]
        value = EMOTIONS[rating.value] if rating.criterion == Criterion.EMOTION else rating.value
        topic = item.topic_id or 0
        for output in given_by.get(item.pk, [(None, None)]):
            yield [
                *(rater.pseudonym, rater.knowledge, rater.is_excluded),
                *(numbers.get(topic), words.questions.get(topic)),
                *(item.code, item.kind, words.texts.get(item.pk), *output),
                *(rating.criterion, value, item.predicted_emotion),
                rating.rated_at.isoformat(timespec="seconds"),
            ]


def ntcir_files(study: Study) -> Iterator[tuple[str, str]]:
    words, numbers, ranked = shown(study), topic_numbers(study), ranked_items(study)
    replies = study.items.filter(kind=ItemKind.REPLY).order_by("topic", "code").in_bulk()
    for at, system in enumerate(study.systems.all(), start=1):
        run = slugify(f"R{at} {system.name}")
        # Tools sort by score, and systems' own scores have ties, or are not known.
        lines = [
            f"{number} 0 {replies[item].code} {rank} {CUTOFF + 1 - rank} {run}\n"
            for topic, number in numbers.items()
            for rank, item in enumerate(ranked[system.pk][topic], start=1)
        ]
        yield f"runs/{run}.txt", f"<SYSDESC>{escape(system.name)}</SYSDESC>\n" + "".join(lines)
    grades = [
        f"{numbers[topic]} {replies[item].code} L{grade}\n"
        for topic, pool in judged_pools(study).items()
        for item, grade in pool.items()
    ]
    yield "qrels.txt", "".join(grades)
    rows = [
        [numbers[topic], words.questions.get(topic), item.code, words.texts.get(pk)]
        for pk, item in replies.items()
        if (topic := item.topic_id)
    ]
    yield "replies.csv", "".join(csv_file([["topic", "question", "item", "text"], *rows]))


def ntcir_archive(study: Study) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in ntcir_files(study):
            archive.writestr(name, text)
    return content.getvalue()
