"""The scripts and styles that draw a position, for both the replay and the hosted game."""
