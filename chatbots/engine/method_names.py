"""The names of the methods, importable without loading any model."""

METHODS = ("best", "rules", "search", "paper", "paper-extended")
DEFAULT_METHOD = METHODS[0]
