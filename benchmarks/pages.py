"""Times every page on two sites, of which one has ten times the answers, fans and likes.

    python benchmarks/pages.py FOLDER [SMALL LARGE]

A site that FOLDER holds already is used again. Times are the median of a request through Django's
whole stack, as processor time on SQLite. For PostgreSQL put {size} in DATABASE_URL's database name;
times are then by the clock.
"""

import json
import os
import random
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from django.test import Client
from django.urls import NoReverseMatch, get_resolver, reverse
from django.utils import timezone

ROOT = Path(__file__).parent.parent
SLUG = "big"
ANSWERS_A_FAN = 15
ANSWERS_A_QUESTION = 3
LIKES_AN_ANSWER = 2
REPEATS = 9
MOST_GROWTH = 1.5


def text_maker(field: str, chance: random.Random) -> Callable[[], str]:
    """The demo's sentences, each with a word of its own."""
    lines = (ROOT / "nakanohito/demo/fumimaru.jsonl").read_bytes().splitlines()
    sentences = [json.loads(line)[field] for line in lines]
    letters = sorted({c for text in sentences for c in text if "一" <= c <= "龥"} | {"猫"})
    return lambda: "".join(chance.choices(letters, k=3)) + "、" + chance.choice(sentences)


def build(size: int) -> None:
    # Models can be imported only once Django knows the site.
    from chatbots.actions.snapshots import take_snapshot
    from roleplay import models
    from roleplay.actions.changes import record_change
    from roleplay.actions.characters import create_character
    from roleplay.actions.search import index_posts
    from roleplay.actions.standings import recount
    from roleplay.text.emotions import EMOTIONS
    from roleplay.text.keys import text_hash

    chance, now = random.Random(0), timezone.now()
    character = create_character(
        models.User.objects.create_superuser("admin"), slug=SLUG, name="ふみまる"
    )

    def insert(rows: Iterator[Any]) -> list[Any]:
        made = list(rows)
        return list(type(made[0]).objects.bulk_create(made, batch_size=2000))

    def moment(share: float) -> datetime:
        return now - timedelta(days=180) * (1 - share)

    fans = [
        fan.pk
        for fan in insert(models.User(username=f"fan{n}") for n in range(size // ANSWERS_A_FAN))
    ]
    insert(models.Contributor(character=character, user_id=fan) for fan in fans)
    # A few fans write much of it. Pages are timed as the busiest, fan0.
    busyness = list(accumulate(1 / (10 + rank) for rank in range(len(fans))))

    def someone() -> int:
        return chance.choices(fans, cum_weights=busyness)[0]

    question_text, answer_text = text_maker("question", chance), text_maker("answer", chance)
    texts = list(dict.fromkeys(question_text() for _ in range(size // ANSWERS_A_QUESTION)))
    asked = sorted(chance.choices(range(len(texts)), k=size))
    counts = Counter(asked)
    questions = insert(
        models.Question(
            character=character,
            author_id=someone(),
            text=text,
            key=text_hash(f"{text}{n}"),
            answer_count=counts[n],
            bot_weakness=chance.random(),
            predicted_emotion=chance.choice(EMOTIONS),
            created_at=moment(n / len(texts)),
        )
        for n, text in enumerate(texts)
    )
    change = record_change(character)
    answers = insert(
        models.Answer(
            character=character,
            question=questions[n],
            author_id=someone(),
            published_change=change,
            is_approved=chance.random() > 0.02,
            created_at=questions[n].created_at,
        )
        for n in asked
    )
    likers = [
        {someone() for _ in range(round(chance.expovariate(1 / LIKES_AN_ANSWER)))} - {a.author_id}
        for a in answers
    ]
    revisions = insert(
        models.Revision(
            character=character,
            answer=answer,
            text=answer_text(),
            emotion=chance.choice(EMOTIONS),
            fan_likes=len(liked_by),
            created_at=answer.created_at,
        )
        for answer, liked_by in zip(answers, likers, strict=True)
    )
    only_revision = models.Revision.objects.filter(answer=OuterRef("pk")).values("pk")
    character.answers.update(revision=Subquery(only_revision))
    insert(
        models.Like(revision_id=revision.pk, user_id=fan, created_at=revision.created_at)
        for revision, liked_by in zip(revisions, likers, strict=True)
        for fan in liked_by
    )
    insert(
        models.Notification(user_id=q.author_id, question=q, kind="answered", is_read=True)
        for q in questions
    )
    index_posts(questions + revisions)
    recount(character, fans)
    take_snapshot(character)


def requests() -> Iterator[tuple[str, str, dict[str, str] | None]]:
    """Who asks for which address, and what they post. It finds new pages by itself."""
    from roleplay.models import Answer

    answer, home = Answer.objects.filter(question__answer_count=5).earliest("pk"), f"/c/{SLUG}/"
    for path in [
        "/",
        "/notifications/",
        "/fans/fan0/",
        home,
        f"{home}?feed=liked",
        f"{home}?feed=unanswered",
        f"{home}play/",
        f"{home}match/",
        f"{home}ranking/",
        f"{home}ranking/?by=likes&period=week",
        *(f"{home}search/?q={word}" for word in ("猫", "ぷか", "好き 食べ物", "存在しない")),
    ]:
        yield "fan0", path, None
    yield "fan0", answer.question.get_absolute_url(), None
    yield "fan0", answer.get_absolute_url(), None
    yield "fan0", f"{home}similar/", {"text": "いちばん好きな食べ物は何ですか"}
    yield "fan99", f"{home}ranking/?page=2", None
    for name in sorted(name for name in get_resolver().reverse_dict if isinstance(name, str)):
        with suppress(NoReverseMatch):
            yield "admin", reverse(name, kwargs={"slug": SLUG}), None


def measure() -> dict[str, float]:
    from roleplay.models import User

    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    client, medians = Client(headers={"Host": "localhost"}), {}
    for username, path, data in requests():
        client.force_login(User.objects.get(username=username))
        send = partial(client.post, path, data) if data else partial(client.get, path, follow=True)
        first = send()
        if first.status_code != 200 or "text/html" not in first["Content-Type"]:
            continue
        seconds = []
        for _ in range(REPEATS):
            start = clock()
            send()
            seconds.append(clock() - start)
        medians[f"{username} {re.sub(r'/[0-9]+/', '/ID/', path)}"] = statistics.median(seconds)
    return medians


def run_site(folder: Path, size: int) -> dict[str, float]:
    os.environ["NAKANOHITO_DATA"] = str(folder / str(size))
    os.environ["DATABASE_URL"] = os.environ.get("DATABASE_URL", "").format(size=size)
    os.environ["DJANGO_SETTINGS_MODULE"] = "nakanohito.settings"
    sys.path.insert(0, str(ROOT))
    django.setup()
    call_command("migrate", verbosity=0)
    if not apps.get_model("roleplay.Character").objects.exists():
        with transaction.atomic():
            build(size)
        if connection.vendor == "postgresql":
            # As autovacuum would have on a site that grew.
            connection.cursor().execute("VACUUM ANALYZE")
    return measure()


def main(folder: str, small: str = "15000", large: str = "150000") -> None:
    # Django takes its settings once, so each site has a process of its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        before, after = pool.map(partial(run_site, Path(folder)), [int(small), int(large)])
    print(f"| As | Page | {int(small):,} | {int(large):,} | Ratio |\n|---|---|---|---|---|")
    for request, seconds in after.items():
        (who, path), ratio = request.split(" ", 1), seconds / before[request]
        times = f"{1000 * before[request]:.0f} ms | {1000 * seconds:.0f} ms"
        print(f"| {who} | `{path}` | {times} | {ratio:.2f}{' (!)' * (ratio > MOST_GROWTH)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
