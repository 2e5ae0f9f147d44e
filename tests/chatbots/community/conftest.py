import csv
import io

import pytest

from chatbots.actions.figures import FIGURES, schedule_figures, work_out_figures
from roleplay.actions.imports import import_rows
from roleplay.actions.trust import establish
from roleplay.exchange.rows import Row
from roleplay.jobs.claims import claim
from roleplay.models import JobState


@pytest.fixture(autouse=True)
def established_fans(moth, alice, bob):
    establish(moth, alice)
    establish(moth, bob)


@pytest.fixture
def add(moth):
    """Imports rows, each given as a dict or as a question and an answer."""

    def run(rows):
        import_rows(moth, [Row(**row) if isinstance(row, dict) else Row(*row) for row in rows])

    return run


@pytest.fixture
def table(web, owner):
    """A table's CSV download, as each row's other cells by its first."""
    client = web(owner)

    def read(name, slug="moth", **query):
        response = client.get(f"/c/{slug}/dashboard/{name}.csv", query)
        assert response.content.startswith("\ufeff".encode())
        _, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
        return {first: rest for first, *rest in rows}

    return read


@pytest.fixture
def tick(moth):
    """Runs the periodic task, and here the job that it asks for. Says whether there was one."""

    def run():
        schedule_figures()
        if job := moth.jobs.filter(kind=FIGURES, state=JobState.WAITING).first():
            work_out_figures(claim(job.pk))
        return bool(job)

    return run
