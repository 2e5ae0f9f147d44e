from chatbots.models import Weighing
from chatbots.queries.versions import live_version
from chatbots.queries.weakness import changed_weaknesses
from roleplay.actions.bot_feedback import set_bot_weakness
from roleplay.models import Character


def weigh_questions(character: Character) -> None:
    # Read first: a version that goes live meanwhile is then weighed again.
    if live := live_version(character):
        set_bot_weakness(changed_weaknesses(character))
        Weighing.objects.update_or_create(character=character, defaults={"version": live.number})
