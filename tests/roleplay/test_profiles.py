from roleplay.actions.posts import post_answer
from roleplay.models import Answer, Character, Role, Visibility


def test_only_its_author_sees_how_often_the_bot_said_an_answer(web, answer, alice, bob):
    Answer.objects.update(times_said=1234)
    assert "The bot has said this 1,234 times." in web(alice).get("/c/mike/").text
    assert "The bot has used your answers 1,234 times." in web(alice).get("/fans/alice/").text
    others = web(bob).get("/fans/alice/").text
    assert "かつお節" in others and "1,234" not in others


def test_a_newcomer_sees_that_their_answer_waits(web, question, newcomer, bob):
    post_answer(question, newcomer, "さんま")
    assert "Waiting for approval" in web(newcomer).get("/fans/nina/").text
    assert "Waiting for approval" not in web(bob).get("/fans/nina/").text


def test_a_profile_shows_nothing_of_an_invite_only_character(web, character, answer, bob, newcomer):
    Character.objects.update(visibility=Visibility.INVITE_ONLY, colour="#123456")
    character.memberships.create(user=bob, role=Role.FAN)
    for visitor in (None, newcomer):
        page = web(visitor).get("/fans/alice/?character=mike").text
        assert "No posts to show yet." in page
        assert not any(trace in page for trace in ("ミケ", "/c/mike", "かつお節", "123456"))
    assert "かつお節" in web(bob).get("/fans/alice/").text


def test_a_name_that_postgresql_cannot_hold_is_not_found(web):
    assert web().get("/fans/a%00/").status_code == 404
