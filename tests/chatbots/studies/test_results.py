"""The tables that a researcher downloads, against other tools' reading of the raw files."""

import io
import random
import zipfile

import pandas as pd
import pytest
import scikit_posthocs
from pyNTCIREVAL import Labeler, metrics
from scipy import stats
from statsmodels.stats import inter_rater

from chatbots.models import ItemKind
from chatbots.studies.running import add_outside_system
from roleplay.text.emotions import EMOTIONS


@pytest.fixture
def frame(fetch):
    return lambda study, path: pd.read_csv(io.BytesIO(fetch(study, path)), keep_default_na=False)


def kappa_of(raw):
    by_item = raw.drop_duplicates(["rater", "item"]).groupby("item")["value"].agg(list)
    return inter_rater.fleiss_kappa(inter_rater.aggregate_raters(by_item.tolist())[0])


def test_the_2018_table(ready, new_rater, rate_all, frame, fetch, web, owner):
    said = {"rules": "Poor", "search": "Fair", "paper": "Fair"}
    study = ready(lambda name, n: [said[name]] * ((name, n) != ("rules", 1)), methods=list(said))
    rng, least = random.Random(0), {"Poor": 1, "Fair": 2, "Zorb": 3}
    for knowledge in ("well", "well", "somewhat", "hardly"):
        rate_all(new_rater(study, knowledge), lambda text, _: least[text[:4]] + rng.randrange(3))
    rate_all(new_rater(study), lambda text, criterion: 1, sheets=2)
    web(owner).post(study.get_absolute_url() + "raters/5/exclude/", {"on": ""})

    table, raw = frame(study, "tables/ratings.csv"), frame(study, "raw-ratings.csv")
    assert list(table["System"]) == ["(a) rules", "(b) search", "(c) paper", "(d) GOLD"]
    assert set(raw[raw.excluded].rater) == {"R005"}
    raw = raw[~raw.excluded]
    levels = {"All": raw, "High": raw[raw.knowledge == "well"], "Low": raw[raw.knowledge != "well"]}
    for level, rows in levels.items():
        for name, criterion in {"Natural": "naturalness", "Character": "characterness"}.items():
            own = rows[rows.criterion == criterion]
            groups = [own[own.system == system].value.tolist() for system in [*said, "GOLD"]]
            p, column = scikit_posthocs.posthoc_dscf(groups).to_numpy(), f"{level} {name}"
            for at, group in enumerate(groups):
                row, test = table.iloc[at], stats.ttest_1samp(group, 0)
                figures = [row[column + part] for part in ("", " low", " high", " n")]
                mean = sum(group) / len(group)
                assert figures == pytest.approx([mean, *test.confidence_interval(), len(group)])
                below = [k for k, other in enumerate(groups) if sum(other) / len(other) < mean]
                letters = ("abcd"[k] * (int(p[at, k] < 0.05) + int(p[at, k] < 0.01)) for k in below)
                assert row[f"{column} marks"] == "".join(letters)

    page, latex = fetch(study, "results/").decode(), fetch(study, "tables/ratings.tex").decode()
    # Each rater's order is random, so only GOLD's lead over the poorest is certain.
    marks = table.iloc[3]["All Natural marks"]
    assert marks.startswith("aa")
    assert f"<sup>{marks}</sup>" in page and "2 High" in page and "and 2 Low" in page
    assert "rules answered only 5 of 6" in page
    *_, search, paper, gold = (line for line in latex.splitlines() if line.startswith("("))
    assert r"\textbf" in search and r"\textbf" in paper and r"\textbf" not in gold
    assert f"$^{{{marks}}}$" in gold and r"\multicolumn{2}{c}{High}" in latex
    beside = frame(study, "tables/answers.csv").set_index(["Question", "System"])["Natural"]
    means = raw[raw.criterion == "naturalness"].groupby(["question", "system"]).value.mean()
    assert beside.to_dict() == pytest.approx(means.to_dict())


