"""Measures the question types and center words, after rebuilding their weights if asked.

python -m benchmarks.question_signals DATA [--rebuild] [--entity-cache FILE]
"""

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from chatbots.engine.signals.center_words import phrases
from chatbots.engine.signals.entities import answer_entities
from chatbots.engine.signals.question_corpus import (
    SOURCES,
    Example,
    niilc_examples,
    read_rows,
    training_examples,
    word_spans,
)
from chatbots.engine.signals.question_training import train_questions
from chatbots.engine.signals.questions import QuestionAnalyser
from chatbots.engine.signals.weak_labels import weak_centers, weak_type
from roleplay.text.words import words


def cached_entities(cache: Path, texts: Sequence[str]) -> list[frozenset[str]]:
    known = json.loads(cache.read_bytes()) if cache.exists() else {}
    if new := [text for text in texts if text not in known]:
        known.update(zip(new, map(sorted, answer_entities(new)), strict=True))
        cache.write_text(json.dumps(known))
    return [frozenset(known[text]) for text in texts]


def labelled_chat(data: Path) -> list[Example]:
    rows = read_rows(data / "chat-ja" / "dev.jsonl")
    found = []
    for label in read_rows(SOURCES / "questions-ja-dev-labels.jsonl"):
        split = words(rows[label["line"] - 1]["question"], "ja")
        found.append(Example(split, 1, label["type"], centers=word_spans(split, label["centers"])))
    return found


def accuracy(predicted: Sequence[str | None], right: Sequence[str | None]) -> str:
    return f"{statistics.mean(a == b for a, b in zip(predicted, right, strict=True)):.1%}"


def f_measure(predicted: Sequence[tuple[str, ...]], right: Sequence[tuple[str, ...]]) -> str:
    hits = sum(len(set(a) & set(b)) for a, b in zip(predicted, right, strict=True))
    given, wanted = sum(map(len, predicted)), sum(map(len, right))
    return f"F {2 * hits / (given + wanted):.1%} (P {hits / given:.1%}, R {hits / wanted:.1%})"


def report_layers(analyser: QuestionAnalyser, data: Path) -> None:
    path = data / "question-types" / "niilc-test.jsonl"
    test, train = niilc_examples(path), niilc_examples(path.with_name("niilc-dev.jsonl"))
    print(f"niilc-test, {len(test)} of {len(read_rows(path))} questions with a known type")
    found = [{name[0]: name for name in analyser.analyse(e.words).entity_types} for e in test]
    for n in range(3):
        right = [e.layers[n] for e in test if e.layers]
        majority = statistics.mode(e.layers[n] for e in train if e.layers)
        predicted = [types.get(str(n + 1), "") for types in found]
        baseline = accuracy([majority] * len(right), right)
        print(f"  layer {n + 1}: {accuracy(predicted, right)}; majority {baseline}")


def report_chat(analyser: QuestionAnalyser, data: Path) -> None:
    test = labelled_chat(data)
    print(f"chat-ja/dev, {len(test)} model-labelled questions")
    found = [analyser.analyse(e.words) for e in test]
    types = [e.general_type for e in test]
    print(
        f"  general type: {accuracy([a.general_type for a in found], types)};",
        f"weak-label rules {accuracy([weak_type(e.words) for e in test], types)};",
        f"majority {max(Counter(types).values()) / len(test):.1%}",
    )
    others = [(a.general_type, t) for a, t in zip(found, types, strict=True) if t != "yes_no"]
    print(f"  the {len(others)} that are not yes_no: {accuracy(*zip(*others, strict=True))}")
    centers = [phrases(e.words, e.centers or []) for e in test]
    by_rule = [phrases(e.words, weak_centers(e.words)) for e in test]
    print(
        f"  center words: {f_measure([a.center_words for a in found], centers)};",
        f"weak-label rules {f_measure(by_rule, centers)}",
    )


def report_speed(analyser: QuestionAnalyser, data: Path) -> None:
    questions = [words(row["question"], "ja") for row in read_rows(data / "chat-ja" / "dev.jsonl")]
    start = time.process_time()
    asking = sum(bool(analyser.analyse(question).entity_types) for question in questions)
    each = (time.process_time() - start) / len(questions)
    print(f"chat-ja/dev, all {len(questions)} questions")
    print(f"  {each * 1000:.3f} ms of CPU each; {asking / len(questions):.1%} ask for an entity")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with chat-ja and question-types")
    parser.add_argument("--rebuild", action="store_true", help="train the weights first")
    parser.add_argument("--weights", type=Path, default=SOURCES.with_name("ja-questions"))
    parser.add_argument("--entity-cache", type=Path, help="a JSON file to keep GiNZA's output in")
    options = parser.parse_args()
    if options.rebuild:
        cache = options.entity_cache
        recognise = partial(cached_entities, cache) if cache else answer_entities
        train_questions(options.weights, training_examples(options.data, recognise))
    analyser = QuestionAnalyser(options.weights)
    for report in (report_layers, report_chat, report_speed):
        report(analyser, options.data)


if __name__ == "__main__":
    main()
