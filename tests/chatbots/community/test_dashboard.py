import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chatbots.queries import snapshots
from chatbots.views.dashboard.charts import chart
from chatbots.views.dashboard.tables import Table
from roleplay.models import Role

PAGE = "/c/moth/dashboard/"


@pytest.mark.parametrize("role", list(Role))
def test_staff_of_any_role_get_in(role, moth, web, alice):
    moth.memberships.create(user=alice, role=role)
    client = web(alice)
    found = [client.get(PAGE), client.get(f"{PAGE}posting.csv"), client.post(f"{PAGE}recount/")]
    expected = [403] * 3 if role == Role.FAN else [200, 200, 302]
    assert [response.status_code for response in found] == expected


def test_guests_are_sent_to_sign_in(web):
    assert "login" in web().get(f"{PAGE}posting.csv").url


def test_every_table_of_an_empty_dashboard_downloads(web, owner):
    client = web(owner)
    page = client.get(PAGE)
    for name in page.context["tables"]:
        download = client.get(f"{PAGE}{name}.csv")
        assert download["Content-Disposition"] == f'attachment; filename="moth-{name}.csv"'
        assert f"{PAGE}{name}.csv" in page.text
    assert client.get(f"{PAGE}other.csv").status_code == 404


def test_downloads_hold_no_formulas():
    lines = Table("", ["=A1", "n"], [("@cmd", -1 / 3), ("none", None)]).csv_lines()
    assert list(lines) == ["\ufeff'=A1,n\r\n", "'@cmd,-0.33\r\n", "none,\r\n"]


def test_charts_are_drawn_to_scale():
    drawn = chart("", "line", "abc", {"": [0, 15, 33]})
    assert drawn.ticks == ["40", "20", "0"]
    assert drawn.series[0].path == "M0.00 100.00L50.00 62.50L100.00 17.50"
    assert chart("", "bars", "ab", {"": [0, 0]}) is None


def test_quality_by_version(moth, table):
    def version(part, number, **fields):
        return moth.versions.create(
            part=part,
            number=number,
            bundle=part + str(number),
            change=0,
            pairs=9,
            seconds=1,
            **fields,
        )

    moth.live_pointers.create(version=version("ranker", 1, quality=0.5, checked_questions=60))
    version("ranker", 2, quality=0.25, checked_questions=70, is_refused=True)
    version("generator", 1)
    assert {name: row[:4] for name, row in table("versions").items()} == {
        "Ranker 2": ["25.0", "70", "9", "Failed the check"],
        "Ranker 1": ["50.0", "60", "9", "Live"],
        "Generator 1": ["", "0", "9", ""],
    }


def test_emotions(moth, table, web, owner):
    counted = {"questions": [3, 1, 0, 0, 0, 0], "transitions": [[1, 3, 0, 0, 0, 0]] + [[0] * 6] * 5}
    emotions = counted | {"mean_entropy": None}
    moth.versions.create(number=1, bundle="b", change=0, pairs=4, seconds=1, emotions=emotions)
    assert table("emotions")["Neutral"] == ["75.0", "25.0"]
    transitions = table("transitions")
    assert (transitions["Neutral"][:3], transitions["Sad"]) == (["25.0", "75.0", "0.0"], [""] * 6)
    assert "heat-map" in web(owner).get(PAGE).text


@pytest.mark.parametrize("small", [2, 1000])
def test_queries_do_not_grow_with_the_collection(small, monkeypatch, add, tick, web, owner):
    monkeypatch.setattr(snapshots, "SMALL_POSTS", small)
    client, counts = web(owner), []
    for size in (3, 60):
        add({"question": f"Q{n}", "answer": "A", "author": f"fan {n}"} for n in range(size))
        tick()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(PAGE).context["figures"]
        counts.append(len(queries))
    assert counts[0] == counts[1]
