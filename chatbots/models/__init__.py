from chatbots.models.extended import ExtendedPair
from chatbots.models.versions import RANKER, LivePointer, Version

__all__ = ["RANKER", "ExtendedPair", "LivePointer", "Version"]
