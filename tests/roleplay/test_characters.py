from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from roleplay.actions.characters import create_character, update_character
from roleplay.models import Character, Role, Visibility

TAMA = {"slug": "tama", "name": "タマ", "language": "ja"}


def picture(size=(900, 600), mode="RGB"):
    png = BytesIO()
    Image.new(mode, size).save(png, "PNG")
    return SimpleUploadedFile("face.png", png.getvalue() + b"a payload")


def test_the_admin_who_creates_a_character_owns_it(web, admin):
    fields = {**TAMA, "unsure_reply": "にゃ？", "portrait": picture()}
    assert web(admin).post("/characters/new/", fields).url == "/c/tama/"
    tama = Character.objects.get(memberships__user=admin, memberships__role=Role.OWNER)
    assert tama.unsure_reply == "にゃ？"
    served = web().get(tama.portrait_url).getvalue()
    assert Image.open(BytesIO(served)).size == (512, 512) and b"a payload" not in served


def test_only_admins_create(web, api, admin, alice):
    assert web(alice).post("/characters/new/", TAMA).status_code == 403
    assert api(alice).post("/api/v1/characters/", TAMA).status_code == 403
    assert api(admin).post("/api/v1/characters/", TAMA).status_code == 201
    assert "already exists" in api(admin).post("/api/v1/characters/", TAMA).json()["slug"][0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: {"slug": "mike"}, "already exists"),
        (lambda: {"name": "あ" * 81}, "at most 80"),
        (lambda: {"portrait": SimpleUploadedFile("a.png", b"<svg/>")}, "Choose a JPEG"),
        (lambda: {"portrait": picture((8000, 8000), "1")}, "50 megapixels"),
    ],
)
def test_a_refused_character_stays_in_the_form(web, admin, character, change, cause):
    response = web(admin).post("/characters/new/", {**TAMA, "description": "三毛", **change()})
    assert cause in response.text and "三毛</textarea>" in response.text
    assert Character.objects.count() == 1


def test_only_the_owner_edits(web, api, character, owner, alice):
    for user, page, rest in [(alice, 403, 403), (owner, 302, 200)]:
        assert web(user).post("/c/mike/edit/", TAMA).status_code == page
        assert api(user).patch("/api/v1/characters/mike/", {"language": "en"}).status_code == rest
    assert Character.objects.values_list("slug", "name", "language").get() == ("mike", "タマ", "en")


def test_editing_does_not_put_back_a_stale_counter(character):
    Character.objects.update(changes=5)
    update_character(character, name="タマ")
    assert Character.objects.get().changes == 5


def test_a_new_portrait_replaces_the_old_file(character, django_capture_on_commit_callbacks):
    update_character(character, portrait=picture())
    old = character.portrait.name
    with django_capture_on_commit_callbacks(execute=True):
        update_character(character, portrait=picture())
    storage = character.portrait.storage
    assert storage.exists(character.portrait.name) and not storage.exists(old)


def test_an_invite_only_character_is_unknown_to_outsiders(
    web, character, answer, admin, alice, bob
):
    update_character(character, portrait=picture())
    Character.objects.update(visibility=Visibility.INVITE_ONLY)
    character.memberships.create(user=bob, role=Role.FAN)
    pages = ["", "portrait/", "ranking/", f"q/{answer.question_id}/", f"a/{answer.pk}/"]
    rest = ["", "questions/", "answers/", f"answers/{answer.pk}/", "ranking/"]
    urls = [f"/c/mike/{p}" for p in pages] + [f"/api/v1/characters/mike/{p}" for p in rest]
    for user, status in [(None, 404), (alice, 404), (bob, 200), (admin, 200)]:
        client = web(user)
        assert {client.get(url).status_code for url in urls} == {status}
        for listing in ("/", "/api/v1/characters/"):
            assert ("ミケ" in client.get(listing).text) == (status == 200)


def test_a_paused_character_is_read_only(web, answer, bob):
    Character.objects.update(visibility=Visibility.PAUSED)
    assert "taking a break" in web(bob).get("/c/mike/").text
    for path in ("", f"q/{answer.question_id}/", f"a/{answer.pk}/", f"a/{answer.pk}/like/"):
        assert web(bob).post(f"/c/mike/{path}", {"text": "猫", "liked": "1"}).status_code == 403


def test_owning_one_character_gives_no_way_into_another(web, answer, bob):
    create_character(bob, **TAMA)
    assert web(bob).post(f"/c/tama/a/{answer.pk}/official/", {"official": "1"}).status_code == 404
