"""The parts of a table other than the game: its seats, its settings and its chat."""
