from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from roleplay.actions.notifications import mark_read
from roleplay.models import User
from roleplay.queries.notifications import notifications_for
from roleplay.views.paging import page_of


@require_safe
@never_cache
@login_required
def notifications_page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    page = page_of(request, notifications_for(user))
    mark_read(user, page.items)
    palettes = {notification.question.character.palette for notification in page.items}
    return render(request, "roleplay/notifications.html", {"page": page, "palettes": palettes})
