"""Django limits a request's size only if it has no files, and would spool any amount to disk."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadhandler import FileUploadHandler
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

# Room for six portraits at once.
MAX_MEGABYTES = 64


class SizeCheck(FileUploadHandler):
    """Goes by the stated length, past which Django never reads. No guest has a file to send."""

    def handle_raw_input(
        self, input_data: Any, META: Any, content_length: int, *args: Any, **kwargs: Any
    ) -> None:
        if content_length > MAX_MEGABYTES * 2**20 or (
            content_length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            and not (self.request and self.request.user.is_authenticated)
        ):
            raise RequestDataTooBig("The request is too large.")

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes:
        return raw_data

    def file_complete(self, file_size: int) -> None:
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return render(request, "413.html", status=413)
    return defaults.bad_request(request, exception)
