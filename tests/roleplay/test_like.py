from functools import partial

from roleplay.actions.likes import set_like
from roleplay.models import Character, Like, Revision, User


def counts():
    return Like.objects.count(), Revision.objects.get().likes, Character.objects.get().changes


def test_a_like_is_set_and_not_toggled(web, answer, bob):
    press = partial(web(bob).post, f"/c/mike/a/{answer.pk}/like/", headers={"HX-Request": "true"})
    for _ in range(2):
        assert 'aria-pressed="true"' in press({"liked": "1"}).text
        assert counts() == (1, 1, 2)
    for _ in range(2):
        assert 'aria-pressed="false"' in press({"liked": "0"}).text
        assert counts() == (0, 0, 3)


def test_likes_through_the_api_add_to_imported_ones(api, answer, bob):
    Revision.objects.update(imported_likes=7)
    url = f"/api/v1/characters/mike/answers/{answer.pk}/like/"
    liked, unliked = api(bob).put(url).json(), api(bob).delete(url).json()
    assert [(a["likes"], a["liked"]) for a in (liked, unliked)] == [(8, True), (7, False)]


def test_a_like_is_shown_only_to_its_fan(web, answer, bob, owner):
    set_like(answer, bob, True)
    pressed = ['aria-pressed="true"' in web(fan).get("/c/mike/").text for fan in (bob, owner, None)]
    assert pressed == [True, False, False]


def test_nobody_likes_their_own_answer(web, answer, alice):
    response = web(alice).post(f"/c/mike/a/{answer.pk}/like/", {"liked": "1"})
    assert response.status_code == 403 and "your own answer" in response.text
    assert counts() == (0, 0, 1)


def test_a_guests_like_opens_the_sign_in_page(web, answer):
    response = web().post(f"/c/mike/a/{answer.pk}/like/", headers={"HX-Request": "true"})
    assert response["HX-Redirect"] == f"/accounts/login/?next={answer.get_absolute_url()}"


def test_parallel_double_clicks_leave_the_count_right(at_once, answer):
    fans = [User.objects.create(username=f"fan{n}") for n in range(8)]
    assert not any(at_once([partial(set_like, answer, fan, True) for fan in fans * 2]))
    assert counts() == (8, 8, 9)
    assert not any(at_once([partial(set_like, answer, fan, False) for fan in fans[:5] * 2]))
    assert counts() == (3, 3, 14)
