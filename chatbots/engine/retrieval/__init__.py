"""Finding the answers that could serve as a reply."""
