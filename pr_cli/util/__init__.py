"""Files, text and errors: nothing here knows about the game."""
