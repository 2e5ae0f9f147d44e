"""Tables 1 and 2 of the 2018 paper."""

from collections.abc import Sequence
from functools import lru_cache

from chatbots.queries.collection import Collection, Entry
from roleplay.text.words import words

PAPER_THRESHOLDS = (1000, 2000, 5000, 10_000, 12_000, 15_000)
# Listed once they are reached.
OTHER_THRESHOLDS = (100, 200, 500, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000)


@lru_cache(maxsize=8192)
def counted_words(text: str, language: str) -> tuple[str, ...]:
    """As typed, without spaces, punctuation and symbols."""
    surfaces = (word.surface for word in words(text, language))
    return tuple(surface for surface in surfaces if any(map(str.isalnum, surface)))


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def authors(posts: Sequence[Entry]) -> set[int | str]:
    return {post.author for post in posts if post.author}


def side_statistics(posts: Sequence[Entry], language: str, users: int) -> dict[str, float | None]:
    vocabulary, total = set[str](), 0
    for post in posts:
        found = counted_words(post.text, language)
        vocabulary.update(found)
        total += len(found)
    return {
        "count": len(posts),
        "mean_words": ratio(total, len(posts)),
        "mean_letters": ratio(sum(len(post.text) for post in posts), len(posts)),
        "unique_words": len(vocabulary),
        "words": total,
        "users": len(authors(posts)),
        # The paper divides by all who took part: 7,652 questions / 340 = 22.51.
        "per_user": ratio(len(posts), users),
    }


def pairs_of(collection: Collection) -> list[Entry]:
    """An answer outlives a question that its author deleted, but is no longer half of a pair."""
    asked = {question.question_id for question in collection.questions}
    return [answer for answer in collection.answers if answer.question_id in asked]


def posting_statistics(collection: Collection, language: str) -> dict[str, float | None]:
    questions, answers = collection.questions, collection.answers
    users, pairs = len(authors(questions) | authors(answers)), len(pairs_of(collection))
    sides = {
        f"{side}_{name}": value
        for side, posts in (("question", questions), ("answer", answers))
        for name, value in side_statistics(posts, language, users).items()
    }
    return {
        "users": users,
        "pairs": pairs,
        "answers_per_question": ratio(pairs, len(questions)),
        **sides,
    }


def hours_to_thresholds(collection: Collection) -> list[tuple[int, float | None]]:
    """From the first post to the pair that reached each threshold. None if none has."""
    times = sorted(pair.created_at for pair in pairs_of(collection))
    reached = {
        threshold: (times[threshold - 1] - collection.began_at).total_seconds() / 3600
        for threshold in (*PAPER_THRESHOLDS, *OTHER_THRESHOLDS)
        if collection.began_at and threshold <= len(times)
    }
    return sorted((dict.fromkeys(PAPER_THRESHOLDS) | reached).items())
