"""The network's opinion of a state with no search: chances of winning, and placements."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.actions import drawn_plans, logit_of, moves_in, slots_at
from pr_cli.ai.forecast import CHANCES, part_of, result
from pr_cli.ai.network import Network
from pr_cli.core import flow, mayor
from pr_cli.core.components import total
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State

_NO_SLOTS: Final = vec[i64]()
_PLAN_ATTEMPTS: Final[i64] = 32


def chances(state: State, network: Network) -> list[float]:
    """Return each seat's chance of winning, or once the game is over its share of the win."""
    is_over = state.step is GAME_OVER
    forecast = result(state) if is_over else network.evaluate(state, _NO_SLOTS, _NO_SLOTS)
    weights = part_of(forecast, CHANCES)
    return [int(weight) / int(total(weights)) for weight in weights]


def placements(state: State, network: Network, limit: int) -> list[list[int]]:
    """Return up to `limit` ways to place all the workers of the seat to act, best first.

    Each is a list of moves without the forced ones, and no two give the same result. The list is
    empty unless the seat is placing workers.
    """
    if state.step is not mayor.STAFF:
        return []
    slots = slots_at(state)
    logits = slots[:]
    network.evaluate(state, slots, logits)
    plans = [int(plan) for plan in drawn_plans(state, logits, _PLAN_ATTEMPTS, seeded(0))]
    plans.sort(key=lambda plan: -logit_of(plan, logits))
    found: dict[object, list[int]] = {}
    for plan in plans:
        moves = moves_in(state, plan)
        found.setdefault(tuple(sorted([int(move) for move in moves])), _unforced(state, moves))
        if len(found) == limit:
            break
    return list(found.values())


def _unforced(state: State, moves: vec[i64]) -> list[int]:
    """Return those of the placements `moves` that the seat to act in `state` has to choose.

    They are the start of the list. The rest are forced moves, which the engine makes by itself.
    """
    trial = state.copy()
    chosen: list[int] = []
    while trial.step is mayor.STAFF and trial.seat == state.seat:
        chosen.append(moves[len(chosen)])
        flow.play(trial, chosen[-1])
    return chosen
