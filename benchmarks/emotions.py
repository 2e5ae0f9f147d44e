"""The labeller and the estimator: python -m benchmarks.emotions DATA FOLDER [MEASURE ...]"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from benchmarks.scratch_site import Site, as_lines, read_lines, run_measures
from chatbots.engine import gathering
from chatbots.engine.assets import Assets
from chatbots.engine.emotion.labeller import Labeller, Labelling
from chatbots.engine.emotion.labeller_training import Example, build_labeller, pretrain_labeller
from chatbots.engine.neural.encoder import SentenceEncoder
from chatbots.engine.settings import Settings
from chatbots.engine.starter.labellers import GRAM_SHARES
from chatbots.engine.starter.written import written_examples

# Emotion -> line numbers of chat-ja/dev, whose answers a model labelled.
CHAT_LABELS = Path(__file__).with_name("chat_emotions.json")


def report(name: str, truth: list[str], found: list[str]) -> None:
    present = sorted(set(truth))
    scores = f1_score(truth, found, labels=present, average=None)
    each = " ".join(f"{e} {score:.2f}" for e, score in zip(present, scores, strict=True))
    print(f"{name}, {len(truth)} texts: macro-F1 {scores.mean():.3f} ({each})", flush=True)


def labeller(site: Site, data: Path) -> None:
    chat = read_lines(data / "chat-ja/dev.jsonl")
    sets = {
        (language, "dev"): read_lines(data / f"emotion/{language}-dev.jsonl")
        for language in ("ja", "en", "zh")
    }
    sets["ja", "ordinary chat"] = [
        {"text": chat[number - 1]["answer"], "emotion": emotion}
        for emotion, numbers in json.loads(CHAT_LABELS.read_bytes()).items()
        for number in numbers
    ]
    for (language, name), rows in sets.items():
        texts = as_lines({"text": row["text"]} for row in rows)
        written = site.run("label_emotions", "--language", language, given=texts)
        found = [json.loads(line)["emotion"] for line in written.split("\n")[:-1]]
        report(f"{language} {name}", [row["emotion"] for row in rows], found)


def chinese_folds(site: Site, data: Path) -> None:
    """The shipped recipe, five times, each without a fifth of the training file."""
    assets = Assets(site.folder / "assets")
    encoder = SentenceEncoder(assets.folder / gathering.keep_encoder(Settings("zh"), assets))
    rows = [Example(**row) for row in read_lines(data / "emotion/zh-train.jsonl")]
    truth, found = [row.emotion for row in rows], {}
    for kept, held in StratifiedKFold(5, shuffle=True, random_state=0).split(rows, truth):
        with TemporaryDirectory() as scratch:
            folder, examples = Path(scratch), [rows[at] for at in kept] + written_examples("zh")
            pretrain_labeller(examples, encoder, folder, 0, lambda done: None, GRAM_SHARES["zh"])
            build_labeller(folder, encoder, folder)
            found |= Labelling(Labeller(folder, encoder), {}).of(rows[at].text for at in held)
    report("zh five folds", truth, [found[row.text] for row in rows])


def estimator(site: Site, data: Path) -> None:
    site.add_character("sitcom", data / "sitcom-en/train.jsonl", "en", parts=["generator"])
    test, methods = data / "sitcom-en/dev.jsonl", ("enrg-transition", "enrg-joint")
    print(site.run("evaluate", "--character=sitcom", "--test", test, "--method", *methods))


if __name__ == "__main__":
    run_measures([labeller, chinese_folds, estimator])
