"""The tables about the bot and the workers that train it."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from chatbots.models import GENERATOR, RANKER, Version
from chatbots.models.usage import milliseconds_of
from chatbots.queries.rounds import Tally, round_results
from chatbots.queries.usage import Usage, combined, replies_by_day
from chatbots.queries.versions import versions_of
from chatbots.queries.workers import SCHEDULER, Service
from chatbots.views.dashboard.charts import chart
from chatbots.views.dashboard.tables import Cell, Table, percent
from roleplay.models import Character

NEWEST_VERSIONS = 10


def moment(at: datetime | None) -> str | None:
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M %Z}" if at else None


def replies_table(character: Character) -> Table:
    days, replies, confident = zip(*(rows := replies_by_day(character)), strict=True)
    values = {_("Replies"): replies, _("Confident replies"): confident}
    return Table(
        _("Replies in the last 30 days"),
        [_("Day"), *values, _("Confident (percent)")],
        [(day.isoformat(), total, sure, percent(sure, total)) for day, total, sure in rows],
        _("In chat and through the APIs. Neither the words nor who asked is kept."),
        [chart(_("Replies each day"), "bars", days, values)],
        is_folded=True,
    )


def times_table(by_method: dict[str, Usage]) -> Table:
    total = combined(list(by_method.values()))
    steps = range(min(total.steps, default=0), max(total.steps, default=0) + 1)
    labels = [f"{milliseconds_of(step):,.0f} ms" for step in steps]
    spread = {_("Replies"): [total.steps[step] for step in steps]}
    return Table(
        _("Reply times"),
        [
            _("Method"),
            _("Replies"),
            _("Confident (percent)"),
            _("Median (ms)"),
            _("95th percentile (ms)"),
        ],
        [
            (name, u.replies, percent(u.confident, u.replies), *map(u.milliseconds, (0.5, 0.95)))
            for name, u in ({_("All methods"): total} | by_method).items()
        ],
        _("The last 30 days, without the time spent on the network."),
        [chart(_("Replies by time taken"), "bars", labels, spread)],
    )


def version_row(part: str, version: Version, is_live: bool) -> list[Cell]:
    state = _("Live") if is_live else _("Failed the check") if version.is_refused else None
    quality = None if version.quality is None else 100 * version.quality
    name = f"{part} {version.number}"
    return [
        name,
        quality,
        version.checked_questions,
        version.pairs,
        state,
        moment(version.created_at),
    ]


def versions_table(character: Character) -> Table:
    live = set(character.live_pointers.values_list("version", flat=True))
    rows, charts = [], []
    for part, name in ((RANKER, _("Ranker")), (GENERATOR, _("Generator"))):
        own = versions_of(character, part)
        rows += [version_row(name, version, version.pk in live) for version in own]
        scores = {v.number: 100 * v.quality for v in reversed(own) if v.quality is not None}
        labels = [f"{name} {number}" for number in scores]
        charts.append(chart(name, "bars", labels, {name: list(scores.values())}, top=100))
    return Table(
        _("Quality by version"),
        [
            _("Version"),
            _("Quality (percent)"),
            _("Held-out questions"),
            _("Question-answer pairs"),
            _("State"),
            _("Trained at"),
        ],
        rows,
        _("How often it picks the real answer of eight. A dash means too few held-out questions."),
        charts,
    )


def game_row(name: str, tallies: Iterable[Tally]) -> list[Cell]:
    total = Tally(*map(sum, zip(*tallies, strict=True)))
    return [name, total.rounds, total.fooled, percent(total.fooled, total.rounds)]


def game_table(character: Character) -> Table:
    results = round_results(character)
    newest = sorted({version for version, unseen in results}, reverse=True)[:NEWEST_VERSIONS]
    return Table(
        _("Fan or bot?"),
        [_("Rounds counted"), _("Guesses"), _("Fooled"), _("Fooled (percent)")],
        [
            game_row(_("All rounds"), results.values()),
            game_row(_("Questions not trained on"), (results[key] for key in results if key[1])),
            *(
                game_row(
                    f"{_('Ranker')} {number}" if number else _("Not trained yet"),
                    (results[key] for key in results if key[0] == number),
                )
                for number in newest
            ),
        ],
        _("How often players took the bot's reply for the fan's. At half, they cannot tell."),
    )


def service_name(service: Service) -> str:
    names = {
        SCHEDULER: _("Scheduler"),
        "upkeep": _("Upkeep"),
        "ranker": _("Ranker training"),
        "generator": _("Generator training"),
        "import": _("File imports"),
        "study": _("Study preparation"),
        "figures": _("Dashboard figures"),
    }
    return names.get(service.name, service.name)


def workers_table(services: list[Service]) -> Table:
    return Table(
        _("Workers"),
        [_("Service"), _("State"), _("Last seen")],
        [
            (service_name(s), _("Running") if s.is_running else _("Stopped"), moment(s.seen_at))
            for s in services
        ],
    )


def worker_warning(services: list[Service]) -> str | None:
    scheduler, *workers = services
    stopped = [service_name(worker) for worker in workers if not worker.is_running]
    if len(stopped) == len(workers):
        return _("No worker is running. Training, imports and recounts wait until one starts.")
    if stopped:
        return _("No worker is running for: %(names)s. That work waits until one starts.") % {
            "names": ", ".join(stopped)
        }
    if not scheduler.is_running:
        return _("The scheduler has stalled, so the bot is not retrained by itself.")
    return None
