import tracemalloc
from contextlib import contextmanager

import pytest


@pytest.fixture
def within_megabytes():
    """Fails if the block allocates more at once."""

    @contextmanager
    def measured(most):
        tracemalloc.start()
        try:
            yield
            assert tracemalloc.get_traced_memory()[1] < most * 2**20
        finally:
            tracemalloc.stop()

    return measured
