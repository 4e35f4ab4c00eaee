"""The game at a hosted table, as one player or spectator sees and plays it."""
