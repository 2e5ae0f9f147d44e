from chatbots.models.api_keys import ApiKey
from chatbots.models.extended import ExtendedPair
from chatbots.models.rounds import Round
from chatbots.models.snapshots import Snapshot
from chatbots.models.stored_folders import ASSETS, BUNDLES, Starter, StoredFolder
from chatbots.models.studies import (
    Criterion,
    ItemKind,
    Knowledge,
    Rater,
    RaterLink,
    Rating,
    Study,
    StudyItem,
    StudyOutput,
    StudyProtocol,
    StudySystem,
    StudyTopic,
    SystemKind,
)
from chatbots.models.survey import SurveyResponse
from chatbots.models.usage import ReplyCount
from chatbots.models.versions import GENERATOR, PARTS, RANKER, ExtraNetwork, LivePointer, Version
from chatbots.models.weakness import Weighing

__all__ = [
    "ASSETS",
    "BUNDLES",
    "GENERATOR",
    "PARTS",
    "RANKER",
    "ApiKey",
    "Criterion",
    "ExtendedPair",
    "ExtraNetwork",
    "ItemKind",
    "Knowledge",
    "LivePointer",
    "Rater",
    "RaterLink",
    "Rating",
    "ReplyCount",
    "Round",
    "Snapshot",
    "Starter",
    "StoredFolder",
    "Study",
    "StudyItem",
    "StudyOutput",
    "StudyProtocol",
    "StudySystem",
    "StudyTopic",
    "SurveyResponse",
    "SystemKind",
    "Version",
    "Weighing",
]
