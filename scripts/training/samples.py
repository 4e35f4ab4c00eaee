"""Turning the decisions of a self-play game into samples: the network's inputs and targets."""

from collections.abc import Sequence

import numpy as np

from pr_cli.ai.features import MAX_FEATURES, MAX_PLAYERS
from pr_cli.ai.fixed_point import CERTAIN, POINT
from pr_cli.ai.forecast import CHANCES, FIGURES, SCORES, part_of, result
from pr_cli.ai.layers import GAIN_POINTS
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.state import State
from training.inputs import EXTRAS, PLAYER, TABLE, Arrays
from training.selfplay import Decision

WIDTH = 32  # the most slots or actions of a decision whose policy is learned
TD_LAMBDA = 0.82  # how much of a later surprise reaches the decision before
CHEAP_POLICY_WEIGHT = 0.5
_SCORE_UNIT = int(POINT * GAIN_POINTS)


def _numbers(parts: Sequence[bytes]) -> np.ndarray:
    """Return `parts` joined into one array of 64-bit integers."""
    return np.frombuffer(b"".join(parts), np.int64)


def _padded(flat: np.ndarray, lengths: np.ndarray, fill: float = 0) -> np.ndarray:
    """Cut `flat` into rows of these `lengths`, padded with `fill` to a width of at least WIDTH."""
    filled = np.arange(max(WIDTH, lengths.max())) < lengths[:, None]
    rows = np.full(filled.shape + flat.shape[1:], fill, flat.dtype)
    rows[filled] = flat
    return rows


def _by_seat(array: np.ndarray, dtype: type = np.float32) -> np.ndarray:
    """Return `array` as `dtype`, with its second axis padded with zeros to MAX_PLAYERS."""
    wide: np.ndarray = np.zeros((len(array), MAX_PLAYERS, *array.shape[2:]), dtype)
    wide[:, : array.shape[1]] = array
    return wide


def _softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _softened_result(end: State, softness: float) -> np.ndarray:
    """Return the chances and scores to learn from the last state, `end`.

    The chances are a softmax of the scores, in which a lead of `softness` points is one logit. That
    depends less on luck than the bare win does.
    """
    shares, scores = (np.array(part_of(result(end), figure)) for figure in (CHANCES, SCORES))
    chances = _softmax((scores / int(POINT) + 0.5 * (shares > 0)) / softness)
    return np.stack([chances * int(CERTAIN), scores])


def _td_targets(final: np.ndarray, expected: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Return the TD(lambda) target of each decision, working back from the result `final`.

    `expected` is each decision's forecast under the improved policy, and `after` is the forecast of
    the action played. Only the surprise relative to `after` is passed back, so a poor move that was
    played to explore does not count against the state before it.
    """
    targets = np.empty_like(expected)
    for index in reversed(range(len(targets))):
        final = targets[index] = expected[index] + TD_LAMBDA * (final - after[index])
    return targets


def _extras(end: State, decisions: list[Decision]) -> np.ndarray:
    """Return the extra targets by decision and seat, each scaled to a size near 1.

    They are the rounds left, and the seat's chips and free city spaces at the `end`.
    """
    extras = np.empty((len(decisions), len(end.players), EXTRAS))
    extras[..., 0] = [[(int(end.round) - decision.round) / 4] for decision in decisions]
    extras[..., 1] = [int(player.chips) / 10 - 2 for player in end.players]
    extras[..., 2] = [int(player.free_city) / 3 for player in end.players]
    return extras


def samples_of(end: State, decisions: list[Decision], softness: float) -> Arrays:
    """Return one sample for each of `decisions`, from a game whose last state is `end`."""
    count, players = len(decisions), len(end.players)
    actions = np.array([len(each.improved) for each in decisions])
    slots = np.array([len(each.slots) // 8 for each in decisions])
    improved = np.array([logit for each in decisions for logit in each.improved])
    policy = _softmax(_padded(improved, actions, -np.inf))

    visits = _numbers([each.visits for each in decisions])
    totals = _numbers([each.totals for each in decisions]).reshape(-1, FIGURES, players)
    found = _padded(totals[:, [CHANCES, SCORES]] / visits.clip(1)[:, None, None], actions)
    shares = (policy + 1e-9) * (_padded(visits, actions) > 0)
    expected = np.einsum("da,dafs->dfs", shares / shares.sum(1, keepdims=True), found)
    after = found[np.arange(count), [each.played for each in decisions]]
    targets = _td_targets(_softened_result(end, softness), expected, after)
    chances, scores = targets[:, 0].clip(0.0), targets[:, 1] / _SCORE_UNIT

    values = _numbers([each.values for each in decisions]).reshape(count, -1, MAX_FEATURES)
    seats = PLAYER.selected(values[:, 1 : 1 + players].reshape(-1, MAX_FEATURES))
    steps = _numbers([each.score_steps for each in decisions]).reshape(count, players)
    weight = np.where([each.is_full for each in decisions], 1.0, CHEAP_POLICY_WEIGHT)
    weight *= np.maximum(slots, actions) <= WIDTH
    members = _padded(_numbers([each.actions for each in decisions]), actions)
    slot_numbers = _padded(_numbers([each.slots for each in decisions]), slots, -1)
    return {
        "players": np.full(count, players, np.int8),
        "seat": np.array([each.seat for each in decisions], np.int8),
        "table": TABLE.selected(values[:, 0]),
        "seats": _by_seat(seats.reshape(count, players, -1), np.uint8),
        "scores_now": _by_seat(steps / int(BID_STEPS * GAIN_POINTS)),
        "slots": slot_numbers[:, :WIDTH].astype(np.int16),
        "actions": members[:, :WIDTH].astype("<u4"),
        "policy": policy[:, :WIDTH].astype(np.float32),
        "policy_weight": weight.astype(np.float32),
        "chances": _by_seat(chances / chances.sum(1, keepdims=True)),
        "scores": _by_seat(scores - scores.mean(1, keepdims=True)),
        "extras": _by_seat(_extras(end, decisions), np.float16),
    }
