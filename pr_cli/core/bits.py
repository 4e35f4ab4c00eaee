"""Sets of small ids (places, roles, goods), kept as the bits of one integer."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# Two products here pass 64 bits. Only bits below the 64th are kept, so both builds agree.
# A de Bruijn sequence: shifted left by each id, it has another six bits on top.
_SEQUENCE: Final[i64] = 0x03F7_9D71_B4CB_0A89
_TOPS: Final = [int(_SEQUENCE) * 2**member >> 58 & 63 for member in range(64)]
_MEMBER_BY_TOP: Final = vec[i64]([_TOPS.index(top) for top in range(64)])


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
    return _MEMBER_BY_TOP[(members & -members) * _SEQUENCE >> 58 & 63]


def rest(members: i64) -> i64:
    """The set without its lowest id."""
    return members & (members - 1)


def size(members: i64) -> i64:
    """Sums of two bits, of four, of eight, and of all: a loop's end would be hard to guess."""
    members -= members >> 1 & 0x5555_5555_5555_5555
    members = (members & 0x3333_3333_3333_3333) + (members >> 2 & 0x3333_3333_3333_3333)
    members = (members + (members >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    return members * 0x0101_0101_0101_0101 >> 56 & 127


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
