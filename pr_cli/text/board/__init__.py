"""The state of a game in words: the shared board and what each player owns."""
