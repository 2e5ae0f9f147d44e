"""Both searches read a bounded number of index entries, so they cost the same at any size."""

from collections import defaultdict
from math import log
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from roleplay.models import Answer, Character, Question
from roleplay.queries.characters import Visitor
from roleplay.queries.posts import shown_answers, shown_questions, visible_answers
from roleplay.term_index import NO_BOUND, newest_with, scope
from roleplay.text.keys import text_hash
from roleplay.text.terms import terms

MOST_TERMS = 16
RESULTS = 20
# Hits may be hidden posts, so a page reads more than it shows.
HITS_READ = 200
HITS_A_TERM = 100
CANDIDATES = 40
SIMILAR_SHOWN = 4
LEAST_SIMILARITY = 0.3


class Found(NamedTuple):
    posts: list[Question | Answer]
    # Where the next page starts, if there is one.
    before: int | None


def with_best_answer(questions: QuerySet[Question], character: Character) -> QuerySet[Question]:
    """Adds `best_answer`, the text that the question's own page shows first."""
    answers = (
        visible_answers(character)
        .filter(question=OuterRef("pk"))
        .alias(pinned=Exists(Question.objects.filter(official_answer=OuterRef("pk"))))
        .order_by("-pinned", "-revision__likes", "pk")
    )
    return questions.annotate(best_answer=Subquery(answers.values("revision__text")[:1]))


def search(character: Character, visitor: Visitor, text: str, before: int = NO_BOUND) -> Found:
    """Questions and answers that hold every word of the text, newest first."""
    wanted = terms(text, singles=False)[:MOST_TERMS]
    hits = newest_with([*wanted, scope(character.pk)], HITS_READ, before) if wanted else []
    questions = with_best_answer(shown_questions(character), character)
    posts: list[Question | Answer] = []
    for start in range(0, len(hits), 2 * RESULTS):
        batch = hits[start : start + 2 * RESULTS]
        asked = questions.in_bulk([hit.question_id for hit in batch if hit.question_id])
        answered = shown_answers(character, visitor).in_bulk(
            [hit.revision_id for hit in batch if hit.revision_id], field_name="revision_id"
        )
        for hit in batch:
            if post := asked.get(hit.question_id) or answered.get(hit.revision_id):
                if len(posts) == RESULTS:
                    return Found(posts, hit.id + 1)
                posts.append(post)
    return Found(posts, hits[-1].id if len(hits) == HITS_READ else None)


def candidates_for(character: Character, text: str) -> list[int]:
    """Questions that share the whole text, or its rarer terms."""
    wanted = terms(text, singles=False)[:MOST_TERMS]
    ideographs = [term for term in terms(text) if len(term) == 1 and term >= "一"]
    alone = [[term] for term in dict.fromkeys(wanted + ideographs)][:MOST_TERMS]
    scores: dict[int, float] = defaultdict(float)
    for probe in [wanted, *alone] if wanted else []:
        hits = newest_with([*probe, scope(character.pk, questions_only=True)], HITS_A_TERM)
        for hit in hits:
            assert hit.question_id
            scores[hit.question_id] += len(probe) * log(1 + HITS_A_TERM / len(hits))
    return sorted(scores, key=scores.__getitem__, reverse=True)[:CANDIDATES]


def similarity(typed: set[str], other: set[str]) -> float:
    """Favours containing what was typed, since the fan has not finished typing."""
    return len(typed & other) / (0.8 * len(typed) + 0.2 * len(other) or 1)


def similar_questions(character: Character, text: str) -> list[Question]:
    questions = shown_questions(character).filter(is_follow_up=False)
    texts = dict(questions.filter(pk__in=candidates_for(character, text)).values_list("pk", "text"))
    texts |= questions.filter(key=text_hash(text)).values_list("pk", "text")[:1]
    typed = set(terms(text))
    scores = {pk: similarity(typed, set(terms(other))) for pk, other in texts.items()}
    close = [pk for pk in scores if scores[pk] >= LEAST_SIMILARITY]
    best = sorted(close, key=scores.__getitem__, reverse=True)[:SIMILAR_SHOWN]
    found = with_best_answer(questions, character).in_bulk(best)
    return [found[pk] for pk in best if pk in found]
