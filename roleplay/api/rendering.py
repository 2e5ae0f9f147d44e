from typing import Any

from rest_framework import renderers


class JSONRenderer(renderers.JSONRenderer):
    def render(self, *args: Any, **kwargs: Any) -> bytes:
        try:
            return bytes(super().render(*args, **kwargs))
        except UnicodeEncodeError:
            # An error message quotes half of a surrogate pair, which only an escape can carry.
            self.ensure_ascii = True
            return bytes(super().render(*args, **kwargs))
