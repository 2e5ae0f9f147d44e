"""What a fan can do from a post's menu: edit, delete and report."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from roleplay import limits
from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.reports import report_post
from roleplay.forms import AnswerForm, QuestionForm, refusals_shown_in
from roleplay.models import Answer
from roleplay.queries.characters import Need, get_character
from roleplay.queries.fans import refuse_banned
from roleplay.queries.moderation import get_post
from roleplay.queries.posts import refuse_unless_author
from roleplay.trust_forms import ReportForm
from roleplay.views.accounts import posted, signed_in
from roleplay.views.layout import render_character_page


@login_required
def edit(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    character, fan = get_character(request.user, slug, Need.POST), signed_in(request)
    post = get_post(character, kind, pk)
    refuse_unless_author(post, fan)
    if isinstance(post, Answer):
        form: AnswerForm | QuestionForm = AnswerForm(posted(request), initial=vars(post.revision))
    else:
        form = QuestionForm(posted(request), initial={"text": post.text})
    if form.is_valid():
        with refusals_shown_in(form):
            limits.enforce(request, "post")
            given = {**form.cleaned_data, "terms": request.POST.get("terms")}
            if isinstance(post, Answer):
                edit_answer(post, fan, **given)
            else:
                edit_question(post, fan, **given)
            messages.success(request, _("Your post is changed."))
            return redirect(post)
    return render_character_page(
        request, "moderation/edit.html", character, "posts", post=post, form=form
    )


@login_required
def delete(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    """Open to banned fans and on a paused character too: the words are the author's."""
    character = get_character(request.user, slug)
    post = get_post(character, kind, pk, or_hidden=True)
    refuse_unless_author(post, request.user)
    if request.method == "POST":
        delete_post(post, signed_in(request))
        messages.success(request, _("Your post is deleted."))
        return redirect(character)
    return render_character_page(request, "moderation/delete.html", character, "posts", post=post)


@login_required
def report(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug)
    refuse_banned(character, request.user)
    post, form = get_post(character, kind, pk), ReportForm(posted(request))
    if form.is_valid():
        with refusals_shown_in(form):
            limits.enforce(request, "report")
            report_post(post, signed_in(request), **form.cleaned_data)
            messages.success(request, _("Thank you. The moderators will look at it."))
            return redirect(post)
    return render_character_page(
        request, "moderation/report.html", character, "posts", post=post, form=form
    )
