from typing import Any

from rest_framework import renderers


class AsciiRenderer(renderers.JSONRenderer):
    ensure_ascii = True


class JSONRenderer(renderers.JSONRenderer):
    def render(self, *args: Any, **kwargs: Any) -> bytes:
        try:
            return bytes(super().render(*args, **kwargs))
        except UnicodeEncodeError:
            # An error message quotes half of a surrogate pair, which only an escape can carry.
            return bytes(AsciiRenderer().render(*args, **kwargs))
