"""The global `random`, seeded so that a bot that calls it plays the same game for the same seed."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from pr_cli.api.seeds import derived_seed


def seed_global_random(seed: int) -> None:
    random.seed(derived_seed("global", seed))


@contextmanager
def global_random_restored() -> Iterator[None]:
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)


@contextmanager
def random_fixed_for_loading() -> Iterator[None]:
    """What a bot draws as it is imported is always the same, and takes nothing from a game."""
    with global_random_restored():
        seed_global_random(0)
        yield
