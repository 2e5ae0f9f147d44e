"""Whether the data folder's disk is running out."""

import shutil

from django.conf import settings

# Training starts only above this, so that it is not a bundle that takes the database's last room.
SCARCE_MEGABYTES = 200


def scarce_megabytes() -> int | None:
    """What is free, or None while that is plenty."""
    free = shutil.disk_usage(settings.DATA_DIR).free // 2**20
    return free if free < SCARCE_MEGABYTES else None
