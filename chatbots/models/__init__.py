from chatbots.models.api_keys import ApiKey
from chatbots.models.extended import ExtendedPair
from chatbots.models.rounds import Round
from chatbots.models.snapshots import Snapshot
from chatbots.models.survey import SurveyResponse
from chatbots.models.usage import ReplyCount
from chatbots.models.versions import RANKER, LivePointer, Version
from chatbots.models.weakness import Weighing

__all__ = [
    "RANKER",
    "ApiKey",
    "ExtendedPair",
    "LivePointer",
    "ReplyCount",
    "Round",
    "Snapshot",
    "SurveyResponse",
    "Version",
    "Weighing",
]
