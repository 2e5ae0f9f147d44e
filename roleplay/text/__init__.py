"""Words, emotion names and the train/dev/test split. No Django."""
