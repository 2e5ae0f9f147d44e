"""A troll cannot put words in the character's mouth."""

from datetime import timedelta
from functools import partial
from itertools import permutations

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.likes import set_like
from roleplay.actions.members import remove_member, set_role
from roleplay.actions.moderation import moderate
from roleplay.actions.posts import ask_question, post_answer, set_official
from roleplay.actions.trust import approve, demote, establish
from roleplay.models import Answer, Question, Revision, User
from roleplay.queries.fans import is_trusted
from roleplay.queries.posts import sayable_answers, visible_answers


@pytest.fixture
def waiting(question, newcomer):
    return post_answer(question, newcomer, "さかな")[0]


def is_said(answer, to=None):
    return sayable_answers(answer.character, to and to.pk).filter(pk=answer.pk).exists()


def likes_of(answer):
    return Revision.objects.values_list("likes", "trusted_likes").get(current_of=answer)


def test_a_newcomers_answer_is_shown_but_said_to_them_alone(waiting, newcomer, bob):
    assert waiting in visible_answers(waiting.character)
    assert [is_said(waiting, fan) for fan in (newcomer, bob, None)] == [True, False, False]


def test_established_fans_and_staff_go_at_once(question, bob, moderator, owner, admin):
    assert all(is_said(post_answer(question, u, "肉")[0]) for u in (bob, moderator, owner, admin))


def test_approval_makes_the_answer_fresh_to_the_bot(web, waiting, moderator):
    form = {"action": "approve", "answer": waiting.pk, "revision": waiting.revision_id}
    assert "Done for 1 post" in web(moderator).post("/c/mike/moderation/", form, follow=True).text
    assert is_said(waiting) and Answer.objects.get().published_change > waiting.published_change


def test_two_established_likes_approve(waiting, answer, alice, bob):
    set_like(waiting, alice, True)
    assert not is_said(waiting)
    set_like(waiting, bob, True)
    assert is_said(waiting) and likes_of(waiting) == (2, 2)


def test_a_moderators_like_and_an_owners_pin_approve(question, waiting, newcomer, moderator):
    other = post_answer(question, newcomer, "えび")[0]
    set_like(waiting, moderator, True)
    set_official(other, True)
    assert is_said(waiting) and is_said(other)


def test_a_ring_of_fresh_accounts_gets_nowhere(character, question, answer):
    ring = [User.objects.create(username=f"sock{n}") for n in range(4)]
    posts = {fan: [post_answer(question, fan, f"{n}")[0] for n in range(3)] for fan in ring}
    for fan, friend in permutations(ring, 2):
        for post in [*posts[friend], answer]:
            set_like(post, fan, True)
    assert list(sayable_answers(character)) == [answer]
    assert not any(is_trusted(character, fan) for fan in ring)
    assert likes_of(answer) == (4, 0)


def test_three_approved_answers_establish_and_earlier_likes_then_count(
    character, question, waiting, alice, bob, moderator
):
    set_like(waiting, bob, True)
    set_like(waiting, alice, True)
    for text in "一二三":
        assert not is_trusted(character, alice) and not is_said(waiting)
        approve(post_answer(question, alice, text)[0], moderator)
    assert is_said(post_answer(question, alice, "四")[0]) and is_said(waiting)

    demote(character, alice, moderator)
    approve(post_answer(question, alice, "五")[0], moderator)
    assert not is_trusted(character, alice) and likes_of(waiting) == (2, 1)


def test_likes_count_while_their_fan_has_a_role(character, answer, newcomer, owner):
    set_like(answer, newcomer, True)
    set_role(character, newcomer, "researcher", owner)
    assert likes_of(answer) == (1, 1)
    remove_member(character, newcomer, owner)
    assert likes_of(answer) == (1, 0)
    set_like(answer, newcomer, False)
    assert likes_of(answer) == (0, 0)


def test_approval_likes_and_pins_never_land_on_words_swapped_in(waiting, newcomer, bob, moderator):
    read = Answer.objects.get()
    edit_answer(waiting, newcomer, "悪口")
    args = (waiting.character, moderator, "approve")
    assert moderate(*args, answers=[waiting.pk], revisions=[read.revision_id]) == 0
    assert not approve(read, moderator)
    for late in (
        partial(set_like, read, bob, True),
        partial(set_like, waiting, bob, True, read.revision_id),
        partial(set_official, waiting, True, revision=read.revision_id),
    ):
        with pytest.raises(PermissionDenied, match="just changed"):
            late()
    assert not is_said(waiting) and likes_of(waiting) == (0, 0)


def test_a_question_swapped_while_a_fan_types_gets_no_free_pass(character, newcomer, alice):
    establish(character, alice)
    asked = ask_question(character, newcomer, "猫は好き？")[0]
    read = Question.objects.get()
    edit_question(asked, newcomer, "いじめは好き？")
    assert not is_said(post_answer(read, alice, "大好き")[0])
    Question.objects.update(edited_at=timezone.now() - timedelta(hours=2))
    assert is_said(post_answer(read, alice, "嫌い")[0])


def test_an_owner_can_let_newcomers_straight_in(web, question, owner, newcomer):
    form = {"section": "newcomers", "likes_to_approve": 2, "answers_to_establish": 3}
    assert web(owner).post("/c/mike/members/", form).status_code == 302
    assert is_said(post_answer(question, newcomer, "さかな")[0])


def test_parallel_likes_approve_once(at_once, character, waiting):
    fans = [User.objects.create(username=f"fan{n}") for n in range(5)]
    for fan in fans:
        establish(character, fan)
    assert not any(at_once([partial(set_like, Answer.objects.get(), fan, True) for fan in fans]))
    character.refresh_from_db()
    assert is_said(waiting) and likes_of(waiting) == (5, 5) and character.changes == 1 + 5 + 1
