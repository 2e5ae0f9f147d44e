"""Walks every route as each role, and compares who gets in with `routes.py`."""

import copy
import io
import re
import uuid
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.test.signals import template_rendered
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from PIL import Image
from rest_framework.authtoken.models import Token

from chatbots.actions.api_keys import create_key
from chatbots.models import RaterLink, Study, SystemKind
from chatbots.views.rounds import NOBODY as PLAYER
from roleplay.actions.characters import create_character
from roleplay.actions.likes import set_like
from roleplay.actions.members import create_invite_link, join, set_role
from roleplay.actions.moderation import ban
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.releases import create_release
from roleplay.actions.rules import set_visibility
from roleplay.models import Upload, User
from tests.site.routes import OF_CHARACTER, OUTSIDERS, ROLES, ROUTES, SECRET_LINKS

# In the character's name, its slug and every post.
SECRET = "himitsu"
BODY = {"text": "にゃ", "liked": "1"}
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def all_routes(patterns, prefix=""):
    """Each route, with the methods to try on it."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from all_routes(pattern.url_patterns, route)
            continue
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", route)
        route = re.sub(r"[$^\\]|(?<=<)\w+:", "", route)
        api_view = getattr(pattern.callback, "cls", None)
        handled = [method for method in METHODS if hasattr(api_view, method.lower())]
        yield route, handled or ["GET", "POST"]


@pytest.fixture
def site(web, settings, monkeypatch, admin, owner):
    # The client would copy each template's context, on thousands of pages.
    monkeypatch.setattr(template_rendered, "send", lambda **rendered: None)
    settings.LIMITS_PER_MINUTE = dict.fromkeys(settings.LIMITS_PER_MINUTE, 10**6)
    users = {
        role: User.objects.create(username=role) for role in ROLES - {"guest", "owner", "admin"}
    }
    users |= {"owner": owner, "admin": admin}
    picture = io.BytesIO()
    Image.new("RGB", (64, 64)).save(picture, "PNG")
    portrait = ContentFile(picture.getvalue(), "a.png")
    character = create_character(owner, slug=SECRET, name=f"{SECRET}さん", portrait=portrait)
    link = create_invite_link(character, owner)
    join(link, users["member"])
    for role in ("researcher", "moderator"):
        set_role(character, users[role], role, owner)
    question = ask_question(character, users["member"], f"{SECRET}？")[0]
    answer = post_answer(question, users["member"], f"{SECRET}！")[0]
    set_like(answer, owner, True)
    # Outsiders who took part while it was public have notifications and standings.
    for role in ("fan", "banned"):
        set_like(post_answer(question, users[role], f"{SECRET}。")[0], owner, True)
    ban(character, users["banned"], owner)

    visitors = {"guest": SimpleNamespace(cookies=web().cookies, token=None, key=None)}
    for role, user in users.items():
        visitors[role] = SimpleNamespace(
            cookies=web(user).cookies,
            token=f"Token {Token.objects.create(user=user)}",
            key=f"Bearer {create_key(character, user, role, 100)}",
        )
    values = parameters(character, answer, link)
    return SimpleNamespace(character=character, visitors=visitors, values=values, client=web())


def parameters(character, answer, link):
    """A value for each parameter, by its name and the part of the address before it."""
    release = create_release(character)
    study = Study.objects.create(
        character=character, release=release, protocol="2019", prepared_at=timezone.now()
    )
    rater_link = RaterLink.objects.create(study=study)
    rater = study.raters.create(link=rater_link, number=1)
    return {
        **dict.fromkeys(["c/<slug>", "characters/<slug>", "models/<model>"], SECRET),
        **dict.fromkeys(["q/<pk>", "play/<pk>", "questions/<id>"], answer.question_id),
        **dict.fromkeys(["a/<pk>", "<kind>/<pk>", "answers/<id>"], answer.pk),
        **dict.fromkeys(["setup/<token>", "confirm-email/<key>", "key/<uidb36>", "-<key>"], "x"),
        "posts/<kind>": "answer",
        "terms/<version>": 0,
        "fans/<username>": "member",
        "colours/<digits>": "c72a5d",
        "members/<pk>": link.members.get().pk,
        "links/<pk>": link.pk,
        "invite/<token>": link.token,
        "dashboard/<name>": "posting",
        "fan-or-bot/<pk>": character.rounds.create(
            player=PLAYER, fan_side=0, version=0, is_unseen=True
        ).pk,
        "versions/<number>": character.versions.create(
            number=1, bundle=uuid.uuid4().hex, change=0, pairs=0, seconds=0
        ).number,
        "keys/<id>": character.api_keys.get(name="researcher").pk,
        "import/<pk>": Upload.objects.create(character=character, state="ready").pk,
        "releases/<number>": release.number,
        "new/<protocol>": "2018",
        "studies/<pk>": study.pk,
        "systems/<system>": study.systems.create(kind=SystemKind.OUTSIDE, name="x").pk,
        "links/<link>": rater_link.pk,
        "raters/<number>": rater.number,
        "tables/<name>": "answers",
        ".<suffix>": "csv",
        "join/<token>": rater_link.token,
        "rate/<token>": rater.token,
    }


def address_of(route, values):
    def value(parameter):
        (key,) = (key for key in values if route[: parameter.end()].endswith(key))
        return str(values[key])

    return "/" + re.sub(r"<\w+>", value, route).replace("(?:/|)", "/")


def visit(site, role, method, address):
    """Leaves nothing behind, in the database or the browser."""
    visitor, send = site.visitors[role], getattr(site.client, method.lower())
    site.client.cookies = copy.deepcopy(visitor.cookies)
    options = {} if method == "GET" else {"data": BODY}
    if address.startswith(("/api/v1/", "/v1/")):
        site.client.cookies.clear()
        secret = visitor.token if address.startswith("/api/") else visitor.key
        options["headers"] = {"Authorization": secret} if secret else {}
        options |= {} if method == "GET" else {"content_type": "application/json"}
    with transaction.atomic():
        response = send(address, **options)
        transaction.set_rollback(True)
    return response


def got_in(response):
    to_sign_in = response.get("Location", "").startswith(("/accounts/login/", "/accounts/signup/"))
    return response.status_code not in (401, 403, 404) and not to_sign_in


def mistakes_at(site, route, method):
    visibility, address = site.character.visibility, address_of(route, site.values)
    as_admin = visit(site, "admin", method, address)
    if as_admin.status_code == 405:
        return
    who = ROUTES[route][method] if isinstance(ROUTES[route], dict) else ROUTES[route]
    for role in sorted(ROLES):
        is_hidden = visibility == "invite_only" and role in OUTSIDERS and route not in SECRET_LINKS
        allowed = role in who.roles and (who.while_paused or visibility != "paused")
        response = as_admin if role == "admin" else visit(site, role, method, address)
        if got_in(response) != (allowed and not (is_hidden and route in OF_CHARACTER)):
            yield f"{role} gets {response.status_code}"
        if is_hidden and route in OF_CHARACTER:
            # Even a 403 in place of a 404 would say that it exists.
            missing = visit(site, role, method, address.replace(SECRET, "missing"))
            if response.status_code != missing.status_code:
                yield f"{role} can tell that it exists"
        # One's own posts and the addresses that one typed are no leak.
        if is_hidden and route != "accounts/data/":
            text = response.getvalue().decode().replace(address, "")
            if SECRET in text:
                yield f"{role} is shown it"


def test_every_route_is_listed():
    assert set(dict(all_routes(get_resolver().url_patterns))) == set(ROUTES)


@pytest.mark.parametrize("visibility", ["public", "paused", "invite_only"])
def test_who_gets_in(site, owner, visibility):
    set_visibility(site.character, owner, visibility)
    mistakes = {
        f"{method} /{route}": found
        for route, methods in dict(all_routes(get_resolver().url_patterns)).items()
        # The rest are walked once, when they have something to hide.
        if route in OF_CHARACTER or (route in ROUTES and visibility == "invite_only")
        for method in methods
        if (found := list(mistakes_at(site, route, method)))
    }
    assert not mistakes, "\n".join(f"{where}: {found}" for where, found in mistakes.items())
