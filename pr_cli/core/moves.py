"""Moves as small integers: a verb, plus the id of its *target* (`BUILD + HARBOR`).

Every list of legal moves is in rising order of these numbers, except that `pass` is last. The
champion's weights depend on the numbers, so none ever changes: a new verb takes the next free one.
"""

from typing import Final

from mypy_extensions import i64

_TARGETS_PER_VERB: Final = 64

ROLE: Final = 0 * _TARGETS_PER_VERB
DRAFT: Final = 1 * _TARGETS_PER_VERB
DRAW: Final = 2 * _TARGETS_PER_VERB
PLANT: Final = 3 * _TARGETS_PER_VERB
PLANT_FOREST: Final = 4 * _TARGETS_PER_VERB
DISCARD: Final = 5 * _TARGETS_PER_VERB
TAKE_NOBLE: Final = 6 * _TARGETS_PER_VERB
TAKE_COLONIST: Final = 7 * _TARGETS_PER_VERB
PLACE: Final = 8 * _TARGETS_PER_VERB
PLACE_NOBLE: Final = 9 * _TARGETS_PER_VERB
GUEST: Final = 10 * _TARGETS_PER_VERB
GUEST_NOBLE: Final = 11 * _TARGETS_PER_VERB
BUILD: Final = 12 * _TARGETS_PER_VERB
PAY_CHIP: Final = 13 * _TARGETS_PER_VERB
PAY_BARREL: Final = 14 * _TARGETS_PER_VERB
PAY_COLONIST: Final = 15 * _TARGETS_PER_VERB
PAY_NOBLE: Final = 16 * _TARGETS_PER_VERB
EXTRA: Final = 17 * _TARGETS_PER_VERB
SELL: Final = 18 * _TARGETS_PER_VERB
POST: Final = 19 * _TARGETS_PER_VERB
SUPPLY: Final = 20 * _TARGETS_PER_VERB
SHIP: Final = 21 * _TARGETS_PER_VERB
SHIP_WHARF: Final = 22 * _TARGETS_PER_VERB
SHIP_SMALL_WHARF: Final = 23 * _TARGETS_PER_VERB
STORE: Final = 24 * _TARGETS_PER_VERB
SAVE: Final = 25 * _TARGETS_PER_VERB
PASS: Final = 26 * _TARGETS_PER_VERB
OFF: Final = 27 * _TARGETS_PER_VERB
ON: Final = 28 * _TARGETS_PER_VERB
REVEAL: Final = 29 * _TARGETS_PER_VERB

# Every move is below this. It leaves room for new verbs, while a set of verbs still fits an i64.
MOVE_LIMIT: Final = 60 * _TARGETS_PER_VERB

# The one switch that is not a building's (OFF-5). No place has this id.
OFF_MAYOR: Final = OFF + _TARGETS_PER_VERB - 1
ON_MAYOR: Final = ON + _TARGETS_PER_VERB - 1

# The target of a SHIP move holds the good in its tens and the size of the ship in its units.
_SHIP_SIZE_LIMIT: Final = 10


def verb_of(move: i64) -> i64:
    """Return the verb of `move`, such as BUILD."""
    return move & -_TARGETS_PER_VERB


def target_of(move: i64) -> i64:
    """Return the id that `move` adds to its verb, such as HARBOR in `BUILD + HARBOR`."""
    return move & (_TARGETS_PER_VERB - 1)


def ship_move(good: i64, size: i64) -> i64:
    """Return the move that loads `good` on the cargo ship with `size` holds."""
    return SHIP + good * _SHIP_SIZE_LIMIT + size


def shipped_good(move: i64) -> i64:
    """Return the good that the SHIP move `move` loads."""
    return target_of(move) // _SHIP_SIZE_LIMIT


def shipped_size(move: i64) -> i64:
    """Return the size of the cargo ship on which the SHIP move `move` loads."""
    return target_of(move) % _SHIP_SIZE_LIMIT
