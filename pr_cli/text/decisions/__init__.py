"""A decision in words: the question, the legal moves, and what each move would do."""
