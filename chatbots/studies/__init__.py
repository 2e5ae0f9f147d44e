"""People rating bots, by the protocols of the two papers."""
