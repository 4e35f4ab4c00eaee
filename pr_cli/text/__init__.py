"""States and events in words and tables. They come with no secret in them, and no rule is here."""
