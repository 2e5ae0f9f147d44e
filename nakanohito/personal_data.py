"""Everything that the site holds about one person, from both apps."""

from typing import Any

from django.apps import apps
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from roleplay import limits
from roleplay.models import User
from roleplay.views.accounts import signed_in

POST = "id character__slug status terms_version created_at edited_at"

# Each part of the file: the model, its way to the user, and the columns. A test fails for any
# relation to User that is neither here nor in WITHHELD.
PARTS = {
    "questions": ("roleplay.Question", "author", f"{POST} text parent"),
    "answers": (
        "roleplay.Answer",
        "author",
        f"{POST} question revision revision__text revision__emotion is_approved times_said",
    ),
    "revisions": ("roleplay.Revision", "answer__author", "id answer text emotion likes created_at"),
    "likes": ("roleplay.Like", "user", "revision__answer revision created_at"),
    "answers_judged": ("roleplay.Sighting", "user", "revision__answer revision"),
    "questions_asked": ("roleplay.Asker", "user", "question"),
    "notifications": ("roleplay.Notification", "user", "kind question answer is_read created_at"),
    "standings": ("roleplay.Standing", "user", "character__slug period questions answers likes"),
    "characters": (
        "roleplay.Contributor",
        "user",
        "character__slug pseudonym is_established banned_at",
    ),
    "roles": ("roleplay.Membership", "user", "character__slug role"),
    "terms_accepted": ("roleplay.Acceptance", "user", "character__slug version created_at"),
    "reports_made": ("roleplay.Report", "reporter", "question answer reason note created_at"),
    "moderation_by_you": ("roleplay.LogEntry", "actor", "character__slug deed created_at"),
    "moderation_of_you": (
        "roleplay.LogEntry",
        "fan",
        "character__slug deed question answer created_at",
    ),
    "surveys": (
        "chatbots.SurveyResponse",
        "user",
        "character__slug usability willingness enjoyment created_at",
    ),
    "api_keys": ("chatbots.ApiKey", "holder", "character__slug name created_at last_used_on"),
    "email_addresses": ("account.EmailAddress", "user", "email"),
    "other_sign_ins": ("socialaccount.SocialAccount", "user", "provider uid date_joined"),
    "api_token": ("authtoken.Token", "user", "created"),
}
# Django's own permission tables, which the site leaves empty.
WITHHELD = {("roleplay.User_groups", "user"), ("roleplay.User_user_permissions", "user")}


def personal_data(user: User) -> dict[str, Any]:
    account = User.objects.values("username", "email", "date_joined", "last_login").get(pk=user.pk)
    data: dict[str, Any] = {"account": account}
    for part, (model, way, columns) in PARTS.items():
        rows = apps.get_model(model)._default_manager.filter(**{way: user}).order_by("pk")
        names = [plain_name(column) for column in columns.split()]
        data[part] = [
            dict(zip(names, row, strict=True)) for row in rows.values_list(*columns.split())
        ]
    return data


def plain_name(column: str) -> str:
    """`character__slug` is "character", and `revision__text` is "text"."""
    return column.removesuffix("__slug").rpartition("__")[2]


@login_required
@require_safe
@never_cache
def download_my_data(request: HttpRequest) -> HttpResponse:
    limits.enforce(request, "download")
    return JsonResponse(
        personal_data(signed_in(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="nakanohito-my-data.json"'},
    )
