from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.actions.moderation import moderate
from roleplay.actions.posts import ask_question, post_answer
from roleplay.exchange.reading import read_import
from roleplay.models import Character, Visibility
from roleplay.queries.notifications import unread_count


def test_everyone_who_asked_is_told_of_answers(web, character, question, alice, bob, newcomer):
    for fan in (newcomer, alice):
        ask_question(character, fan, question.text)
    for text in ("さんま", "まぐろ"):
        post_answer(question, alice, text)
    assert [unread_count(fan) for fan in (bob, newcomer, alice)] == [1, 1, 0]
    assert 'class="unread">1<' in web(bob).get("/").text
    assert question.get_absolute_url() in web(bob).get("/notifications/").text
    assert (unread_count(bob), unread_count(newcomer)) == (0, 1)
    post_answer(question, alice, "あじ")
    assert unread_count(bob) == 1


def test_an_import_answers_too(character, question, bob, tmp_path):
    (tmp_path / "a.csv").write_text(f"question,answer\n{question.text},さんま\n", encoding="utf-8")
    import_rows(character, read_import(tmp_path / "a.csv", "ja"))
    assert unread_count(bob) == 1


def test_an_author_hears_of_likes_and_follow_ups(web, character, answer, alice, bob):
    set_like(answer, bob, True)
    ask_question(character, bob, "なんで？", answer)
    ask_question(character, alice, "それから？", answer)
    page = web(alice).get("/notifications/")
    assert [news.kind for news in page.context["page"].items] == ["followed_up", "liked"]


def test_news_goes_with_its_post_or_its_character(web, character, answer, alice, bob, owner):
    def news():
        return [len(web(fan).get("/notifications/").context["page"].items) for fan in (alice, bob)]

    set_like(answer, bob, True)
    moderate(character, owner, "hide", answers=[answer.pk])
    assert news() == [0, 0]
    moderate(character, owner, "restore", answers=[answer.pk])
    Character.objects.update(visibility=Visibility.INVITE_ONLY)
    assert unread_count(bob) == 0 and news() == [0, 0]
    Character.objects.update(visibility=Visibility.PUBLIC)
    assert news() == [1, 1]
