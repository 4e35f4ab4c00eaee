"""What teaches the game on the hosted page: the rules, and the guided game."""
