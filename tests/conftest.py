"""The cast: `admin` runs the site, `owner` owns `character`, and `alice` and `bob` are fans.

Fans are newcomers, except that `question` establishes bob, and `answer` alice.
"""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import translation
from rest_framework.test import APIClient

from roleplay.actions.characters import create_character
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.trust import establish
from roleplay.models import Role, User


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        uses = {"db", "transactional_db", "live_server"} & set(item.fixturenames)
        if uses or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def fresh_limits_in_english():
    cache.clear()
    with translation.override("en"):
        yield


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("root", password="root's password")


@pytest.fixture
def owner(db):
    return User.objects.create_user("olive", password="olive's password")


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice", password="alice's password")


@pytest.fixture
def bob(db):
    return User.objects.create_user("bob", password="bob's password")


@pytest.fixture
def character(owner):
    return create_character(owner, slug="mike", name="ミケ")


@pytest.fixture
def newcomer(db):
    return User.objects.create_user("nina", password="nina's password")


@pytest.fixture
def moderator(character):
    user = User.objects.create_user("moe", password="moe's password")
    character.memberships.create(user=user, role=Role.MODERATOR)
    return user


@pytest.fixture
def question(character, bob):
    establish(character, bob)
    return ask_question(character, bob, "好きな食べ物は？")[0]


@pytest.fixture
def answer(question, alice):
    establish(question.character, alice)
    return post_answer(question, alice, "かつお節にゃ")[0]


@pytest.fixture
def web(db):
    """`web(user)` is an English-speaking browser signed in as them; `web()` is a guest's."""

    def client_of(user=None):
        client = Client(headers={"Accept-Language": "en"})
        if user:
            client.force_login(user)
        return client

    return client_of


@pytest.fixture
def api(db):
    """Like `web`, sending JSON."""

    def client_of(user=None):
        client = APIClient(headers={"Accept-Language": "en"})
        client.default_format = "json"
        if user:
            client.force_authenticate(user)
        return client

    return client_of


@pytest.fixture
def at_once(transactional_db):
    """Runs calls in threads that start together. Gives each one's result or exception."""

    def run(calls):
        start = threading.Barrier(len(calls))

        def attempt(call):
            start.wait()
            try:
                return call()
            except Exception as error:
                return error
            finally:
                connection.close()

        with ThreadPoolExecutor(len(calls)) as pool:
            return list(pool.map(attempt, calls))

    return run
