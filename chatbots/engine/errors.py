"""Failures whose message is meant for the user."""


class EngineError(Exception):
    pass


class EncoderUnavailableError(EngineError):
    pass
