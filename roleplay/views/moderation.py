from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_safe

from roleplay.actions.moderation import FAN_ACTIONS, moderate
from roleplay.actions.rules import set_blocked_words
from roleplay.forms import refusals_shown_in
from roleplay.models import Character
from roleplay.queries.characters import Need, get_character
from roleplay.queries.fans import fans_of
from roleplay.queries.moderation import QUEUES, log_of, posts_in
from roleplay.queries.rules import rules_of
from roleplay.trust_forms import BlockedWordsForm, BulkForm, as_id
from roleplay.validation import UNSTORABLE
from roleplay.views.accounts import posted, signed_in
from roleplay.views.layout import refusals_as_messages, render_character_page
from roleplay.views.paging import page_of

QUEUE_NAMES = {
    "waiting": gettext_lazy("Waiting for approval"),
    "reported": gettext_lazy("Reported"),
    "answers": gettext_lazy("Newest answers"),
    "questions": gettext_lazy("Newest questions"),
    "hidden": gettext_lazy("Hidden"),
}


def render_section(
    request: HttpRequest, template: str, character: Character, section: str, **context: Any
) -> HttpResponse:
    context |= {
        "section": section,
        "queues": QUEUE_NAMES,
        "has_work": [name for name in ("waiting", "reported") if QUEUES[name](character).exists()],
    }
    return render_character_page(request, template, character, "moderation", **context)


def act_on_posts(request: HttpRequest, character: Character) -> HttpResponse:
    form = BulkForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    action, questions, answers, revisions = (
        form.cleaned_data[name] for name in ("action", "question", "answer", "revision")
    )
    with refusals_as_messages(request):
        count = moderate(character, signed_in(request), action, questions, answers, revisions)
        if count:
            done = ngettext("Done for %(count)d post.", "Done for %(count)d posts.", count)
            messages.success(request, done % {"count": count})
        if not questions and not answers:
            messages.info(request, _("Tick some posts first."))
        elif action == "approve" and count < len(answers):
            messages.info(request, _("Some were skipped: edited meanwhile, or already approved."))
        elif not count:
            messages.info(request, _("Nothing changed."))
    then = request.POST.get("next", "")
    is_safe = then.startswith("/") and url_has_allowed_host_and_scheme(then, None)
    return redirect(then if is_safe else request.get_full_path())


@login_required
def queue_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MODERATE)
    if request.method == "POST":
        return act_on_posts(request, character)
    name = request.GET.get("queue", "")
    name = name if name in QUEUES else "waiting"
    page = page_of(request, QUEUES[name](character))
    posts = posts_in(character, page.items)
    return render_section(request, "moderation/queue.html", character, name, page=page, posts=posts)


@login_required
def fans_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MODERATE)
    fans = fans_of(character)
    if request.method == "POST":
        action = FAN_ACTIONS.get(request.POST.get("action", ""))
        if action is None:
            raise BadRequest
        fan = get_object_or_404(fans, user=as_id(request.POST.get("user", ""))).user
        assert fan
        with refusals_as_messages(request):
            action(character, fan, signed_in(request))
            messages.success(request, _("Saved."))
        return redirect(request.get_full_path())
    if "user" in request.GET:
        fans = fans.filter(user=as_id(request.GET["user"]))
    if name := UNSTORABLE.sub("", request.GET.get("name", "")[:150]).strip():
        fans = fans.filter(user__username__icontains=name)
    page = page_of(request, fans)
    return render_section(request, "moderation/fans.html", character, "fans", page=page, name=name)


@login_required
def blocked_words_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MODERATE)
    form = BlockedWordsForm(posted(request), initial={"words": rules_of(character).blocked_words})
    if form.is_valid():
        with refusals_shown_in(form):
            set_blocked_words(character, signed_in(request), form.cleaned_data["words"])
            messages.success(request, _("Saved."))
            return redirect(request.path)
    return render_section(request, "moderation/blocked_words.html", character, "words", form=form)


@login_required
@require_safe
def log_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MODERATE)
    page = page_of(request, log_of(character))
    return render_section(request, "moderation/log.html", character, "log", page=page)
