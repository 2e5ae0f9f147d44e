from roleplay.actions.likes import set_like
from roleplay.actions.posts import post_answer, set_official
from roleplay.queries.posts import answers_to


def test_the_owner_pins_and_unpins_on_the_page(web, answer, owner):
    url = f"/c/mike/a/{answer.pk}/official/"
    assert "badge official" in web(owner).post(url, {"official": "1"}, follow=True).text
    assert "badge official" not in web(owner).post(url, {"official": "0"}, follow=True).text


def test_the_one_official_answer_comes_before_the_most_liked(api, question, answer, bob, admin):
    rival, _ = post_answer(question, bob, "またたび")
    set_like(answer, bob, True)
    assert list(answers_to(question, bob)) == [answer, rival]
    for pinned in (answer, rival):
        api(admin).put(f"/api/v1/characters/mike/answers/{pinned.pk}/official/")
    api(admin).delete(f"/api/v1/characters/mike/answers/{answer.pk}/official/")
    assert [(a, a.is_official) for a in answers_to(question, bob)] == [
        (rival, True),
        (answer, False),
    ]


def test_only_a_real_change_is_counted(character, answer):
    for official, changes in [(False, 1), (True, 2), (True, 2), (False, 3)]:
        set_official(answer, official)
        character.refresh_from_db()
        assert character.changes == changes


def test_a_fan_cannot_pin(web, api, answer, alice):
    assert web(alice).post(f"/c/mike/a/{answer.pk}/official/", {"official": "1"}).status_code == 403
    assert (
        api(alice).put(f"/api/v1/characters/mike/answers/{answer.pk}/official/").status_code == 403
    )
