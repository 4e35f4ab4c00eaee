"""Checks of what users pass to `Game.playout` and `Game.placements`, NumPy's numbers included."""

import operator
from numbers import Real
from typing import Any

from mypy_extensions import i64

from pr_cli.ai.playout import ALWAYS
from pr_cli.util.spelling import quoted


def chance_of_random_move(policy: Any, epsilon: Any) -> i64:
    """Return how likely a random move is under `policy` and `epsilon`, from 0 to ALWAYS."""
    if not isinstance(policy, str) or policy not in ("random", "greedy"):
        raise ValueError(f"policy is 'random' or 'greedy', not {quoted(policy)}")
    is_number: bool = type(epsilon) in (int, float) or isinstance(epsilon, Real)
    if not is_number or not 0 <= epsilon <= 1:
        raise ValueError(f"epsilon is a number from 0 to 1, not {quoted(epsilon)}")
    return ALWAYS if policy == "random" else int(float(epsilon) * int(ALWAYS))


def checked_count(count: Any, name: str, least: int) -> int:
    """Return `count` as an int of at least `least`, or raise a ValueError that calls it `name`."""
    if hasattr(count, "__index__") and not isinstance(count, bool) and count >= least:
        return operator.index(count)
    raise ValueError(f"{name} is a whole number from {least} up, not {quoted(count)}")
