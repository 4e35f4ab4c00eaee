"""The table at which a visitor plays the guided game."""

from pr_cli.server.record import Holder, Record, Settings
from pr_cli.table import guided_game

_PACE = 1.2  # seconds; slower than usual, since a newcomer has to read what the rivals do


def guided_record() -> Record:
    """Return the record of a new table for the guided game, which starts once the learner sits."""
    rivals = [Holder(name, bot="greedy") for name in guided_game.RIVALS]
    settings = Settings(listed=False, auto_start=True, pace=_PACE)
    game = guided_game.new_game()
    return Record(game.rules, (None, *rivals), settings, game.seed, is_guided=True)
