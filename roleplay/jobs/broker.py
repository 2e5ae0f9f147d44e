"""The broker of a site without Redis: Kombu's folder of messages, made safe against crashes."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Else every worker rewrites a table of queues in place, and none can start if it is left empty.
    supports_fanout = False

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # Kombu writes in place, and a worker that reads half a message dies.
        folder = Path(self.data_folder_out)
        draft = folder / f"{time.time_ns()}_{uuid.uuid4()}.draft"
        try:
            draft.write_text(dumps(message))
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str) -> Any:  # type: ignore[override]
        # Kombu first copies a message to /tmp, which may be full.
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Whoever deletes it has it. A power cut may have emptied it.
            with suppress(FileNotFoundError, ValueError):
                content = path.read_bytes()
                path.unlink()
                return loads(content)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel

    def __init__(self, client: Any, **kwargs: Any) -> None:
        Path(client.transport_options["data_folder_in"]).mkdir(parents=True, exist_ok=True)
        super().__init__(client, **kwargs)  # type: ignore[no-untyped-call]
