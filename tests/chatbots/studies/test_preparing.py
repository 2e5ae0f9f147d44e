"""Training a study's methods, with the real engine."""

import pytest

from chatbots.engine.emotion.adapting import train_generator
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.models import ExtendedPair, ItemKind, Version
from chatbots.studies.echoes import Echoes
from chatbots.studies.holding_out import HeldOutQuestions
from chatbots.studies.preparing import prepare_study, studied_trial
from chatbots.studies.queries import shown
from roleplay.actions.deleting import delete_post
from roleplay.actions.releases import create_release
from roleplay.jobs import claims
from roleplay.jobs.requests import waiting_job
from roleplay.models import JobState
from roleplay.text.keys import text_hash
from roleplay.text.split import split_of


def outside_test_split(variants):
    return next(variant for variant in variants if split_of(variant) != "test")


def test_a_test_question_never_reaches_a_studied_bot(
    moth, alice, teach, test_answers, learned_answers, set_up, tmp_path
):
    """Everything marked "zorblat" belongs to the test split, or leads to it."""
    tested, learned = list(test_answers), list(learned_answers.values())
    for question in tested:
        teach(outside_test_split(f"{question} {'♪' * n}" for n in range(1, 9)), "Zorblat again")
        typos = (question.replace("you", typo) for typo in ("yiu", "yuu", "yoi", "yot"))
        teach(outside_test_split(typos), "Zorblat mistyped")
    asking_why = [text for text in ("Why?", "How so?", "Really?") if split_of(text) != "test"]
    follow_up = teach(asking_why[0], "Because of zorblat", test_answers[tested[0]])
    teach(asking_why[1], "Zorblat, as I said", follow_up)
    teach(asking_why[0], "A follow-up that may be learned", learned[0])
    extended = {
        "Any zorblat today?": test_answers[tested[0]],
        f"{tested[1].upper()}~": learned[1],
        "A harmless outside post": learned[2],
    }
    for post, answer in extended.items():
        ExtendedPair.objects.create(revision=answer.revision, post=post, key=text_hash(post))
    deleted = teach(learned[3].question.text, "Zorblat, deleted after the release")
    create_release(moth)
    delete_post(deleted, alice)
    teach(learned[3].question.text, "Zorblat, written after the release")

    study = set_up(methods=["search", "paper-extended", "best"], questions=len(tested))
    trial = studied_trial(study, tmp_path / "bundles")

    parts = trial.bot.parts
    assert {pair.answer for pair in parts.pairs} == {
        *(answer.revision.text for answer in learned),
        "A follow-up that may be learned",
    }
    files = [*(tmp_path / "bundles").rglob("*"), *parts.assets["extended"].rglob("*")]
    stored = b"".join(file.read_bytes() for file in files if file.is_file()).lower()
    assert b"i dream of" in stored and b"harmless" in stored and b"zorblat" not in stored
    for question in tested:
        assert question.lower().encode() not in stored
        for method in trial.methods:
            ranked = trial.reply(method, Request(question)).ranked
            assert ranked and not any(each.source.extended for each in ranked)
    assert trial.reply("paper-extended", Request("harmless outside post")).source.extended


@pytest.mark.parametrize(
    ("question", "is_held_out"),
    [
        ("ネコが好き～？ww", True),
        ("ねこがーー好き♪😺", True),
        ("犬が好き？", False),
        ("Goooood morning!! ☀", True),
        ("What is your favorite colour in 1999?", True),
        ("What is your favourite colour in 1998?", False),
        ("What is your favourite animal in 1999?", False),
        ("😺", False),
    ],
)
def test_near_duplicates_are_held_out_too(question, is_held_out):
    sampled = ["What is your favourite colour in 1999?"]
    held_out = HeldOutQuestions(["ねこが好き？", "Good morning", "🐶", *sampled], sampled)
    assert (question in held_out) == is_held_out


def test_one_job_prepares_every_study_and_publishes_nothing(
    moth, teach, learned_answers, set_up, settings, web, owner
):
    study = set_up("2019", ["rules", "search", "paper"], questions=3, label_emotions=True)
    broken = set_up(methods=["search"])
    broken.release = moth.releases.create(number=2)
    broken.save()
    assert "Waiting for its turn" in web(owner).get(study.get_absolute_url()).text

    prepare_study(claims.claim(waiting_job(moth, "study").pk))

    study.refresh_from_db()
    assert study.is_open and study.trained_pairs == len(learned_answers)
    assert moth.jobs.get(kind="study").state == JobState.DONE
    assert not Version.objects.exists()
    assert not [file for file in settings.BUNDLES_DIR.rglob("*") if file.is_file()]
    _, search, paper = study.systems.all()
    # `paper` orders what `search` finds, so their pool is one.
    found = [set(system.outputs.values_list("item", flat=True)) for system in (search, paper)]
    assert found[0] == found[1] and len(found[0]) > 10 and 0 < search.diversity < 1
    assert not search.outputs.exclude(item__text="").exists()
    assert all(shown(study).texts[item].startswith("I dream of") for item in found[0])
    assert all(item.predicted_emotion for item in study.items.exclude(kind=ItemKind.REPLY))

    assert "no pairs to train on" in web(owner).get(broken.get_absolute_url()).text
    web(owner).post(broken.get_absolute_url() + "prepare/")
    assert "Waiting for its turn" in web(owner).get(broken.get_absolute_url()).text


def test_a_generator_writes_and_reranks_without_the_test_split(
    moth, alice, learned_answers, set_up, small, monkeypatch
):
    learned_from = []

    def watched(pairs, *arguments, **more):
        learned_from.extend(pair.question for pair in pairs)
        train_generator(pairs, *arguments, **more)

    monkeypatch.setattr("chatbots.actions.evaluation.train_generator", watched)
    study = set_up("2019", ["enrg-joint"], questions=2, rerank=True)
    prepare_study(claims.claim(waiting_job(moth, "study").pk))

    assert learned_from == list(learned_answers)
    search, written, reranked = (
        list(system.outputs.order_by("pk").values_list("item", flat=True))
        for system in study.systems.all()
    )
    assert sorted(reranked) == sorted(search) and reranked != search
    # So small a network can only recite, or nearly.
    recited = study.items.filter(pk__in=written, revision__isnull=False).first()
    assert recited.pk in shown(study).texts
    delete_post(recited.revision.answer, alice)
    assert recited.pk not in shown(study).texts


def test_a_study_whose_job_died_says_so(moth, set_up, web, owner):
    study = set_up()
    claims.finish(claims.claim(waiting_job(moth, "study").pk), "Is memory short?")
    page = web(owner).get(study.get_absolute_url()).text
    assert "Is memory short?" in page and "Try again" in page


def test_generated_text_is_traced_to_the_answer_that_it_recites():
    echoes = Echoes([Pair("", "My address is 12 Elm Road. Come by!", 7), Pair("", "Hello", 8)])
    assert echoes.source_of("Hello") == 8
    assert echoes.source_of("Well. My adress is 12 Elm Road") == 7
    assert echoes.source_of("Something of its own") is None
