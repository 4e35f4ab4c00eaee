"""Helpers for files, text, languages and errors. Nothing here knows about the game."""
