"""What the commands print and ask: the prompt, a game as it goes, and progress."""
