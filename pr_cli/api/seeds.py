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
    """The seed, or a fresh one for None. NumPy's integers will do."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "big") & MAX_SEED
    if hasattr(seed, "__index__") and not isinstance(seed, bool):
        number = operator.index(seed)
        if 0 <= number <= MAX_SEED:
            return number
    raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(seed)}")


def derived_seed(*parts: object) -> int:
    """A seed that the parts fix, and that does not give them away."""
    digest = hashlib.sha256(" ".join([str(part) for part in parts]).encode()).digest()
    return int.from_bytes(digest[:8], "big") & MAX_SEED


def bot_seed(game_seed: int, seat: int) -> int:
    seed: int = _recent_seeds("bot", game_seed, seat)
    return seed


_recent_seeds: Final[Any] = lru_cache(64)(derived_seed)  # a deal's games share their bots' seeds


class BotRandom:
    """A bot's own chance for one game. Seeding a `Random` is slow, so it waits until asked for."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._rng: Random | None = None

    @property
    def rng(self) -> Random:
        if self._rng is None:
            self._rng = Random(self.seed)
        return self._rng

    def saved(self) -> object:
        return None if self._rng is None else self._rng.getstate()

    def restore(self, saved: Any) -> None:
        if saved is not None:
            self.rng.setstate(saved)
