"""The HTML pages: a game's replay, reports on many games, and the table that `host` serves."""
