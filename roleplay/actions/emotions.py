"""The emotions that a bot's labeller reads in posts. An author's own choice is kept apart."""

from collections import defaultdict
from collections.abc import Mapping

from roleplay.models import Character, Question, Revision

# Under SQLite's limit on the variables of a query, and brief enough not to hold up posting.
IDS_PER_UPDATE = 2000


def record_predicted_emotions(character: Character, labels: Mapping[str, str]) -> None:
    """`labels` maps texts to emotions. This is no change to the training data."""
    for model in (Question, Revision):
        posts, changed = model.objects.filter(character=character), defaultdict(list)
        for pk, text, stored in posts.values_list("pk", "text", "predicted_emotion"):
            if labels.get(text, stored) != stored:
                changed[labels[text]].append(pk)
        for emotion, ids in changed.items():
            for start in range(0, len(ids), IDS_PER_UPDATE):
                batch = ids[start : start + IDS_PER_UPDATE]
                model.objects.filter(pk__in=batch).update(predicted_emotion=emotion)
