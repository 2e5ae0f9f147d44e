"""What is too large or too deep is refused through pages, REST and /v1/."""

import io
import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image
from rest_framework.authtoken.models import Token

from chatbots.actions.api_keys import create_key
from roleplay.models import Upload

MEGABYTE = 2**20
JSON, FORM = "application/json", "application/x-www-form-urlencoded"
FILES = "multipart/form-data; boundary=x"
REPLY, COMPLETIONS = "/api/v1/characters/mike/reply/", "/v1/chat/completions"


class Unread:
    def read(self, *size):
        raise AssertionError("The body was read.")

    readline = read


def announce(client, path, kind, megabytes, method="POST"):
    stated = {"CONTENT_LENGTH": str(megabytes * MEGABYTE), "wsgi.input": Unread()}
    return client.generic(method, path, "x", kind, **stated)


@pytest.fixture
def browser(character):
    """With a CSRF cookie, given which Django reads any request's body before its view does."""
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    client.cookies["csrftoken"] = "a" * 32
    return client


@pytest.fixture
def program(character, owner):
    def client_for(path):
        secret = create_key(character, owner, "A tool", 600)
        token = Token.objects.get_or_create(user=owner)[0]
        credentials = f"Bearer {secret}" if path == COMPLETIONS else f"Token {token}"
        return Client(headers={"Authorization": credentials, "Accept-Language": "en"})

    return client_for


@pytest.mark.parametrize("path", ["/accounts/signup/", "/c/mike/chat/"])
@pytest.mark.parametrize(
    ("is_signed_in", "kind", "megabytes"),
    [(False, FORM, 3), (False, FILES, 3), (True, FORM, 3), (True, FILES, 65)],
)
def test_a_page_refuses_a_large_request_unread(browser, bob, path, is_signed_in, kind, megabytes):
    if is_signed_in:
        browser.force_login(bob)
    response = announce(browser, path, kind, megabytes)
    assert response.status_code == 413 and "That is too large" in response.text


@pytest.mark.parametrize("path", [REPLY, COMPLETIONS])
@pytest.mark.parametrize(("kind", "megabytes"), [(JSON, 3), (FORM, 3), (FILES, 65)])
def test_the_apis_refuse_a_large_request_unread(program, path, kind, megabytes):
    response = announce(program(path), path, kind, megabytes)
    assert response.status_code == 400 and "too large" in response.text


def test_a_guest_cannot_send_the_api_a_large_file(browser):
    assert "too large" in announce(browser, REPLY, FILES, 3).json()["detail"]


def test_a_photo_and_an_import_may_be_larger_than_other_requests(program, web, owner, monkeypatch):
    Image.frombytes("RGB", (1000, 1000), os.urandom(3_000_000)).save(photo := io.BytesIO(), "PNG")
    sent = {"slug": "new", "name": "New", "portrait": SimpleUploadedFile("a.png", photo.getvalue())}
    owner.is_superuser = True
    owner.save()
    assert program(REPLY).post("/api/v1/characters/", sent).status_code == 201

    monkeypatch.setattr("roleplay.request_size.MAX_MEGABYTES", 1)
    pairs = SimpleUploadedFile("pairs.csv", b"q,a\n" * MEGABYTE)
    web(owner).post(reverse("upload", args=["mike"]), {"file": pairs})
    assert Upload.objects.get().file.size == 4 * MEGABYTE
    Upload.objects.get().file.delete()


@pytest.mark.parametrize("path", [REPLY, COMPLETIONS])
@pytest.mark.parametrize("opening", ["[", '{"a":'])
def test_deep_json_is_refused(program, path, opening):
    response = program(path).post(path, opening * 400_000, JSON)
    assert response.status_code == 400 and "nested too deeply" in response.text


@pytest.mark.parametrize(
    ("method", "path", "name", "limit"),
    [
        ("POST", REPLY, "candidates", 100),
        ("POST", COMPLETIONS, "messages", 5000),
        ("POST", "/api/v1/characters/mike/moderation/posts/", "answers", 100),
        ("PUT", "/api/v1/characters/mike/moderation/blocked-words/", "words", 1000),
    ],
)
def test_a_long_list_is_refused_before_its_items_are_checked(program, method, path, name, limit):
    body = f'{{"model": "mike", "{name}": [{",".join(["null"] * 20_000)}]}}'
    response = program(path).generic(method, path, body, JSON)
    assert response.status_code == 400 and f"no more than {limit} " in response.text
    assert len(response.content) < 500
