"""The rules of the game in words, for `rules`, `learn` and the pages."""
