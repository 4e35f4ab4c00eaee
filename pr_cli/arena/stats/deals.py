"""A sample of whole deals, from which the correlation among the games of a deal is estimated.

A *deal* is the games of a match that are played from one seed, with the seats rotated.
"""

from bisect import insort
from collections.abc import Iterator, Mapping
from typing import Final

Finish = tuple[tuple[str, ...], tuple[int, ...]]
"""How one game ended: the names by seat, and the ranks by seat."""

DealFinishes = list[tuple[Finish, int]]
"""How one deal ended: each `Finish`, with the number of games that ended in that way."""

_MAX_DEALS: Final = 1000


class DealSample:
    """The `_MAX_DEALS` deals with the lowest seeds, of all that have been added.

    Seeds are hashes, so this is a uniform random sample that does not depend on the order of
    adding.
    """

    def __init__(self) -> None:
        self._deals: list[tuple[int, DealFinishes]] = []

    def __copy__(self) -> "DealSample":
        sample = DealSample()
        sample._deals = self._deals.copy()
        return sample

    def __iter__(self) -> Iterator[DealFinishes]:
        return (deal for _, deal in self._deals)

    def add(self, seed: int, finishes: Mapping[Finish, int]) -> None:
        """Offer the deal `seed` to the sample. `finishes` counts its games by how they ended."""
        if len(self._deals) < _MAX_DEALS or seed <= self._deals[-1][0]:
            insort(self._deals, (seed, sorted(finishes.items())))
            del self._deals[_MAX_DEALS:]
