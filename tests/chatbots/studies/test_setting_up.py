import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chatbots.models import Study, StudyItem
from chatbots.studies.queries import shown
from chatbots.studies.running import make_link
from roleplay.actions.releases import create_release
from roleplay.models import Role


def names(study):
    return [system.name for system in study.systems.all()]


def sample_of(study):
    gold = study.systems.get(name="GOLD").outputs.order_by("item__topic__number")
    return list(gold.values_list("item__topic__question__text", "item__revision__text"))


@pytest.fixture
def submit(moth, web, owner):
    def post(protocol="2018", **more):
        release = moth.releases.first() or create_release(moth)
        fields = {"name": "Pilot", "release": release.pk, "questions": 50, "methods": ["search"]}
        fields |= {"seed": 0, "preset": "default", **more}
        return web(owner).post(f"/c/moth/studies/new/{protocol}/", fields, follow=True)

    return post


@pytest.fixture
def upload(web, owner):
    def post(study, text, name="Rival", **more):
        file = SimpleUploadedFile("answers.csv", text.encode())
        fields = {"name": name, "file": file, **more}
        return web(owner).post(study.get_absolute_url() + "systems/", fields, follow=True)

    return post


def test_the_seed_draws_the_questions_and_one_fans_answer_to_each(teach, test_answers, set_up):
    for question in test_answers:
        teach(question, f"Another view on: {question}")
    samples = [sample_of(set_up(questions=4, seed=seed)) for seed in (0, 0, 1, 2)]
    assert samples[0] == samples[1] != samples[2]
    assert all(len(dict(sample)) == 4 for sample in samples)
    for question, answer in (drawn := {pair for sample in samples for pair in sample}):
        assert answer in (test_answers[question].revision.text, f"Another view on: {question}")
    assert {answer[:7] for _, answer in drawn} == {"Zorblat", "Another"}


def test_a_small_split_is_taken_whole_but_for_follow_ups(moth, teach, test_answers, submit):
    first, second, *_ = test_answers
    teach(second, "Only after the first", test_answers[first])
    page = submit(methods=["best", "paper", "rules"])
    assert "only 6 questions" in page.text
    study = Study.objects.get()
    assert dict(sample_of(study)) == {q: a.revision.text for q, a in test_answers.items()}
    assert names(study) == ["rules", "paper", "best", "GOLD"]
    assert moth.jobs.filter(kind="study", state="waiting").exists()


def test_generators_both_write_and_rerank_search(learned_answers, test_answers, submit):
    chosen = {"methods": ["nrm", "enrg-joint"], "rerank": "on"}
    refused = submit("2019", **chosen)
    assert refused.status_code == 400 and "no starter generator" in refused.text
    assert 'value="Pilot"' in refused.text and not Study.objects.exists()
    submit("2019", preset="paper", **chosen)
    expected = ["search", "nrm", "enrg-joint", "search + nrm", "search + enrg-joint"]
    assert names(Study.objects.get()) == expected


def test_a_study_needs_a_release_with_test_questions(moth, teach, web, owner, submit):
    assert "Make a release" in web(owner).get("/c/moth/studies/new/2018/", follow=True).text
    teach("Hello?", "Hi")
    assert "too few test questions" in submit().text


def test_an_outside_system_joins_the_pool(ready, upload, rows_of, web, owner):
    study = ready()
    first, second, *_ = (row["question"] for row in rows_of(study, "questions.csv"))
    before = study.items.count()
    lines = [f"{first.upper()},Reply 6 to 1", f"{second},Its own", f"{second},Second", "Other?,No"]
    page = upload(study, "\n".join(["question,answer", *lines]))
    assert "Rival answers 2 of the 6 questions" in page.text
    assert names(study) == ["search", "paper", "Rival", "GOLD"]
    assert study.items.count() == before + 1
    rival = study.systems.get(name="Rival")
    web(owner).post(f"{study.get_absolute_url()}systems/{rival.pk}/remove/")
    assert study.items.count() == before and "Its own" not in shown(study).texts.values()


def test_a_bad_or_late_upload_is_refused(ready, upload, new_rater):
    study = ready()
    good = f"question,answer\n{study.topics.first().question.text},Fine"
    assert "answers none of this study" in upload(study, "question,answer\nOther?,No").text
    assert "Row 3" in upload(study, good + "\nEmpty?,").text
    assert "already has a system" in upload(study, good, name="gold").text
    assert "Write one line" in upload(study, good, name="two\nlines").text
    assert "larger than 10 MB" in upload(study, good + " " * 11 * 2**20).text
    new_rater(study)
    assert "can no longer change" in upload(study, good).text
    assert names(study) == ["search", "paper", "GOLD"]


def test_only_researchers_and_owners_enter(
    moth, ready, new_rater, web, alice, bob, character, owner
):
    study = ready(protocol="2019")
    link = new_rater(study).link
    moth.memberships.update_or_create(user=alice, defaults={"role": Role.RESEARCHER})
    moth.memberships.update_or_create(user=bob, defaults={"role": Role.MODERATOR})
    own = study.get_absolute_url()
    pages = ["", "results/", "answers/", "questions.csv", "raw-ratings.csv", "ntcir.zip"]
    pages += ["tables/retrieval.csv", "tables/answers.tex"]
    researcher, moderator, guest = web(alice), web(bob), web()
    for url in ["/c/moth/studies/", "/c/moth/studies/new/2019/", *(own + page for page in pages)]:
        assert [c.get(url).status_code for c in (researcher, moderator, guest)] == [200, 403, 302]
    deeds = ["prepare/", "close/", "systems/", "links/", f"links/{link.pk}/revoke/"]
    for deed in [*deeds, "systems/1/remove/", "raters/1/exclude/", "delete/"]:
        assert [c.post(own + deed).status_code for c in (moderator, guest)] == [403, 403]
    assert web(owner).get(f"/c/mike/studies/{study.pk}/").status_code == 404
    researcher.post(own + "delete/")
    assert not StudyItem.objects.exists()


def test_pages_take_as_many_queries_for_much_as_for_little(ready, new_rater, rate_all, web, owner):
    def counts(study, raters):
        for _ in range(raters):
            make_link(study)
            rate_all(rater := new_rater(study), lambda text, criterion: 3, sheets=1)
        own, client, found = study.get_absolute_url(), web(owner), []
        for url in ("/c/moth/studies/", own, f"{own}results/", f"{own}answers/"):
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            found.append(len(queries))
        with CaptureQueriesContext(connection) as queries:
            client.get(rater.get_absolute_url())
        return [*found, len(queries)]

    little = counts(ready(questions=2, methods=["search"]), raters=1)
    assert counts(ready(methods=["rules", "search", "paper"]), raters=3) == little
