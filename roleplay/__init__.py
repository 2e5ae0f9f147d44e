"""People play the character."""
