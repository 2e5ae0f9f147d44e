"""Stored counts and rankings equal a plain count, after any order of actions."""

from collections import Counter
from contextlib import suppress

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from roleplay.actions import moderation
from roleplay.actions.accounts import delete_account
from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.actions.members import remove_member, set_role
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.trust import demote, establish
from roleplay.exchange.rows import Row
from roleplay.models import Answer, Like, Question, Revision, Role, Status, User
from roleplay.queries.fans import is_trusted
from roleplay.queries.ranking import Ranking, next_milestone, periods


class Move:
    """One action, whose numbers pick a fan and a post among those that there are by then."""

    def __init__(self, character, owner, fan, post):
        self.character, self.owner = character, owner
        fans = list(User.objects.exclude(pk=owner.pk).order_by("pk"))
        answers, questions = (
            list(Answer.objects.order_by("pk")),
            list(Question.objects.order_by("pk")),
        )
        self.fan = fans[fan % len(fans)] if fans else owner
        self.answer, self.question = answers[post % len(answers)], questions[post % len(questions)]
        self.text = f"Text {post % 3}"

    def moderate(self, action, post):
        moderation.moderate(self.character, self.owner, action, **{f"{post.kind}s": [post.pk]})


ACTIONS = {
    "like": lambda m: set_like(m.answer, m.fan, True),
    "unlike": lambda m: set_like(m.answer, m.fan, False),
    "ask": lambda m: ask_question(m.character, m.fan, m.text),
    "answer": lambda m: post_answer(m.question, m.fan, m.text),
    "import": lambda m: import_rows(m.character, [Row("Text 0", m.text, likes=2)]),
    "edit answer": lambda m: edit_answer(m.answer, m.answer.author or m.fan, m.text),
    "edit question": lambda m: edit_question(m.question, m.question.author or m.fan, m.text),
    "delete answer": lambda m: delete_post(m.answer, m.answer.author or m.fan),
    "delete question": lambda m: delete_post(m.question, m.question.author or m.fan),
    "approve": lambda m: m.moderate("approve", m.answer),
    "hide answer": lambda m: m.moderate("hide", m.answer),
    "hide question": lambda m: m.moderate("hide", m.question),
    "restore answer": lambda m: m.moderate("restore", m.answer),
    "restore question": lambda m: m.moderate("restore", m.question),
    "ban": lambda m: moderation.ban(m.character, m.fan, m.owner),
    "unban": lambda m: moderation.unban(m.character, m.fan, m.owner),
    "establish": lambda m: establish(m.character, m.fan, m.owner),
    "demote": lambda m: demote(m.character, m.fan, m.owner),
    "make moderator": lambda m: set_role(m.character, m.fan, Role.MODERATOR, m.owner),
    "remove member": lambda m: remove_member(m.character, m.fan, m.owner),
    "leave": lambda m: m.fan != m.owner and delete_account(m.fan, keep_posts=True),
    "leave and erase": lambda m: m.fan != m.owner and delete_account(m.fan, keep_posts=False),
}
moves = st.tuples(
    st.sampled_from([*ACTIONS, "like", "like", "like"]), st.integers(0, 2), st.integers(0, 5)
)


@pytest.fixture
def lively(character, alice, bob, newcomer):
    """Three fans have each asked and answered, and like one another's answers."""
    fans = [alice, bob, newcomer]
    establish(character, alice)
    questions = [ask_question(character, fan, f"Text {n}")[0] for n, fan in enumerate(fans)]
    for question, author, admirer in zip(
        questions, [alice, newcomer, bob], [bob, alice, newcomer], strict=True
    ):
        set_like(post_answer(question, author, "Yes")[0], admirer, True)


def check_likes(character):
    likes = list(Like.objects.select_related("user"))
    assert all(like.is_trusted == is_trusted(character, like.user) for like in likes)
    for revision in Revision.objects.all():
        own = [like for like in likes if like.revision_id == revision.pk]
        assert revision.likes == revision.imported_likes + len(own)
        assert revision.trusted_likes == revision.imported_likes + sum(x.is_trusted for x in own)


def check_rankings(character):
    questions = {question.pk: question for question in Question.objects.all()}
    standing = [answer for answer in Answer.objects.all() if answer.status == Status.VISIBLE]
    counts = Counter(answer.question_id for answer in standing)
    assert all(question.answer_count == counts[pk] for pk, question in questions.items())

    answers = [a for a in standing if questions[a.question_id].status == Status.VISIBLE]
    asked = [q for q in questions.values() if q.status == Status.VISIBLE]
    assert next_milestone(character).answers == len(answers)
    names = dict(User.objects.values_list("pk", "username"))
    liked = Counter(Like.objects.values_list("revision", flat=True))
    scores = {"posts": Counter(), "likes": Counter()}
    for post in (post for post in [*asked, *answers] if post.author_id):
        scores["posts"][names[post.author_id]] += 1
        scores["likes"][names[post.author_id]] += liked[getattr(post, "revision_id", None)]
    for by, score in scores.items():
        expected = {
            name: (1 + sum(other > own for other in score.values()), own)
            for name, own in (+score).items()
        }
        for period in ("all", "week"):
            ranking = Ranking(character, periods()[period], by)
            places = ranking.places(list(ranking.standings()))
            assert {
                place.username: (place.rank, getattr(place, by)) for place in places
            } == expected


@settings(max_examples=50)
@given(moves=st.lists(moves, min_size=6, max_size=16))
def test_counts_and_rankings_hold_after_any_actions(lively, character, owner, undone, moves):
    with undone():
        for name, fan, post in moves:
            move = Move(character, owner, fan, post)
            with suppress(ValidationError, PermissionDenied):
                ACTIONS[name](move)
                if name in ("like", "unlike"):
                    given = Like.objects.filter(user=move.fan, revision=move.answer.revision_id)
                    assert given.count() == (name == "like")
            check_likes(character)
            check_rankings(character)
