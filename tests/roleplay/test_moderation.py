import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from roleplay.actions.accounts import password_reset_link
from roleplay.actions.likes import set_like
from roleplay.actions.members import create_invite_link, join
from roleplay.actions.moderation import ban, hide, restore, unban
from roleplay.actions.posts import ask_question, post_answer, set_official
from roleplay.actions.reports import report_post
from roleplay.actions.terms import publish_terms
from roleplay.models import Answer, Character, Question, Report, Revision, Standing, User
from roleplay.queries.fans import is_trusted
from roleplay.queries.moderation import QUEUES
from roleplay.queries.posts import sayable_answers, visible_answers, visible_questions

API = "/api/v1/characters/mike"
PAGE = "/c/mike/moderation/"


def test_reports_gather_in_the_queue_until_dismissed(web, api, question, answer, bob, moderator):
    for note in ("first", "<b>rude</b>"):
        web(bob).post(
            f"/c/mike/posts/answer/{answer.pk}/report/", {"reason": "abuse", "note": note}
        )
    for post in (question, answer):
        sent = api(moderator).post(f"{API}/{post.kind}s/{post.pk}/report/", {"reason": "spam"})
        assert sent.status_code == 204
    queue = api(moderator).get(f"{API}/moderation/posts/?queue=reported").json()["results"]
    assert [(post["kind"], len(post["reports"])) for post in queue] == [
        ("answer", 2),
        ("question", 1),
    ]
    assert "&lt;b&gt;rude" in web(moderator).get(f"{PAGE}?queue=reported").text

    web(moderator).post(PAGE, {"action": "dismiss", "answer": answer.pk, "question": question.pk})
    assert "No reports are open" in web(moderator).get(f"{PAGE}?queue=reported").text
    assert sayable_answers(answer.character).exists()


def test_hiding_and_restoring_in_bulk(web, character, question, answer, alice, bob, moderator):
    ids = [answer.pk, post_answer(question, alice, "まぐろ")[0].pk]
    set_official(answer, True)
    report_post(answer, bob, "spam")
    web(moderator).post(PAGE, {"action": "hide", "answer": ids})
    character.refresh_from_db()
    assert not visible_answers(character).exists() and not Report.objects.get().is_open
    assert Question.objects.values_list("answer_count", "official_answer").get() == (0, None)
    assert not Standing.objects.filter(user=alice).exists()
    assert "まぐろ" in web(moderator).get(f"{PAGE}?queue=hidden").text

    web(moderator).post(PAGE, {"action": "restore", "answer": ids})
    assert sayable_answers(character).filter(published_change__gt=character.changes).count() == 2
    assert Question.objects.get().answer_count == 2 and Standing.objects.filter(user=alice).exists()


def test_a_hidden_question_comes_back_though_asked_anew(character, answer, alice, moderator):
    hide(answer.question, moderator)
    assert not visible_answers(character).exists()
    anew = ask_question(character, alice, answer.question.text)[0]
    assert restore(answer.question, moderator)
    assert sayable_answers(character).get().published_change > answer.published_change
    assert ask_question(character, alice, anew.text) == (anew, False)


def test_a_moderator_reaches_only_their_own_characters_posts(api, answer, owner):
    owner.memberships.create(character=Character.objects.create(slug="x"), role="owner")
    body = {"action": "hide", "answers": [answer.pk], "questions": [answer.question_id]}
    assert api(owner).post("/api/v1/characters/x/moderation/posts/", body).json() == {"changed": 0}


def test_a_ban_hides_posts_and_withdraws_likes_and_what_they_approved(
    api, character, question, answer, alice, bob, newcomer, moderator
):
    vouched, earlier = (post_answer(question, fan, "えび")[0] for fan in (newcomer, alice))
    ask_question(character, alice, "名前は？")
    hide(earlier, moderator)
    for fan in (alice, bob):
        set_like(vouched, fan, True)
    assert vouched in sayable_answers(character)

    api(moderator).post(f"{API}/moderation/fans/", {"action": "ban", "username": "Alice"})
    assert list(visible_answers(character)) == [vouched] and not sayable_answers(character).exists()
    assert list(visible_questions(character)) == [question]
    assert Revision.objects.values_list("likes", "trusted_likes").get(answer=vouched) == (1, 1)
    assert {standing.likes for standing in newcomer.standings.all()} == {1}
    with pytest.raises(PermissionDenied, match="banned"):
        post_answer(question, alice, "もどった")
    with pytest.raises(PermissionDenied, match="banned"):
        set_like(vouched, alice, True)

    unban(character, alice, moderator)
    assert set(visible_answers(character)) == {answer, vouched}
    assert visible_questions(character).count() == 2 and not is_trusted(character, alice)


