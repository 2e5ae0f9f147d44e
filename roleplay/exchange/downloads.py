"""The responses that pages and the API share."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from roleplay.exchange.forms import ExportForm
from roleplay.exchange.writing import FORMATS
from roleplay.models import Character, Release
from roleplay.queries.exports import export_file
from roleplay.queries.releases import release_archive


def download(chunks: Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(chunks, content_type=content_type, headers=headers)


def export_download(character: Character, form: ExportForm) -> StreamingHttpResponse:
    name, selection = form.options()
    chunks = export_file(character, name, selection)
    return download(chunks, character.slug + FORMATS[name].suffix, FORMATS[name].content_type)


def release_download(release: Release) -> StreamingHttpResponse:
    return download(release_archive(release), f"{release}.zip", "application/zip")
