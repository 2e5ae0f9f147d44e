"""Question in, reply out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rapidfuzz.fuzz import ratio

from chatbots.engine.assets import Assets
from chatbots.engine.bundle import Manifest, read_manifest
from chatbots.engine.confidence import is_confident
from chatbots.engine.consistency import settle
from chatbots.engine.errors import EngineError
from chatbots.engine.messages import MOST_RANKED, Ranked, Reply, Request
from chatbots.engine.method_names import DEFAULT_METHOD
from chatbots.engine.methods import retrieval_methods
from chatbots.engine.parts import Parts
from chatbots.engine.ranking import Method, rank
from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.changes import Check, Fresh
from chatbots.engine.retrieval.query import Query
from chatbots.engine.weights import starter_weights

# How far below the best score another question's answer may be said, for the sake of its emotion.
FITTING_MARGIN = 1.0


class Bot:
    """Holds no state between replies, so threads can share one."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.methods = retrieval_methods(parts.manifest.weights)
        self.nothing_fresh = Fresh(parts)

    @classmethod
    def load(cls, folder: Path, assets: Assets, threads: int = 1) -> "Bot":
        return cls(Parts(folder, read_manifest(folder), assets, threads))

    @classmethod
    def untrained(cls, language: str) -> "Bot":
        """Replies from fresh pairs alone."""
        return cls(Parts(None, Manifest(language, starter_weights("letters")), Assets(Path()), 1))

    def query(self, request: Request, fresh: Fresh | None = None, check: Check = list) -> Query:
        return Query(request, self.parts, fresh or self.nothing_fresh, check)

    def reply(
        self,
        request: Request,
        method: str = DEFAULT_METHOD,
        fresh: Fresh | None = None,
        check: Check = list,
    ) -> Reply:
        if method == "rules":
            return self.reply_by_rules(request)
        return retrieve(self.query(request, fresh, check), self.methods[method])

    def reply_by_rules(self, request: Request) -> Reply:
        if not self.parts.rules:
            raise EngineError(
                "The rules method needs a trained bot, to learn its sentence endings."
            )
        said = self.parts.rules.reply(request.question, request.previous)
        if request.candidates:
            text = said.text if said else ""
            ranked = [Ranked(c, ratio(text, c) / 100) for c in dict.fromkeys(request.candidates)]
            first, *rest = sorted(ranked, key=lambda each: -each.score)
        elif said:
            first, rest = Ranked(said.text, float(said.matched)), []
        else:
            return Reply()
        first = replace(first, emotion=self.parts.emotion_of(first.answer, None))
        return Reply([first, *rest], bool(said and said.matched and not request.candidates))


def retrieve(query: Query, method: Method) -> Reply:
    ranked = rank(query, method)
    if not ranked:
        return Reply()
    rivals = settle(query, ranked) if method.is_consistent else ranked[:1]
    others = [candidate for candidate in ranked if candidate not in rivals]
    request, choices = query.request, {}
    if method.is_consistent and (request.emotion or request.each_emotion):
        choices = best_of_each_emotion(query, method, rivals, others)
    chosen = choices.get(request.emotion or "", rivals[0])
    first, *rest = describe(ranked, chosen, method, len(request.candidates or ()) or MOST_RANKED)
    return Reply(
        [replace(first, emotion=query.parts.emotion_of(first.answer, first.source)), *rest],
        is_confident(query, ranked[0], others, query.parts.manifest.weights),
        [
            replace(describe(ranked, choice, method, 1)[0], emotion=emotion)
            for emotion, choice in choices.items()
            if request.each_emotion
        ],
    )


def best_of_each_emotion(
    query: Query, method: Method, rivals: Sequence[Candidate], others: Sequence[Candidate]
) -> dict[str, Candidate]:
    """Among the answers that fit: the question's own, those nearly as good, and any given."""
    floor = max(map(method.score, rivals)) - FITTING_MARGIN
    fitting = [each for each in others if query.request.candidates or method.score(each) >= floor]
    choices: dict[str, Candidate] = {}
    for candidate in (*rivals, *fitting):
        if emotion := query.parts.emotion_of(candidate.answer, candidate.source):
            choices.setdefault(emotion, candidate)
    return choices


def describe(
    ranked: Sequence[Candidate], chosen: Candidate, method: Method, most: int
) -> list[Ranked]:
    """`chosen` first, and each answer once. What lifted it above the top score is a part too."""
    described: dict[str, Ranked] = {}
    lift = method.score(ranked[0]) - method.score(chosen)
    for candidate in (chosen, *ranked):
        if candidate.answer not in described and len(described) < most:
            parts = method.parts(candidate) | (
                {"preferred": lift} if candidate is chosen and lift else {}
            )
            score = round(sum(parts.values()), 4)
            described[candidate.answer] = Ranked(candidate.answer, score, candidate.source, parts)
    return list(described.values())
