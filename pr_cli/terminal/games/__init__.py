"""The commands that play one game in the terminal: `play` and `learn`."""
