"""Why this reply: where it came from, and each signal's part in its score."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from chatbots.engine.messages import Ranked
from roleplay.models import Answer, Character
from roleplay.queries.posts import visible_answers

SIGNAL_NAMES = {
    "closest_wording": _("Meaning of the question"),
    "all_wordings": _("All questions with this answer"),
    "same_question": _("The very same question"),
    "follow_up": _("Follows the last reply"),
    "likes": _("Likes"),
    "pinned": _("Official answer"),
    "preferred": _("Preferred among this question's answers"),
    "answer_vector": _("Meaning of the answer"),
    "answer_bag": _("Words that often answer these"),
    "question_words": _("Words shared by the questions"),
    "question_letters": _("Spelling shared by the questions"),
    "other_conversation": _("Brings in another topic"),
    "echo_words": _("Words repeated in the answer"),
    "echo_letters": _("Spelling repeated in the answer"),
    "question_type": _("Type of question"),
    "center_word": _("Topic word"),
    "word2vec": _("Related words"),
    "forward": _("Answer given the question, p(A|Q)"),
    "reverse": _("Question given the answer, p(Q|A)"),
    "emotion": _("How well the feeling suits the question"),
    "likelihood": _("How likely the words are"),
    "stammer": _("Repeats its own words"),
    "pronoun": _("Speaks of itself as the character does"),
    "showing": _("How clearly the feeling shows"),
}


class Explanation(NamedTuple):
    ranked: Ranked
    # The post that was said. None if it was removed this very moment.
    post: Answer | None
    # Names and parts, largest first.
    parts: list[tuple[str, float]]

    @property
    def largest(self) -> float:
        return max([1.0, *(part for _, part in self.parts)])


def explain(character: Character, ranked: Ranked) -> Explanation:
    posts = visible_answers(character).select_related("author")
    post = posts.filter(revision=ranked.source.id).first() if ranked.source else None
    parts = [
        (str(SIGNAL_NAMES[name]), part) for name, part in ranked.parts.items() if round(part, 2)
    ]
    return Explanation(ranked, post, sorted(parts, key=lambda part: -part[1]))
