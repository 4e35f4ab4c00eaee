"""The page that replays one logged game."""
