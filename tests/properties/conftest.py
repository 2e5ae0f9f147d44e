"""Every run tries the same examples, so a failure always repeats."""

from contextlib import contextmanager

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture
def undone(db):
    """Fixtures are set up once for all examples, so each example takes back what it wrote."""

    @contextmanager
    def block():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return block
