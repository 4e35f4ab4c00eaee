"""A sample of whole deals, which shows how far the games of one deal go together."""

from bisect import insort
from collections.abc import Iterator, Mapping
from typing import Final

Finish = tuple[tuple[str, ...], tuple[int, ...]]
"""A game's names and ranks, by seat."""

Deal = list[tuple[Finish, int]]
"""Each finish, and how many of the deal's games had it."""

_SIZE: Final = 1000


class DealSample:
    """The deals with the lowest seeds, so that it is a fair sample and ignores their order."""

    def __init__(self) -> None:
        self._deals: list[tuple[int, Deal]] = []

    def __copy__(self) -> "DealSample":
        sample = DealSample()
        sample._deals = self._deals.copy()
        return sample

    def __iter__(self) -> Iterator[Deal]:
        return (deal for _, deal in self._deals)

    def add(self, seed: int, finishes: Mapping[Finish, int]) -> None:
        if len(self._deals) < _SIZE or seed <= self._deals[-1][0]:
            insort(self._deals, (seed, sorted(finishes.items())))
            del self._deals[_SIZE:]
