"""The one game loop, and the matches and analyses that are built on it."""
