"""A character's portraits, colours and preview picture."""

from io import BytesIO

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageDraw

from roleplay.colours import stylesheet
from roleplay.queries.characters import get_character

DAY = 24 * 3600
CARD_SIDE = 512


@require_safe
@cache_control(private=True, max_age=DAY)
def portrait(request: HttpRequest, slug: str) -> FileResponse:
    character = get_character(request.user, slug)
    if not (name := character.portrait_file(request.GET.get("emotion", ""))):
        raise Http404
    return FileResponse(character.portrait.storage.open(name), content_type="image/webp")


@require_safe
@cache_control(public=True, max_age=DAY)
def colours(request: HttpRequest, digits: str) -> HttpResponse:
    """A stylesheet, as the content policy allows no inline styles. It names no character."""
    return HttpResponse(stylesheet(digits), content_type="text/css")


@require_safe
@cache_control(private=True, max_age=DAY)
def preview_picture(request: HttpRequest, slug: str) -> HttpResponse:
    """The portrait on the character's colour, as a JPEG, since not every site reads WebP."""
    character = get_character(request.user, slug)
    card = Image.new("RGB", (CARD_SIDE, CARD_SIDE), character.colour)
    if name := character.portrait_file(request.GET.get("emotion", "")):
        with character.portrait.storage.open(name) as file:
            face = Image.open(file).convert("RGBA").resize(card.size)
        card.paste(face, mask=face)
    else:
        figure = ImageDraw.Draw(card)
        figure.ellipse((176, 96, 336, 256), "white")
        figure.pieslice((112, 280, 400, 552), 180, 360, "white")
    encoded = BytesIO()
    card.save(encoded, "JPEG", quality=90)
    return HttpResponse(encoded.getvalue(), content_type="image/jpeg")
