"""Colours, faces, the canon sheet and preview cards."""

import html
import re
from io import BytesIO
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from nakanohito.demo import load_demo_once
from roleplay.actions.characters import update_character
from roleplay.actions.posts import post_answer
from roleplay.colours import contrast, palette, parse
from roleplay.models import Character, Visibility
from roleplay.text.emotions import EMOTIONS


def picture(colour):
    png = BytesIO()
    Image.new("RGB", (64, 64), colour).save(png, "PNG")
    return SimpleUploadedFile("face.png", png.getvalue())


def strongest_band(client, url):
    pixel = Image.open(BytesIO(client.get(html.unescape(url)).getvalue())).getpixel((9, 9))[:3]
    return "RGB"[pixel.index(max(pixel))]


def test_contrast_has_wcags_values():
    assert contrast(parse("000000"), parse("ffffff")) == pytest.approx(21)
    assert contrast(parse("767676"), parse("ffffff")) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("dark", [False, True])
def test_any_colour_keeps_text_legible(dark):
    for digits in map("".join, product(["00", "55", "aa", "ff"], repeat=3)):
        shades = palette(digits, dark=dark)
        pairs = product(["accent", "muted"], ["page", "surface", "sunken", "accent-soft"])
        for text, ground in [*pairs, ("on-accent", "accent")]:
            assert contrast(shades[text], shades[ground]) >= 4.5


def test_the_owner_sets_the_colour_and_the_canon_sheet(web, question, owner):
    canon = {"description": "三毛猫", "way_of_speaking": "語尾はにゃ", "relations": "タマの姉"}
    fields = {"name": "ミケ", "language": "ja", **canon}
    assert "#rrggbb" in web(owner).post("/c/mike/edit/", fields | {"colour": "red;}"}).text
    web(owner).post("/c/mike/edit/", fields | {"colour": "#1166AA"})
    for url in ("/c/mike/about/", "/c/mike/play/", question.get_absolute_url()):
        page = web().get(url, follow=True).text
        assert all(text in page for text in [*canon.values(), "/colours/1166aa.css"])
    assert "--accent:#1166aa" in web().get("/colours/1166aa.css").text


def test_an_answer_wears_the_face_of_its_emotion(
    web, character, question, alice, owner, django_capture_on_commit_callbacks
):
    def face():
        page = web().get(question.get_absolute_url()).text
        return strongest_band(web(), re.findall(r'"speech">\s*<img[^>]*src="([^"]+)', page)[0])

    url = "/c/mike/edit/portraits/"
    update_character(character, portrait=picture("blue"))
    post_answer(question, alice, "しゃーっ", "anger")
    broken = SimpleUploadedFile("a.png", b"<svg/>")
    refused = web(owner).post(url, {"anger": picture("red"), "sadness": broken})
    assert "Choose a JPEG" in refused.text and face() == "B"
    web(owner).post(url, {"anger": picture("red")})
    assert face() == "R"
    name = Character.objects.get().emotion_portraits["anger"]
    with django_capture_on_commit_callbacks(execute=True):
        web(owner).post(url, {"remove": "anger"})
    assert face() == "B" and not character.portrait.storage.exists(name)


def test_an_answers_address_has_a_preview_card(web, question, alice, owner):
    answer, _ = post_answer(question, alice, '"><b>しゃーっ', "anger")
    page = web().get(answer.get_absolute_url()).text
    card = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert html.unescape(card["description"]) == '"><b>しゃーっ' and question.text in card["title"]
    assert card["url"] == f"http://testserver{answer.get_absolute_url()}"
    assert strongest_band(web(), card["image"]) == "R"
    web(owner).post("/c/mike/edit/portraits/", {"anger": picture("green")})
    assert strongest_band(web(), card["image"]) == "G"

    Character.objects.update(visibility=Visibility.INVITE_ONLY)
    assert "og:" not in web(owner).get(answer.get_absolute_url()).text
    assert web().get(card["image"]).status_code == 404


def test_the_demo_has_every_face_and_questions_to_play(db):
    load_demo_once()
    for character in (Character.objects.get(slug=slug) for slug in ("fumimaru", "quillby")):
        assert set(character.emotion_portraits) == set(EMOTIONS) and character.relations
        assert character.questions.filter(answer_count=0).count() > 100
