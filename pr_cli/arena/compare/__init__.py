"""Comparing two versions of a bot, called NEW and OLD.

The two never meet. Each plays alone against the same other bots, the *field*. A *pair* is one game
of NEW and one of OLD with the same seed, the same seat and the same rivals. Most of the luck is
then shared by the two games, and drops out of their difference.
"""
