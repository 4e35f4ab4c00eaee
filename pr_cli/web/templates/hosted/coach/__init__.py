"""The coach on the hosted page: its warnings during a game, and practice."""
