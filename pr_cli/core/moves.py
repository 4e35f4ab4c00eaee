"""Moves as small integers: a verb, plus the id of what it acts on (`BUILD + HARBOR`).

Every list of legal moves is in rising order of these numbers, but that `pass` is last. The
champion's weights go by them, so none ever changes: a new verb takes the next that is free.
"""

from typing import Final

from mypy_extensions import i64

_TARGETS: Final = 64

ROLE: Final = 0 * _TARGETS
DRAFT: Final = 1 * _TARGETS
DRAW: Final = 2 * _TARGETS
PLANT: Final = 3 * _TARGETS
PLANT_FOREST: Final = 4 * _TARGETS
DISCARD: Final = 5 * _TARGETS
TAKE_NOBLE: Final = 6 * _TARGETS
TAKE_COLONIST: Final = 7 * _TARGETS
PLACE: Final = 8 * _TARGETS
PLACE_NOBLE: Final = 9 * _TARGETS
GUEST: Final = 10 * _TARGETS
GUEST_NOBLE: Final = 11 * _TARGETS
BUILD: Final = 12 * _TARGETS
PAY_CHIP: Final = 13 * _TARGETS
PAY_BARREL: Final = 14 * _TARGETS
PAY_COLONIST: Final = 15 * _TARGETS
PAY_NOBLE: Final = 16 * _TARGETS
EXTRA: Final = 17 * _TARGETS
SELL: Final = 18 * _TARGETS
POST: Final = 19 * _TARGETS
SUPPLY: Final = 20 * _TARGETS
SHIP: Final = 21 * _TARGETS
SHIP_WHARF: Final = 22 * _TARGETS
SHIP_SMALL_WHARF: Final = 23 * _TARGETS
STORE: Final = 24 * _TARGETS
SAVE: Final = 25 * _TARGETS
PASS: Final = 26 * _TARGETS
OFF: Final = 27 * _TARGETS
ON: Final = 28 * _TARGETS
REVEAL: Final = 29 * _TARGETS

# Every move is below this. It leaves room for new verbs, while a set of verbs still fits an i64.
MOVE_LIMIT: Final = 60 * _TARGETS

# The one switch that is not a building's (OFF-5). No place has this id.
OFF_MAYOR: Final = OFF + _TARGETS - 1
ON_MAYOR: Final = ON + _TARGETS - 1

_SIZES: Final = 10


def verb_of(move: i64) -> i64:
    return move & -_TARGETS


def target_of(move: i64) -> i64:
    return move & (_TARGETS - 1)


def ship_move(good: i64, size: i64) -> i64:
    return SHIP + good * _SIZES + size


def shipped_good(move: i64) -> i64:
    return target_of(move) // _SIZES


def shipped_size(move: i64) -> i64:
    return target_of(move) % _SIZES
