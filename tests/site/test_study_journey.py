"""A study from a CSV file to its results, in a phone's browser."""

import pytest
from django.core.management import call_command
from django.utils.module_loading import import_string
from playwright.sync_api import expect

from roleplay.actions.characters import create_character
from roleplay.jobs.claims import claim
from roleplay.text.split import split_of


@pytest.fixture
def moth(owner, settings, tmp_path):
    """English, and with no encoder, it trains quickest. Only its test answers say "Zorblat"."""
    settings.SENTENCE_ENCODER = ""
    character = create_character(owner, slug="moth", name="Moth", language="en")
    rows = [
        f"{question},{'Zorblat' if split_of(question) == 'test' else 'Lovely'} {number}"
        for number in range(40)
        for question in [f"How is lamp {number}?"]
    ]
    (tmp_path / "pairs.csv").write_text("\n".join(["question,answer", *rows]))
    call_command("import_pairs", str(tmp_path / "pairs.csv"), character="moth")
    return character


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


@pytest.mark.parametrize("phone", [("en", "light")], indirect=True, ids="-".join)
def test_a_study_from_set_up_to_results(phone, check_page, moth, owner, settings, tmp_path):
    researcher = phone("/c/moth/data/", owner)
    press(researcher, "Make a release")
    expect(researcher.get_by_role("heading", name="Release 1")).to_be_visible()
    researcher.goto("/c/moth/studies/")
    press(researcher, "New 2018 study")
    researcher.get_by_label("Name", exact=True).fill("Pilot")
    researcher.get_by_label("Questions to sample").fill("2")
    press(researcher, "Set up the study")
    expect(researcher.get_by_text("Waiting for its turn")).to_be_visible()

    import_string(settings.JOB_HANDLERS["study"])(claim(moth.jobs.get(kind="study").pk))

    researcher.get_by_text("Add an outside system").click()
    with researcher.expect_download() as questions:
        press(researcher, "Download the questions")
    header, *rows = questions.value.path().read_text("utf-8-sig").splitlines()
    (tmp_path / "rival.csv").write_text("\n".join([header, *(f"{row}No idea" for row in rows)]))
    researcher.get_by_label("System's name").fill("Rival")
    researcher.get_by_label("Its answers").set_input_files(tmp_path / "rival.csv")
    press(researcher, "Add the system")
    press(researcher, "Make a link")
    link = researcher.get_by_label("Link for raters").input_value()

    rater = phone(link)
    rater.get_by_label("Very well").check()
    press(rater, "Start rating")
    with rater.expect_response(lambda response: response.status == 204):
        rater.get_by_label("2", exact=True).first.check()
    # The rater leaves without a word, and comes back by the same link.
    rater.goto(link)
    press(rater, "Carry on rating")
    expect(rater.get_by_label("2", exact=True).first).to_be_checked()
    check_page(rater)
    for _ in range(2):
        for entry in rater.locator(".entry").all():
            is_gold = "Zorblat" in entry.inner_text()
            for choice in entry.get_by_label("5" if is_gold else "2", exact=True).all():
                choice.check()
        with rater.expect_navigation():
            press(rater, "Next")
    expect(rater.get_by_text("You have rated everything")).to_be_visible()

    press(researcher, "Results")
    expect(researcher.get_by_role("row", name="(e) Rival")).to_contain_text("2.00")
    expect(researcher.get_by_role("row", name="(f) GOLD")).to_contain_text("5.00")
    check_page(researcher)
    press(researcher, "Side by side")
    expect(researcher.get_by_role("row", name="GOLD Zorblat")).to_have_count(2)
