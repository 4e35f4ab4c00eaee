"""Joining a hosted table: the socket, a copy of the game, and the seats that play on it."""
