"""The `rules` method: AIML, spoken with the character's sentence endings."""
