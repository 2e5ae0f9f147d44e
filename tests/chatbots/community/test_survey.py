import pytest
from django.template.loader import render_to_string

from roleplay.actions.moderation import ban

PAGE = "/c/moth/survey/"


def scores(usability, willingness, enjoyment):
    return {"usability": usability, "willingness": willingness, "enjoyment": enjoyment}


@pytest.fixture
def is_invited(moth, rf):
    def shown(fan):
        request = rf.get("/")
        request.user = fan
        return PAGE in render_to_string(
            "chatbots/survey_invitation.html", {"character": moth}, request
        )

    return shown


def test_each_fan_counts_once(moth, web, table, alice, bob, newcomer, owner):
    web(alice).post(PAGE, scores(1, 1, 1))
    web(alice).post(PAGE, scores(4, 5, 3))
    web(alice).post(f"{PAGE}decline/")
    web(bob).post(PAGE, scores(3, 5, 5))
    web(owner).post(f"{PAGE}decline/")
    web(newcomer).post(PAGE, scores(1, 1, 1))
    ban(moth, newcomer, owner)
    assert table("survey") == {
        "Usability of the site": ["3.5", "2", "0", "0", "1", "1", "0"],
        "Willingness for future use": ["5.0", "2", "0", "0", "0", "0", "2"],
        "Enjoyment of role playing": ["4.0", "2", "0", "0", "1", "0", "1"],
    }
    assert web(alice).get(PAGE).text.count(" checked") == 3


@pytest.mark.parametrize("bad", ["", 0, 6, "five"])
def test_a_bad_score_keeps_the_others(bad, moth, web, alice):
    response = web(alice).post(PAGE, scores(4, bad, 2))
    assert response.status_code == 400
    assert "Choose a number from 1 to 5." in response.text
    assert response.text.count(" checked") == 2
    assert not moth.survey_responses.exists()


def test_guests_are_sent_to_sign_in(web):
    assert "login" in web().post(PAGE, scores(5, 5, 5)).url


@pytest.mark.parametrize("path", ["", "decline/"])
def test_a_fan_is_invited_from_the_fifth_answer_until_they_respond(
    path, is_invited, teach, web, alice, bob
):
    for number in range(5):
        assert not is_invited(alice)
        teach(f"Question {number}?", "Yes")
    assert is_invited(alice) and not is_invited(bob)
    web(alice).post(PAGE + path, scores(5, 5, 5))
    assert not is_invited(alice)
