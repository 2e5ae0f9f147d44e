"""How badly the bot wants more answers to each question, from 0 to 1."""

import heapq
import random
import zlib
from collections.abc import Iterator

import numpy as np

from chatbots.engine.bot import Bot
from chatbots.engine.consistency import RELATED_QUESTION
from chatbots.engine.messages import Request
from chatbots.models import Weighing
from chatbots.queries.bots import live_bot
from chatbots.queries.replies import reply_to
from chatbots.queries.versions import live_version
from roleplay.models import Character
from roleplay.queries.posts import sayable_answers, visible_questions

NO_ANSWER = 1.0
# No answered question has this value, since theirs are tenths.
NEAR_COPY = 0.35
# Of an unliked answer that fits worst, and best.
POOR_FIT, GOOD_FIT = 0.8, 0.5
UNKNOWN_FIT = 0.5
DISTRACTORS, CHUNK = 64, 4096
# The unanswered questions that are put to the bot: those that play mode deals next, and others.
NEXT_DEALT, DRAWN = 100, 100


def needs_weighing(character: Character) -> bool:
    live = live_version(character)
    weighed = Weighing.objects.filter(character=character)
    return live is not None and not weighed.filter(version=live.number).exists()


def fits(bot: Bot) -> Iterator[tuple[int, float]]:
    """For each revision in the bundle, the share of other answers that fit its question worse."""
    parts = bot.parts
    # Chosen by hash, so that few figures move from one version to the next.
    others = heapq.nsmallest(
        DISTRACTORS, parts.answers.texts, key=lambda text: zlib.crc32(text.encode())
    )
    if len(others) < 2:
        return
    distractors = parts.answers.of(others)
    for start in range(0, len(parts.pairs), CHUNK):
        pairs = parts.pairs[start : start + CHUNK]
        asked = parts.encoder.as_question(parts.questions.of([pair.question for pair in pairs]))
        own = (asked * parts.answers.of([pair.answer for pair in pairs])).sum(1, keepdims=True)
        # A tie counts half.
        shares = (np.sign((own - asked @ distractors.T).round(4)).mean(1) + 1) / 2
        yield from zip((pair.id for pair in pairs), shares.tolist(), strict=True)


def weakness_of_answered(character: Character, bot: Bot) -> dict[int, float]:
    """A question is as strong as its best answer, and an official answer settles it."""
    fit, found = dict(fits(bot)), dict[int, float]()
    for pk, question, official, revision, likes in sayable_answers(character).values_list(
        "pk", "question", "question__official_answer", "revision", "revision__trusted_likes"
    ):
        unliked = POOR_FIT + (GOOD_FIT - POOR_FIT) * fit.get(revision, UNKNOWN_FIT)
        weakness = 0 if official == pk else round(unliked / (1 + likes), 1)
        found[question] = min(weakness, found.get(question, NO_ANSWER))
    return found


def has_near_copy(character: Character, bot: Bot, question: str) -> bool:
    """Whether the bot replies confidently, with the answer to a question much like this one."""
    request = Request(question)
    reply = reply_to(character, request)
    if not (reply.confident and reply.source):
        return False
    return bool(bot.query(request).closeness([reply.source])[0] >= RELATED_QUESTION)


def changed_weaknesses(character: Character) -> dict[int, float]:
    """By question, for those whose stored value is out of date."""
    bot, _ = live_bot(character)
    found, stored, unanswered = weakness_of_answered(character, bot), {}, []
    questions = visible_questions(character).order_by("-priority", "pk")
    for pk, text, is_follow_up, weakness in questions.values_list(
        "pk", "text", "is_follow_up", "bot_weakness"
    ):
        stored[pk] = weakness
        if pk not in found:
            found[pk] = NEAR_COPY if weakness == NEAR_COPY else NO_ANSWER
            if not is_follow_up:
                unanswered.append((pk, text))
    rest = unanswered[NEXT_DEALT:]
    for pk, text in unanswered[:NEXT_DEALT] + random.sample(rest, min(DRAWN, len(rest))):
        found[pk] = NEAR_COPY if has_near_copy(character, bot, text) else NO_ANSWER
    return {pk: found[pk] for pk in stored if found[pk] != stored[pk]}
