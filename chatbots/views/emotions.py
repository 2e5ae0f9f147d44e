from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from chatbots.engine.emotion.analysis import normalised_entropy
from chatbots.queries.emotions import emotion_counts, emotion_summary
from roleplay.queries.characters import Need, get_character
from roleplay.queries.posts import visible_questions
from roleplay.views.layout import render_character_page
from roleplay.views.paging import page_of


@login_required
@require_safe
def emotions_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.RESEARCH)
    contested = visible_questions(character).filter(answer_count__gt=1)
    page = page_of(request, contested.order_by("-answer_count", "-pk"))
    counts = emotion_counts(character, [question.pk for question in page.items])
    return render_character_page(
        request,
        "chatbots/emotions.html",
        character,
        "emotions",
        emotions=emotion_summary(character),
        page=page,
        entropies=[(question, normalised_entropy(counts[question.pk])) for question in page.items],
    )