def test_staff_cannot_be_banned(web, character, question, owner, admin, moderator):
    for staff in (owner, admin, moderator):
        with pytest.raises(ValidationError, match="Staff"):
            ban(character, staff, moderator)
    ids = [post_answer(question, user, "肉")[0].pk for user in (owner, question.author)]
    web(moderator).post(PAGE, {"action": "ban", "answer": ids})
    assert Answer.objects.get(status="visible").author == owner


def test_the_log_says_who_did_what(web, api, answer, alice, moderator, owner):
    web(moderator).post(PAGE, {"action": "hide", "answer": answer.pk})
    web(moderator).post(f"{PAGE}fans/", {"action": "ban", "user": alice.pk})
    web(owner).post(
        "/c/mike/members/", {"section": "role", "username": "bob", "role": "researcher"}
    )
    log = api(moderator).get(f"{API}/moderation/log/").json()["results"]
    assert [(entry["actor"], entry["deed"], entry["fan"]) for entry in log[:3]] == [
        ("olive", "role", "bob"),
        ("moe", "ban", "alice"),
        ("moe", "hide", "alice"),
    ]
    page = web(moderator).get(f"{PAGE}log/").text
    assert "Researcher" in page and "かつお節にゃ" in page


@pytest.mark.parametrize(
    ("path", "form", "status"),
    [
        ("", {"action": "burn"}, 400),
        ("", {"action": "hide", "answer": ["x", "9" * 30]}, 302),
        ("", {"action": "hide", "answer": range(101)}, 302),
        ("", {"action": "hide", "next": "//example.com/"}, 302),
        ("fans/", {"action": "ban", "user": "²"}, 404),
        ("words/", {"words": "あ" * 51}, 400),
    ],
)
def test_bad_input_changes_nothing(web, answer, moderator, path, form, status):
    response = web(moderator).post(PAGE + path, form)
    assert response.status_code == status and response.get("Location", PAGE) == PAGE
    assert visible_answers(answer.character).exists()


def test_lists_make_the_same_queries_at_any_size(web, character, admin):
    urls = [f"{PAGE}?queue={name}" for name in QUEUES]
    urls += [f"{API}/moderation/posts/?queue={name}" for name in QUEUES]
    urls += [f"{PAGE}fans/", f"{PAGE}log/", f"{API}/moderation/log/", "/c/mike/members/"]
    urls += ["/accounts/", "/accounts/reset-links/", "/accounts/data/"]
    client = web(admin)

    def count_after_adding(names):
        for name in names:
            fan = User.objects.create(username=name)
            join(create_invite_link(character, admin), fan)
            password_reset_link(fan, admin)
            version = publish_terms(character, admin, name, "CC0").version
            ask_question(character, admin, f"{name}の猫", terms=version)
            for text, deed in (("a", hide), ("b", lambda post, by: report_post(post, by, "spam"))):
                question = ask_question(character, fan, name + text, terms=version)[0]
                deed(post_answer(question, fan, text)[0], admin)
                deed(question, admin)
        counts = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[url] = len(queries)
        return counts

    assert count_after_adding("a") == count_after_adding("bcdefg")


@pytest.mark.parametrize(
    "body",
    [
        '{"action": "\\ud800", "username": "\\u0000", "password": "\\ud800", "words": ["\\ud800"]}',
        '{"action": "ban", "username": "\\ud800", "answers": [1e30], "password": "x"}',
        "[" * 100_000,
    ],
    ids=["surrogate", "huge", "nested"],
)
def test_bad_json_is_refused(api, answer, moderator, body):
    paths = ("moderation/posts/", "moderation/fans/", f"answers/{answer.pk}/report/")
    for url in ("/api/v1/token/", *(f"{API}/{path}" for path in paths)):
        assert api(moderator).post(url, body, content_type="application/json").status_code == 400
