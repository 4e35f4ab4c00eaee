"""Sets of small ids (places, roles, goods), kept as the bits of one integer."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# The powers of two below 2**66 all leave different remainders modulo 67.
_MODULUS: Final = 67
_POWERS: Final = {pow(2, member, _MODULUS): member for member in range(63)}
_MEMBER_BY_REMAINDER: Final = vec[i64]([_POWERS.get(rest, -1) for rest in range(_MODULUS)])


def bit(member: i64) -> i64:
    return 1 << member


def contains(members: i64, member: i64) -> bool:
    return members >> member & 1 != 0


def with_member(members: i64, member: i64, is_in: bool) -> i64:
    """The set with an id put in or taken out. It has no branch for the processor to guess."""
    flag: i64 = is_in
    return members & ~bit(member) | flag << member


def first(members: i64) -> i64:
    """The lowest id in a set that is not empty."""
    return _MEMBER_BY_REMAINDER[(members & -members) % _MODULUS]


def rest(members: i64) -> i64:
    """The set without its lowest id."""
    return members & (members - 1)


def size(members: i64) -> i64:
    count: i64 = 0
    while members:
        members = rest(members)
        count += 1
    return count


def set_of(ids: Iterable[int]) -> i64:
    members: i64 = 0
    for member in ids:
        members |= bit(member)
    return members


def ids_in(members: i64) -> list[int]:
    """The ids in rising order. Hot loops use `first` and `rest`, which allocate nothing."""
    ids: list[int] = []
    while members:
        ids.append(first(members))
        members = rest(members)
    return ids
