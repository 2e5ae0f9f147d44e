from io import RawIOBase
from typing import Any


class Outlet(RawIOBase):
    """A file for libraries that write to one, from which a download takes the bytes so far."""

    def __init__(self) -> None:
        self.pending = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.pending += data
        return len(data)

    def take(self) -> bytes:
        taken, self.pending = self.pending, bytearray()
        return bytes(taken)
