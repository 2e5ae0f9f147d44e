"""The languages that a character can speak."""

LANGUAGES = ("ja", "en", "zh")
