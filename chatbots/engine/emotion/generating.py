"""Question in, generated or re-ranked reply out (sections 4.3 and 5.3)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from chatbots.engine.emotion import relevance
from chatbots.engine.emotion.beam import Floats, Hypothesis
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.presets import NO_EMOTION
from chatbots.engine.emotion.screening import is_well_formed, stammers
from chatbots.engine.emotion.served import Decoding
from chatbots.engine.errors import EngineError
from chatbots.engine.messages import MOST_RANKED, Ranked, Reply
from chatbots.engine.method_names import NETWORK_OF
from chatbots.engine.pairs import Pair
from chatbots.engine.ranking import measure
from chatbots.engine.retrieval.candidates import Candidate, given, searched
from chatbots.engine.retrieval.query import Query
from chatbots.engine.rules.voice import in_voice
from chatbots.engine.signals.table import FIT_SIGNALS
from roleplay.text.emotions import EMOTIONS
from roleplay.text.keys import text_key

# How many beams the ranker chooses among: in all, and at least for each likely emotion.
JUDGED, JUDGED_FOR_EACH = 16, 4
# Eq. 7 counts this many times beside the ranker's signals.
OWN_WEIGHT = 6.0
# The weight of the labeller's log probability that a reply shows the emotion that it should:
# one that the estimator chose, and one that was asked for.
SHOWING_WEIGHT, ASKED_SHOWING_WEIGHT = 1.0, 2.0
STAMMER_PENALTY = 0.4
# Japanese can nearly always drop its pronoun, so the likeliest replies would never hold one. It
# gets a beam of its own, and a bonus under which about one reply in seven comes from it.
PRONOUN_BEAM, PRONOUN_BONUS = 3, 0.55
LIKELY_SHARE, FEWEST_LIKELY = 0.1, 3
# A reply whose tokens are on average less probable than this is usually astray.
LEAST_SURE = 0.3


def overall_score(
    emotion_weight: float, log_relevance: float, hypothesis: Hypothesis
) -> dict[str, float]:
    """The two terms of Eq. 7."""
    return {
        "emotion": emotion_weight * log_relevance,
        "likelihood": (1 - emotion_weight) * hypothesis.mean_log_likelihood,
    }


def scored(ranked: Ranked, parts: dict[str, float]) -> Ranked:
    return replace(ranked, score=round(sum(parts.values()), 4), parts=parts)


def best_first(replies: Sequence[Ranked]) -> list[Ranked]:
    """Of those that differ only in punctuation, the best."""
    best: dict[str, Ranked] = {}
    for reply in sorted(replies, key=lambda each: -each.score):
        best.setdefault(text_key(reply.answer), reply)
    return list(best.values())


class Turn:
    """One request to one method. `query` is the same request, put to the character's ranker."""

    def __init__(self, generator: Generator, method: str, query: Query) -> None:
        name = NETWORK_OF[method]
        if name not in generator.networks:
            raise EngineError(f"{method} has not been trained. Run train with --method {method}.")
        self.generator, self.method, self.query = generator, method, query
        self.request, self.preset = query.request, generator.preset
        self.decoding = Decoding(generator.networks[name], query.text)
        self.relevance = self.emotion_relevance()
        rules = None if self.preset.as_published else query.parts.rules
        self.pronoun = rules.voice.get("pronoun") if rules else None

    def emotion_relevance(self) -> Floats:
        """log P(emotion | question), which is all that tells three of the methods apart."""
        manifest = self.generator.manifest
        if self.method in ("nrm", "enrg-uniform"):
            return np.full(len(EMOTIONS), -math.log(len(EMOTIONS)), np.float32)
        if self.method == "enrg-transition":
            asked = EMOTIONS.index(self.generator.labeller.label(self.query.text))
            return relevance.transition(manifest.transitions, asked)
        trust = manifest.networks[self.method]
        return relevance.tempered(self.decoding.estimate, manifest.transitions, trust)

    def likely_emotions(self) -> list[str]:
        order = np.argsort(-self.relevance, stable=True)
        likely = max(FEWEST_LIKELY, int((self.relevance >= math.log(LIKELY_SHARE)).sum()))
        return [EMOTIONS[at] for at in order[:likely]]

    def described(self, text: str, hypothesis: Hypothesis, source: Pair | None = None) -> Ranked:
        if (at := hypothesis.emotion) == NO_EMOTION:
            parts = {"likelihood": hypothesis.mean_log_likelihood}
            return scored(Ranked(text, 0, source), parts)
        parts = overall_score(self.preset.emotion_weight, float(self.relevance[at]), hypothesis)
        return scored(Ranked(text, 0, source, emotion=EMOTIONS[at]), parts)

    def reply(self, may_say: Callable[[str], bool] = lambda text: True) -> Reply:
        if self.request.candidates:
            # A text that a fan wrote has the emotion that they gave it.
            texts = list(dict.fromkeys(self.request.candidates))
            return self.rerank(given(self.query, texts))
        return self.rerank(searched(self.query)) if self.request.rerank else self.write(may_say)

    def rerank(self, candidates: Sequence[Candidate]) -> Reply:
        """Section 5.3. Each candidate is scored with the emotion that it has."""
        if not candidates:
            return Reply()
        label, texts = self.generator.labeller.label, [each.answer for each in candidates]
        emotions = [(c.source and c.source.emotion) or label(c.answer) for c in candidates]
        fed = [NO_EMOTION if self.method == "nrm" else EMOTIONS.index(e) for e in emotions]
        ranked: dict[str, Ranked] = {}
        hypotheses = self.decoding.score(texts, fed)
        for each, emotion, hypothesis in zip(candidates, emotions, hypotheses, strict=True):
            described = self.described(each.answer, hypothesis, each.source)
            ranked.setdefault(each.answer, replace(described, emotion=emotion))
        wanted = self.request.emotion
        order = sorted(ranked.values(), key=lambda each: (each.emotion != wanted, -each.score))
        sureness = hypotheses[texts.index(order[0].answer)].mean_log_likelihood
        return Reply(order, sureness >= math.log(LEAST_SURE), self.for_each_emotion(order))

    def spell(self, hypothesis: Hypothesis) -> str:
        """The starter's own pronoun outlives adapting, since a character says its own so seldom."""
        text = self.generator.vocabulary.text(hypothesis.tokens).strip()
        reader = self.query.parts.reader
        if self.pronoun:
            return in_voice(text, {"pronoun": self.pronoun}, reader.language, reader.words)
        return text

    def beams(
        self, decoding: Decoding, may_say: Callable[[str], bool]
    ) -> list[tuple[str, Hypothesis]]:
        wanted = self.request.emotion
        emotions = [EMOTIONS.index(wanted)] if wanted else list(range(len(EMOTIONS)))
        if self.method == "nrm":
            emotions = [NO_EMOTION]
        width = max(self.preset.beam, JUDGED if len(emotions) == 1 else 0)
        spelt = [(self.spell(each), each) for each in decoding.search(emotions, width)]
        if self.pronoun:
            likeliest = emotions if len(emotions) == 1 else [int(self.relevance.argmax())]
            # Left to itself the network goes on with any particle, and few of them make sense.
            topics = (f"{self.pronoun}は", f"{self.pronoun}も")
            for each in decoding.search(likeliest, PRONOUN_BEAM, opening=self.pronoun):
                if (text := self.spell(each)).startswith(topics):
                    spelt.append((text, each))
        return [(text, each) for text, each in spelt if is_well_formed(text) and may_say(text)]

    def write(self, may_say: Callable[[str], bool]) -> Reply:
        found = self.beams(self.decoding, may_say)
        # A question of emoji or blocked words is copied into every beam, so it is then left unread.
        said = found or self.beams(Decoding(self.decoding.network, ""), may_say)
        replies = best_first([self.described(text, each) for text, each in said])
        if not self.preset.as_published:
            replies = best_first(self.judged(self.shortlist(replies)))
        if not replies:
            return Reply()
        label = self.generator.labeller.label
        replies = [replace(each, emotion=each.emotion or label(each.answer)) for each in replies]
        is_sure = any(
            text == replies[0].answer and each.mean_log_likelihood >= math.log(LEAST_SURE)
            for text, each in found
        )
        return Reply(replies[:MOST_RANKED], is_sure, self.for_each_emotion(replies))

    def style(self, text: str) -> dict[str, float]:
        return {
            "stammer": -STAMMER_PENALTY * stammers(text, self.query.parts.reader.terms),
            "pronoun": PRONOUN_BONUS * bool(self.pronoun and self.pronoun in text),
        }

    def shortlist(self, replies: Sequence[Ranked]) -> list[Ranked]:
        replies = best_first([scored(r, {**r.parts, **self.style(r.answer)}) for r in replies])
        chosen = replies[:JUDGED]
        for emotion in self.likely_emotions() if self.request.each_emotion else ():
            chosen += [each for each in replies if each.emotion == emotion][:JUDGED_FOR_EACH]
        return chosen

    def judged(self, replies: Sequence[Ranked]) -> list[Ranked]:
        """The likeliest beam is often bland or astray, which the ranker and labeller can tell."""
        weights = self.query.parts.manifest.weights.signals
        candidates = [Candidate(each.answer, []) for each in replies]
        measure(self.query, candidates, [name for name in FIT_SIGNALS if name in weights])
        judged, showing = [], ASKED_SHOWING_WEIGHT if self.request.emotion else SHOWING_WEIGHT
        for reply, candidate in zip(replies, candidates, strict=True):
            parts = {name: OWN_WEIGHT * part for name, part in reply.parts.items()}
            parts |= {name: weights[name] * value for name, value in candidate.signals.items()}
            if emotion := reply.emotion or self.request.emotion:
                shown = self.generator.labeller.probabilities_of(reply.answer)
                parts["showing"] = showing * math.log(shown[EMOTIONS.index(emotion)])
            judged.append(scored(reply, parts))
        return judged

    def for_each_emotion(self, replies: Sequence[Ranked]) -> list[Ranked]:
        best = {each.emotion: each for each in reversed(replies)}
        likely = self.likely_emotions() if self.request.each_emotion else ()
        return [best[emotion] for emotion in likely if emotion in best]
