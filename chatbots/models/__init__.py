from chatbots.models.api_keys import ApiKey
from chatbots.models.extended import ExtendedPair
from chatbots.models.rounds import Round
from chatbots.models.snapshots import Snapshot
from chatbots.models.survey import SurveyResponse
from chatbots.models.usage import ReplyCount
from chatbots.models.versions import GENERATOR, PARTS, RANKER, ExtraNetwork, LivePointer, Version
from chatbots.models.weakness import Weighing

__all__ = [
    "GENERATOR",
    "PARTS",
    "RANKER",
    "ApiKey",
    "ExtendedPair",
    "ExtraNetwork",
    "LivePointer",
    "ReplyCount",
    "Round",
    "Snapshot",
    "SurveyResponse",
    "Version",
    "Weighing",
]
