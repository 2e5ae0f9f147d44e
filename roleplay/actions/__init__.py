"""Writing. Pages, the API and commands share these, so each rule is written once."""
