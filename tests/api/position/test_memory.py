import gc
import tracemalloc

from support.bot_games import random_decisions

from pr_cli import Game, Rules


def test_reading_positions_leaks_nothing():
    """Compiled, a vec that interpreted code hands over would never be freed."""
    games = random_decisions(4, 1, Rules("random", nobles=True), every=5)
    positions = [game.position() for game in games]

    def held_after_reading():
        for position in positions:
            Game.from_position(position, 0)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        first, second = held_after_reading(), held_after_reading()
    finally:
        tracemalloc.stop()
    assert second - first < 8 * len(positions)
