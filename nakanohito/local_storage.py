"""The storage of a site with no bucket. A file that was built in its place is not copied."""

from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from chatbots.engine.assets import flush


class LocalStorage(FileSystemStorage):
    def __init__(self, location: Path) -> None:
        super().__init__(location, allow_overwrite=True)

    def _save(self, name: str, content: File[Any]) -> str:
        if content.name == self.path(name):
            return name
        saved = str(super()._save(name, content))  # type: ignore[misc]
        # Before a row names it.
        flush(path := Path(self.path(saved)), path.parent)
        return saved
