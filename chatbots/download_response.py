"""The bot's download, as the page and the REST API both send it."""

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from chatbots.queries.downloads import bot_archive
from roleplay.limits import enforce
from roleplay.models import Character


def download_response(
    request: HttpRequest, character: Character, *, with_generator: bool
) -> StreamingHttpResponse:
    stream = bot_archive(character, with_generator=with_generator)
    enforce(request, "download")
    headers = {
        "Content-Length": len(stream),
        "Content-Disposition": content_disposition_header(True, f"{character.slug}-bot.zip"),
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(stream, content_type="application/zip", headers=headers)
