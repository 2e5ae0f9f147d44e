"""S3-compatible storage, whose failures are OSErrors like a disk's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

CLIENT = Config(
    connect_timeout=3,
    read_timeout=20,
    retries={"mode": "standard", "total_max_attempts": 3},
    # Amazon's newer checksums are refused by some compatible servers.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
# A larger download waits in a temporary file.
MOST_IN_MEMORY = 8 * 2**20


@contextmanager
def as_os_error() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise OSError(f"The bucket failed: {error}") from error


class Bucket(S3Storage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(client_config=CLIENT, max_memory_size=MOST_IN_MEMORY, **options)

    @as_os_error()
    def _open(self, name: str, mode: str = "rb") -> Any:
        # It would otherwise download at the first read, out of reach of this translation.
        return super()._open(name, mode).open()

    _save = as_os_error()(S3Storage._save)
    delete = as_os_error()(S3Storage.delete)
    exists = as_os_error()(S3Storage.exists)
    listdir = as_os_error()(S3Storage.listdir)
    size = as_os_error()(S3Storage.size)
