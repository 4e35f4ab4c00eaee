"""Seeds: checking them, drawing them, and deriving a bot's own from a game's."""

import hashlib
import operator
import os
from functools import lru_cache
from random import Random
from typing import Any, Final

from pr_cli.core.rng import MAX_SEED
from pr_cli.util.spelling import quoted


def checked_seed(seed: Any) -> int:
    """Return `seed`, which may be a NumPy integer, as a checked int. For None, draw a new one."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "big") & MAX_SEED
    if hasattr(seed, "__index__") and not isinstance(seed, bool):
        number = operator.index(seed)
        if 0 <= number <= MAX_SEED:
            return number
    raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(seed)}")


def derived_seed(*parts: object) -> int:
    """Return a seed that is a one-way hash of `parts`."""
    digest = hashlib.sha256(" ".join([str(part) for part in parts]).encode()).digest()
    return int.from_bytes(digest[:8], "big") & MAX_SEED


def bot_seed(game_seed: int, seat: int) -> int:
    """Return the seed of `view.rng` for `seat` in the game with `game_seed`."""
    seed: int = _recent_seeds("bot", game_seed, seat)
    return seed


# The games of one deal have the same seed, so their bots' seeds are worth caching.
_recent_seeds: Final[Any] = lru_cache(64)(derived_seed)


class BotRandom:
    """The generator behind one seat's `view.rng`, for one game.

    Seeding a `Random` is slow and many bots use none, so it is made on first use.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._rng: Random | None = None

    @property
    def rng(self) -> Random:
        if self._rng is None:
            self._rng = Random(self.seed)
        return self._rng

    def saved(self) -> object:
        """Return the generator's state for `restore`, or None if it has not been used."""
        return None if self._rng is None else self._rng.getstate()

    def restore(self, saved: Any) -> None:
        if saved is not None:
            self.rng.setstate(saved)
