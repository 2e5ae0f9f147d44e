import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from chatbots.actions.api_keys import MOST_KEYS, create_key
from chatbots.models import ApiKey
from roleplay.models import Role

PAGE = "/c/moth/api/"


def works(client, secret):
    response = client.get("/v1/models", headers={"Authorization": f"Bearer {secret}"})
    return response.status_code == 200


def test_a_key_is_shown_once_stored_hashed_and_revoked(web, researcher):
    browser = web(researcher)
    made = browser.post(PAGE, {"name": "<b>Tavern</b>"})
    (secret,) = re.findall(r"sk-naka-\w+", made.text)
    assert "no-store" in made["Cache-Control"] and "never used" in made.text
    assert secret[8:-4] not in f"{ApiKey.objects.values()} {dict(browser.session)} {made.cookies}"
    assert works(web(), secret)
    later = browser.get(PAGE).text
    assert secret not in later and "last used" in later and "&lt;b&gt;Tavern" in later
    browser.post(f"{PAGE}keys/{ApiKey.objects.get().pk}/revoke/")
    assert not works(web(), secret)


def test_only_owners_and_researchers_enter(web, moth, owner, admin, researcher, alice, bob):
    moth.memberships.create(user=bob, role=Role.MODERATOR)
    for user, status in [(None, 302), (alice, 403), (bob, 403)]:
        assert web(user).get(PAGE).status_code == status
        assert web(user).post(PAGE, {"name": "Mine"}).status_code == status
        assert web(user).get("/c/moth/bot/download/").status_code == status
    assert not ApiKey.objects.exists()
    assert all(web(user).get(PAGE).status_code == 200 for user in (owner, admin, researcher))


def test_owners_manage_every_key_and_researchers_their_own(web, moth, character, owner, researcher):
    for holder in (owner, researcher):
        create_key(moth, holder, f"Key of {holder}", 60)
    owners, researchers = (f"keys/{u.api_keys.get().pk}/revoke/" for u in (owner, researcher))
    assert "Key of olive" not in web(researcher).get(PAGE).text
    assert "Key of rhea" in web(owner).get(PAGE).text
    assert web(researcher).post(PAGE + owners).status_code == 404
    assert web(owner).post(f"/c/mike/api/{researchers}").status_code == 404
    assert web(owner).post(PAGE + researchers).status_code == 302
    assert ApiKey.objects.get().holder == owner


def test_refusals_keep_what_was_typed(web, moth, owner):
    refused = web(owner).post(PAGE, {"name": "Tavern", "per_minute": 601})
    assert refused.status_code == 400 and 'value="Tavern"' in refused.text
    for _ in range(MOST_KEYS):
        create_key(moth, owner, "Old", 60)
    refused = web(owner).post(PAGE, {"name": "Tavern"})
    assert refused.status_code == 400 and "Revoke one first" in refused.text


def test_the_page_takes_no_more_queries_for_more_keys(web, moth, owner, researcher, secret):
    browser = web(owner)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            browser.get(PAGE)
        return len(captured)

    few = queries()
    for holder in (owner, researcher) * 5:
        create_key(moth, holder, "Another", 60)
    assert queries() == few
