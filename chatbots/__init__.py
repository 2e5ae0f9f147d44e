"""Bots that play the character."""
