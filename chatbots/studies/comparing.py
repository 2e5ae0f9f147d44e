"""What both protocols' tables share: lettered systems, and marks for who beats whom."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from string import ascii_lowercase

from chatbots.models import Study, StudyOutput, StudySystem, SystemKind
from chatbots.studies.queries import counted_ratings
from chatbots.studies.statistics import Wins, interval
from chatbots.studies.tables import Figure

Groups = Sequence[Sequence[float]]


def ranked_items(study: Study) -> dict[int, dict[int, list[int]]]:
    """System -> topic -> items, best first. Empty where a system gave no reply."""
    ranked: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    outputs = StudyOutput.objects.filter(system__study=study).order_by("rank")
    for system, topic, item in outputs.values_list("system", "item__topic", "item"):
        ranked[system][topic].append(item)
    return ranked


def values_by_item(study: Study, criterion: str, **only: object) -> dict[int, list[int]]:
    values = defaultdict(list)
    ratings = counted_ratings(study).filter(criterion=criterion, **only)
    for item, value in ratings.values_list("item", "value"):
        values[item].append(value)
    return dict(values)


def lettered(systems: Sequence[StudySystem]) -> list[str]:
    return [f"({ascii_lowercase[at]}) {system.name}" for at, system in enumerate(systems)]


def marks(wins: Wins, winner: int) -> str:
    return "".join(
        ascii_lowercase[loser] * ((p < 0.05) + (p < 0.01))
        for (better, loser), p in sorted(wins.items())
        if better == winner
    )


def compared(
    systems: Sequence[StudySystem], groups: Groups, test: Callable[[Groups], Wins], digits: int
) -> list[Figure]:
    """A table's column. As in the papers, GOLD is never marked as the best."""
    wins, means = test(groups), [fmean(group) if group else None for group in groups]
    rivals = {
        at: mean
        for at, mean in enumerate(means)
        if mean is not None and systems[at].kind != SystemKind.GOLD
    }
    best = {at for at, mean in rivals.items() if mean == max(rivals.values())}
    return [
        Figure(means[at], digits, len(group), interval(group), marks(wins, at), at in best)
        for at, group in enumerate(groups)
    ]
