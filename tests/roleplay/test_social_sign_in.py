"""Against a mock of each provider: no request leaves the process."""

import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured

from nakanohito.sign_in_providers import PROVIDERS, configured_providers, origins_of
from roleplay.models import User

PERSON = {"id": "42", "userId": "42", "name": "Real Name", "username": "real", "given_name": "Real"}


@pytest.fixture(autouse=True)
def mock_providers(monkeypatch):
    def send(session, request, **options):
        response = requests.Response()
        body = {"access_token": "t"} if "token" in request.url else {**PERSON, "data": PERSON}
        response.status_code, response.raw = 200, io.BytesIO(json.dumps(body).encode())
        response.headers["content-type"] = "application/json"
        return response

    monkeypatch.setattr(requests.Session, "send", send)


def test_it_is_off_until_fully_configured(web):
    page = web().get("/accounts/login/")
    assert "Continue with" not in page.text
    assert "https:" not in page["Content-Security-Policy"]
    with pytest.raises(ImproperlyConfigured, match="LINE_CLIENT_SECRET"):
        configured_providers({"LINE_CLIENT_ID": "id"})


@pytest.mark.parametrize("provider", PROVIDERS, ids=lambda provider: provider.name)
def test_signing_up_and_in_keeps_the_way_back_and_no_profile(web, settings, provider):
    environ = {f"{provider.name.upper()}_CLIENT_{part}": "x" for part in ("ID", "SECRET")}
    settings.SOCIALACCOUNT_PROVIDERS = configured_providers(environ)

    def round_trip(browser):
        page = browser.get("/accounts/signup/?next=/c/mike/").text
        start = f"/accounts/{provider.id}/login/?process=login&next=%2Fc%2Fmike%2F"
        assert f"Continue with {provider.name}" in page and start in page.replace("&amp;", "&")
        away = urlsplit(browser.post(start).url)
        assert f"https://{away.netloc}" in origins_of(settings.SOCIALACCOUNT_PROVIDERS)
        back = {name: value for name, (value,) in parse_qs(away.query).items()}
        assert "email" not in back["scope"]
        return browser.get(back["redirect_uri"], {"code": "c", "state": back["state"]}).url

    browser = web()
    choose_name = round_trip(browser)
    assert "/terms/" in browser.get(choose_name).text
    settings.ACCOUNT_RATE_LIMITS = {"signup": "0/m/ip"}
    assert browser.post(choose_name, {"username": "はなこ"}).status_code == 429
    del settings.ACCOUNT_RATE_LIMITS
    round_trip(browser)
    assert browser.post(choose_name, {"username": "はなこ"}).url == "/c/mike/"
    assert round_trip(web()) == "/c/mike/"
    assert "Real" not in repr([*User.objects.values(), *SocialAccount.objects.values()])
    assert browser.get("/accounts/3rdparty/").status_code == 200

    browser.post("/accounts/delete/", {"posts": "erase", "proof": "はなこ"})
    assert not User.objects.exists() and not SocialAccount.objects.exists()
