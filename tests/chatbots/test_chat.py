import pytest

from chatbots.engine.weights import starter_weights
from chatbots.models import RANKER
from chatbots.views.explanation import SIGNAL_NAMES
from roleplay.actions.characters import update_character
from roleplay.jobs.claims import claim, report
from roleplay.jobs.requests import waiting_job

URL = "/c/moth/chat/"


def test_a_reply_shows_its_source_author_and_signals(teach, train, web):
    answer = teach("Favourite food?", "Wool")
    train()
    page = web().post(URL, {"text": "Your favourite food?"}).text
    assert 'name="previous" value="Wool"' in page
    why = page[page.index("Why this reply") :]
    for shown in ("Favourite food?", answer.get_absolute_url(), "alice", "Spelling shared by"):
        assert shown in why


@pytest.mark.parametrize("make", ["pretrained", "encoder", "letters"])
def test_every_signal_has_a_name_for_fans(make):
    assert starter_weights(make).signals.keys() <= SIGNAL_NAMES.keys()


def test_an_unsure_bot_uses_the_admins_words_and_offers_the_fans(moth, teach, web, alice):
    teach("Favourite food?", "Wool")
    assert "Shall we ask the fans?" in web().post(URL, {"text": "Quantum?"}).text
    update_character(moth, unsure_reply="Not in my catalogue.")
    page = web(alice).post(URL, {"text": "Quantum?"}).text
    assert "Not in my catalogue." in page and "Post this question for the fans" in page
    assert 'name="previous" value=""' in page


def test_text_stays_text(teach, web):
    teach("<i>Who?</i>", "<script>alert(1)</script>")
    page = web().post(URL, {"text": "<i>Who?</i>"}, HTTP_HX_REQUEST="true").text
    assert "&lt;script&gt;" in page and "<script>" not in page and "<i>" not in page


@pytest.mark.parametrize(("text", "message"), [("", "cannot be empty"), ("y" * 2001, "too long")])
def test_refused_text_stays_in_the_form(moth, web, text, message):
    response = web().post(URL, {"text": text, "previous": "Wool"})
    assert response.status_code == 400
    for kept in (message, f"{text}</textarea>", 'value="Wool"'):
        assert kept in response.text


def test_anyone_sees_training_progress(moth, web):
    assert "<progress" not in web().get(URL).text
    report(claim(waiting_job(moth, RANKER).pk), "seq2seq", 0.62)
    assert "62%" in web().get(URL).text
