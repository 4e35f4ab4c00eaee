"""Win rates, ratings and the sequential test, from finished games."""
