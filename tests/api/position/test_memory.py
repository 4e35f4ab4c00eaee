import pytest
from support.bot_games import random_decisions
from support.memory import bytes_leaked_by

from pr_cli import Game, Rules


@pytest.mark.slow
def test_reading_positions_leaks_nothing():
    """Compiled, a vec that interpreted code hands over would never be freed."""
    games = random_decisions(4, 1, Rules("random", nobles=True), every=5)
    positions = [game.position() for game in games]
    leaked = bytes_leaked_by(lambda: [Game.from_position(position, 0) for position in positions])
    assert leaked < 8 * len(positions)
