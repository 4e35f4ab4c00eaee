"""The HTML pages: the replay of one game, and the report on a match."""
