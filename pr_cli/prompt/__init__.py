"""A person at the keyboard: the prompt, the lines typed at it, and the game as it is printed."""
