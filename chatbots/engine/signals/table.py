"""Every signal by name, in stages from cheap to costly."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.fields import Field
from chatbots.engine.retrieval.query import Query
from chatbots.engine.signals import fit, match, paper

# A value for each candidate, higher for better; None when this bot lacks what the signal needs.
Signal = Callable[[Query, Sequence[Candidate]], Iterable[float] | None]

STAGES: tuple[dict[str, Signal], ...] = (
    {
        "closest_wording": match.closest_wording,
        "all_wordings": match.all_wordings,
        "same_question": match.same_question,
        "follow_up": match.follow_up,
        "likes": match.likes,
        "pinned": match.pinned,
        "answer_vector": fit.answer_vector,
    },
    {
        "question_words": partial(match.shared_terms, Field.QUESTION_WORDS),
        "question_letters": partial(match.shared_terms, Field.QUESTION_LETTERS),
        "other_conversation": match.other_conversation,
        "answer_bag": fit.answer_bag,
        "echo_words": partial(fit.echo, Field.ANSWER_WORDS),
        "echo_letters": partial(fit.echo, Field.ANSWER_LETTERS),
        "question_type": paper.question_type,
        "center_word": paper.center_word,
        "word2vec": paper.word2vec,
    },
    {
        "forward": fit.forward,
        "reverse": fit.reverse,
        "translation": paper.translation,
        "reverse_translation": paper.reverse_translation,
    },
)

# Those that need no known question, and so can be weighed on a character's held-out pairs.
FIT_SIGNALS = ("answer_vector", "answer_bag", "echo_words", "echo_letters", "forward", "reverse")
