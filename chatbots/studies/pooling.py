"""Storing systems' replies, so that those which read the same are rated once."""

import unicodedata
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from chatbots.engine.evaluation.graded import CUTOFF, diversity
from chatbots.models import ItemKind, StudyItem, StudyOutput, StudySystem
from roleplay.models import Revision


class Said(NamedTuple):
    text: str
    # The fan's answer that it is, or that it echoes.
    revision: int | None = None


def wording(text: str) -> str:
    """Punctuation counts: the 2018 paper rates "Ramen!" and "Ramen." apart."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def top_replies(replies: Sequence[Said], most: int) -> dict[str, Said]:
    distinct: dict[str, Said] = {}
    for said in replies:
        if len(distinct) < most and (key := wording(said.text)):
            distinct.setdefault(key, said)
    return distinct


def pool_replies(system: StudySystem, replies: Mapping[int, Sequence[Said]]) -> None:
    """`replies` are by topic, best first. The caller holds the character's lock."""
    study = system.study
    most = CUTOFF if study.is_graded else 1
    tops = {topic: top_replies(said, most) for topic, said in replies.items()}
    sources = {said.revision for top in tops.values() for said in top.values() if said.revision}
    fans = dict(Revision.objects.filter(pk__in=sources).values_list("pk", "text"))
    pool = {
        (item.topic_id, wording(item.text or (item.revision.text if item.revision else ""))): item
        for item in study.items.filter(kind=ItemKind.REPLY).select_related("revision")
    }
    new, outputs = [], []
    for topic, top in tops.items():
        for rank, (key, said) in enumerate(top.items(), start=1):
            if not (item := pool.get((topic, key))):
                # Fans' words are never copied, nor is the echo of any that were just deleted.
                is_fans = said.revision and fans[said.revision] in (said.text, "")
                text = "" if is_fans else said.text
                item = StudyItem(study=study, topic_id=topic, revision_id=said.revision, text=text)
                new.append(item)
            outputs.append(StudyOutput(system=system, item=item, rank=rank))
    StudyItem.objects.bulk_create(new)
    StudyOutput.objects.bulk_create(outputs)
    if lists := [list(top) for top in tops.values() if len(top) > 1]:
        system.diversity = fmean(map(diversity, lists))
        system.save(update_fields=["diversity"])
