"""Background work, for both apps."""
