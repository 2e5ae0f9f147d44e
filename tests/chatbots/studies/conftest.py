import csv
import io
import re

import pytest
from django.utils import timezone

from chatbots.models import Study
from chatbots.studies.pooling import Said, pool_replies
from chatbots.studies.rating import join
from chatbots.studies.running import make_link
from chatbots.studies.setting_up import Plan, create_study
from roleplay.actions.releases import create_release
from roleplay.text.split import split_of

THINGS = """rain lamps candles winter cheese rivers spiders music pebbles thunder velvet honey
mirrors ladders oranges trains pillows gardens whistles marbles lanterns forests biscuits kettles
shadows ribbons harbours meadows violins pumpkins chimneys feathers blankets puddles windmills
acorns bridges comets dragons engines fountains glaciers hammers islands jackets"""
QUESTIONS = [
    f"{opening} {thing}?"
    for thing in THINGS.split()
    for opening in ("Do you like", "When did you last see")
]


def in_split(splits):
    return [question for question in QUESTIONS if split_of(question) in splits]


# Only the test split's answers hold the word "zorblat".
TESTED = {q: f"Zorblat number {at}!" for at, q in enumerate(in_split({"test"})[:6])}
LEARNED = {
    q: f"I dream of {q.split()[-1][:-1]} on day {at}."
    for at, q in enumerate(in_split({"train", "dev"})[:20])
}


@pytest.fixture
def test_answers(teach):
    return {question: teach(question, answer) for question, answer in TESTED.items()}


@pytest.fixture
def learned_answers(teach):
    return {question: teach(question, answer) for question, answer in LEARNED.items()}


@pytest.fixture
def set_up(moth, test_answers):
    def create(protocol="2018", methods=("search", "paper"), **more):
        release = moth.releases.first() or create_release(moth)
        return create_study(Plan("Pilot of search", protocol, release, methods, **more))

    return create


@pytest.fixture
def ready(set_up):
    """A study whose methods said what `replies(name, topic number)` gives, with no training."""

    def create(replies=lambda name, number: [f"Reply {len(name)} to {number}"], **plan):
        study = set_up(**plan)
        for system in study.systems.exclude(method=""):
            topics = study.topics.values_list("pk", "number")
            pool_replies(system, {pk: [*map(Said, replies(system.name, n))] for pk, n in topics})
        Study.objects.filter(pk=study.pk).update(prepared_at=timezone.now())
        return Study.objects.get(pk=study.pk)

    return create


@pytest.fixture
def new_rater():
    return lambda study, knowledge="well": join(make_link(study), knowledge)


@pytest.fixture
def rate_all(web):
    """Goes through a rater's pages, choosing `choose(text, criterion)`. Gives the pages' HTML."""

    def rate(rater, choose, sheets=1000):
        client, pages = web(), []
        while len(pages) < sheets:
            response = client.get(rater.get_absolute_url())
            pages.append(response.text)
            entries = response.context["sheet"].entries
            if not entries:
                break
            choices = {
                field.name: choose(entry.text, field.name.partition("-")[2])
                for entry in entries
                for field in entry.fields
            }
            assert set(re.findall(r'type="radio" name="(.*?)"', response.text)) == set(choices)
            assert client.post(rater.get_absolute_url(), choices).status_code == 302
        return pages

    return rate


@pytest.fixture
def fetch(web, owner):
    """One of a study's files, as bytes."""

    def get(study, path):
        response = web(owner).get(study.get_absolute_url() + path)
        assert response.status_code == 200
        return response.getvalue()

    return get


@pytest.fixture
def rows_of(fetch):
    return lambda study, path: list(
        csv.DictReader(io.StringIO(fetch(study, path).decode("utf-8-sig"), newline=""))
    )
