"""Sets of small ids (places, roles, goods), kept as the bits of one integer."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# `first` multiplies a set's lowest bit by this de Bruijn sequence. The top six bits of the product
# differ for each id, so a table maps them back to it. The products in `first` and `size` overflow
# 64 bits, but only lower bits are read, so the compiled and interpreted builds agree.
_DE_BRUIJN: Final[i64] = 0x03F7_9D71_B4CB_0A89
_TOPS: Final = [int(_DE_BRUIJN) * 2**member >> 58 & 63 for member in range(64)]
_MEMBER_BY_TOP: Final = vec[i64]([_TOPS.index(top) for top in range(64)])


def bit(member: i64) -> i64:
    """Return the set that holds only `member`."""
    return 1 << member


def contains(members: i64, member: i64) -> bool:
    """Return whether the id `member` is in the set `members`."""
    return members >> member & 1 != 0


def with_member(members: i64, member: i64, is_in: bool) -> i64:
    """Return `members` with `member` put in if `is_in`, and taken out otherwise.

    The code has no branch, because a mispredicted one would cost more than the arithmetic.
    """
    flag: i64 = is_in
    return members & ~bit(member) | flag << member


def first(members: i64) -> i64:
    """Return the lowest id in `members`, which must not be empty."""
    return _MEMBER_BY_TOP[(members & -members) * _DE_BRUIJN >> 58 & 63]


def rest(members: i64) -> i64:
    """Return `members` without its lowest id."""
    return members & (members - 1)


def size(members: i64) -> i64:
    """Return the number of ids in `members`.

    The bits are added up in pairs, then in fours, then in bytes. A loop would be slower, because
    the processor cannot predict when it ends.
    """
    members -= members >> 1 & 0x5555_5555_5555_5555
    members = (members & 0x3333_3333_3333_3333) + (members >> 2 & 0x3333_3333_3333_3333)
    members = (members + (members >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    return members * 0x0101_0101_0101_0101 >> 56 & 127


def set_of(ids: Iterable[int]) -> i64:
    """Return the set that holds `ids`, as the bits of one integer."""
    members: i64 = 0
    for member in ids:
        members |= bit(member)
    return members


def ids_in(members: i64) -> list[int]:
    """Return the ids in `members` in rising order.

    Hot loops use `first` and `rest` instead, which allocate nothing.
    """
    ids: list[int] = []
    while members:
        ids.append(first(members))
        members = rest(members)
    return ids