def test_the_2019_tables_and_ntcir_files(learned_answers, ready, new_rater, rate_all, frame, fetch):
    rng = random.Random(1)
    study = ready(
        lambda name, number: [f"Reply {n}" for n in rng.sample(range(14), 12)],
        protocol="2019",
        methods=["nrm", "enrg-joint"],
        preset="paper",
        rerank=True,
        questions=4,
    )
    for _ in range(3):
        rate_all(
            new_rater(study), lambda text, _: rng.choice([int(text[6:]) % 3, rng.randrange(3)])
        )

    archive = zipfile.ZipFile(io.BytesIO(fetch(study, "ntcir.zip")))
    qrels = {}
    for topic, reply, grade in map(str.split, archive.read("qrels.txt").decode().splitlines()):
        qrels.setdefault(topic, {})[reply] = int(grade.removeprefix("L"))
    raw = frame(study, "raw-ratings.csv")
    medians = raw.drop_duplicates(["rater", "item"]).groupby("item").value.median().to_dict()
    assert {reply: grade for pool in qrels.values() for reply, grade in pool.items()} == medians

    scores = {}
    for name in (name for name in archive.namelist() if name.startswith("runs/")):
        description, *lines = archive.read(name).decode().splitlines()
        run = pd.DataFrame(
            map(str.split, lines), columns=["topic", "zero", "reply", "rank", "score", "run"]
        )
        assert list(run["rank"]) == [str(rank) for rank in range(1, 11)] * 4
        found = []
        for topic, rows in run.groupby("topic"):
            labeler = Labeler(qrels[topic])
            levels = labeler.compute_per_level_doc_num(3)
            references = {
                "nG@1": metrics.MSnDCG(levels, [1, 3], 1),
                "nERR@10": metrics.nERR(levels, [1, 3], 10),
                "P+": metrics.PPlusMeasure(levels, [1, 3], 1),
            }
            found.append({m: f.compute(labeler.label(rows.reply)) for m, f in references.items()})
        scores[description.removeprefix("<SYSDESC>").removesuffix("</SYSDESC>")] = pd.DataFrame(
            found
        )

    tables = [frame(study, f"tables/{name}.csv") for name in ("generation", "retrieval")]
    assert [list(table.System) for table in tables] == [
        ["(a) nrm", "(b) enrg-joint"],
        ["(a) search", "(b) search + nrm", "(c) search + enrg-joint"],
    ]
    for _, row in pd.concat(tables).iterrows():
        expected = scores[row.System[4:]].mean().to_dict()
        assert row[list(expected)].to_dict() == pytest.approx(expected) and 0 < row.Diversity < 1
    tests = frame(study, "tables/t-tests.csv")
    assert len(tests) == 4
    for _, row in tests.iterrows():
        p = stats.ttest_rel(scores[row.System]["P+"], scores[row.Against]["P+"]).pvalue
        assert row["P+"] == pytest.approx(p)
    page = fetch(study, "results/").decode()
    assert f"4 of 4. Fleiss&#x27; kappa: {kappa_of(raw):.3f}" in page


def test_a_question_counts_once_its_whole_pool_is_graded(ready, new_rater, rate_all, rows_of):
    study = ready(lambda name, number: [f"{name} {n}" for n in range(8)], protocol="2019")
    rate_all(new_rater(study), lambda text, criterion: 2, sheets=3)
    assert {row["nG@1 n"] for row in rows_of(study, "tables/retrieval.csv")} == {"1"}


def test_emotion_labels_give_kappa_and_the_labellers_accuracy(
    teach, test_answers, ready, new_rater, rate_all, frame
):
    for question in test_answers:
        teach(question, f"A second answer to {question}")
    study, rng = ready(questions=3, label_emotions=True), random.Random(2)
    labelled = study.items.exclude(kind=ItemKind.REPLY)
    labelled.update(predicted_emotion="happiness")
    for _ in range(3):
        pages = rate_all(new_rater(study), lambda text, criterion: rng.choice([1, 1, 2, 5]))
    assert ["Which feeling" in page for page in pages] == [False, False, False, True, False]

    raw = frame(study, "raw-ratings.csv")
    gold, raw = set(raw[raw.system == "GOLD"].text), raw[raw.criterion == "emotion"]
    assert raw.groupby("kind")["item"].nunique().to_dict() == {"answer": 3, "question": 3}
    assert not gold & set(raw.text)
    agreement = frame(study, "tables/agreement.csv").iloc[-1]
    assert agreement["Fleiss' kappa"] == pytest.approx(kappa_of(raw))
    assert agreement["Labeller's accuracy"] == pytest.approx((raw.value == "happiness").mean())
    shares = [(raw[raw.kind == "question"].value == emotion).mean() for emotion in EMOTIONS]
    assert list(frame(study, "tables/emotions.csv").iloc[0, 1:]) == pytest.approx(shares)


def test_text_stays_text_in_every_file(ready, new_rater, rate_all, rows_of, fetch, tmp_path):
    study = ready(protocol="2019", questions=2)
    line = f"{study.topics.first().question.text},=1+1 & <i>\\bad"
    (tmp_path / "a.csv").write_text(f"question,answer\n{line}")
    add_outside_system(study, "=../</SYSDESC> 5%", tmp_path / "a.csv", writes=True)
    rater = new_rater(study)
    pages = "".join(rate_all(rater, lambda text, criterion: 1)) + fetch(study, "answers/").decode()
    assert "&lt;i&gt;" in pages and "<i>" not in pages
    row = next(row for row in rows_of(study, "raw-ratings.csv") if "bad" in row["text"])
    assert (row["rater"], row["text"][:5], row["system"][:3]) == ("R001", "'=1+1", "'=.")
    assert rater.token.encode() not in fetch(study, "raw-ratings.csv")
    assert rb"=1+1 \& \textless{}i\textgreater{}\textbackslash{}bad" in fetch(
        study, "tables/answers.tex"
    )
    archive = zipfile.ZipFile(io.BytesIO(fetch(study, "ntcir.zip")))
    description, line = archive.read("runs/r3-sysdesc-5.txt").decode().splitlines()
    assert description.count("<") == 2 and len(line.split()) == 6
