"""Bots in processes of their own: isolated Python bots, and `cmd:` programs."""
