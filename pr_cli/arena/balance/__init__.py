"""Studies of the game itself: how its seats and buildings do when one bot fills the table."""
