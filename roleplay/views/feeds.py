from django.http import HttpRequest, HttpResponse

from roleplay.forms import QuestionForm
from roleplay.queries.characters import get_character
from roleplay.queries.feeds import most_liked_answers, new_answers, unanswered_questions
from roleplay.queries.ranking import next_milestone
from roleplay.views.held_posts import submitted
from roleplay.views.layout import render_character_page
from roleplay.views.paging import page_of
from roleplay.views.posting import send_question

WAITING_SHOWN = 2


def character_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    form = QuestionForm(submitted(request))
    if response := send_question(request, form, character):
        return response

    feed = request.GET.get("feed")
    waiting = None
    if feed == "unanswered":
        page = page_of(request, unanswered_questions(character))
    elif feed == "liked":
        page = page_of(request, most_liked_answers(character, request.user))
    else:
        feed, page = "new", page_of(request, new_answers(character, request.user))
        if page.number == 1:
            waiting = unanswered_questions(character)[:WAITING_SHOWN]
    return render_character_page(
        request,
        "roleplay/feed.html",
        character,
        "posts",
        form=form,
        feed=feed,
        page=page,
        waiting=waiting,
        milestone=next_milestone(character),
    )
