import random
import shutil
from dataclasses import replace

import numpy as np
import pytest

from chatbots.engine.assets import Assets
from chatbots.engine.bot import Bot
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation.check import check_ranker
from chatbots.engine.evaluation.lists import Listing
from chatbots.engine.evaluation.weighing import learn_weights
from chatbots.engine.held_out import hold_out
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.weights import starter_weights

SMALL = [("What is your name?", "Mike"), ("Where do you live?", "In Kyoto")]


def echoing_pairs(size):
    rng = random.Random(0)
    names = ["".join(rng.choices("bcdfgklmnprstvz", k=6)) for _ in range(size)]
    return [Pair(f"Who is {name}?", f"{name} is a friend", at) for at, name in enumerate(names, 1)]


@pytest.fixture(scope="module")
def large(make_bot):
    return make_bot(echoing_pairs(1000), "en", encoder="")


def weights_of(bot):
    return (bot.parts.folder / "seq2seq.safetensors").read_bytes()


def test_no_pairs_train_into_a_bot_with_only_its_rules(make_bot):
    bot = make_bot([], name="ミケ")
    assert bot.reply(Request("名前は？")).answer is None
    assert "ミケ" in bot.reply(Request("名前は？"), "rules").answer


def test_the_seed_decides_the_weights(make_bot):
    one, again, other = (make_bot(SMALL, "en", encoder="", seed=seed) for seed in (1, 1, 2))
    assert weights_of(one) == weights_of(again) != weights_of(other)


def test_training_goes_on_without_an_encoder_that_cannot_be_had(make_bot, tmp_path):
    bot = make_bot(SMALL, "en", encoder=str(tmp_path))
    assert "lacks config.json" in bot.parts.manifest.encoder_problem
    assert bot.reply(Request("Your name?")).answer == "Mike"


def test_a_bundle_holds_no_pickle_and_no_path_of_this_machine(cat, assets):
    kinds = {path.suffix for path in cat.parts.folder.iterdir() if path.is_file()}
    assert kinds == {".json", ".npy", ".onnx", ".safetensors"}
    assert str(assets.folder) not in (cat.parts.folder / "manifest.json").read_text()
    assert cat.parts.manifest.assets.keys() == {
        "dictionary",
        "encoder",
        "labeller",
        "questions",
        "word_vectors",
    }


def test_a_truncated_bundle_and_a_lost_asset_are_refused_by_name(cat, assets, tmp_path):
    with pytest.raises(EngineError, match="files that are gone"):
        Bot.load(cat.parts.folder, Assets(tmp_path))
    copy = shutil.copytree(cat.parts.folder, tmp_path / "copy")
    (copy / "seq2seq.onnx").write_bytes(b"half")
    with pytest.raises(EngineError, match=r"damaged: seq2seq\.onnx"):
        Bot.load(copy, assets)


def test_held_out_questions_are_apart_and_a_small_character_spares_none():
    pairs = echoing_pairs(1000)
    parts = hold_out([*pairs, *(pair._replace(question=pair.question.upper()) for pair in pairs)])
    sets = [
        {p.question.lower() for p in each}
        for each in (parts.training, parts.weighing, parts.checking)
    ]
    assert sum(map(len, sets)) == 1000 and all(sets)
    assert hold_out(pairs[:300]).training == pairs[:300]


def test_learned_weights_find_the_signal_that_tells():
    rng = np.random.default_rng(0)
    right = np.arange(5) == 0
    listings = [
        Listing(rng.normal(size=(5, 3)) + np.outer(right, [2, 0, -2]), right) for _ in range(300)
    ]
    telling, noise, misleading = learn_weights(listings, np.ones(3))
    assert telling > 1.5 and noise < 0.3 and misleading == 0


def test_a_large_character_learns_its_own_weights_and_still_says_held_out_pairs(large):
    assert large.parts.manifest.weights.signals != starter_weights("letters").signals
    pair = hold_out(large.parts.pairs).checking[0]
    assert large.reply(Request(pair.question)).answer == pair.answer


def test_retraining_continues_and_likes_still_move_probability(large, make_bot):
    question, rivals = "Tea or coffee?", ["Tea, please", "Coffee, please"]
    bot, leads = large, []
    for likes in ((30, 0), (0, 30)):
        new = [Pair(question, text, 2000 + at, likes[at]) for at, text in enumerate(rivals)]
        bot = make_bot([*large.parts.pairs, *new], "en", previous=bot, encoder="")
        assert bot.parts.manifest.pairs_at_full_training == 1000
        tea, coffee = bot.parts.translator.forward(question, rivals)
        leads.append(tea - coffee)
    assert leads[0] > 0 and leads[1] < leads[0] - 3


def test_removing_a_pair_starts_the_model_over(large, make_bot):
    rest = large.parts.pairs[1:]
    assert (
        make_bot(rest, "en", previous=large, encoder="").parts.manifest.pairs_at_full_training
        == 999
    )


def test_the_check_refuses_only_a_clearly_worse_version(large, assets):
    worse = Bot.load(large.parts.folder, assets)
    upside_down = replace(large.parts.manifest.weights, signals={"echo_words": -1.0})
    worse.parts.manifest = replace(worse.parts.manifest, weights=upside_down)
    verdict = check_ranker(worse, large)
    assert verdict.is_worse and verdict.new < 0.1 < 0.9 < verdict.live
    assert not check_ranker(large, worse).is_worse
    assert not check_ranker(large, large).is_worse


def test_the_check_leaves_out_what_the_live_version_trained_on(large, make_bot):
    checking = hold_out(large.parts.pairs).checking
    live = make_bot(checking[10:], "en", encoder="")
    verdict = check_ranker(large, live)
    assert (verdict.questions, verdict.new, verdict.is_worse) == (10, None, False)
