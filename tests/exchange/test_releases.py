from roleplay.actions.imports import import_rows
from roleplay.actions.releases import create_release
from roleplay.exchange.rows import Row
from roleplay.queries.releases import *


def test_it(character, answer):
    import_rows(character, [Row(f"q{n}", "a", author="x") for n in range(30)])
    r = create_release(character)
    print(r.card, list(release_rows(r, "test")))
    assert len(b"".join(release_archive(r))) > 100
    assert sum(len(list(release_rows(r, s))) for s in r.sizes) == r.size >= 30
