"""The game's own source of chance, so that a seed means the same on every machine."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

MAX_SEED: Final = (1 << 53) - 1
_WORD_MASK: Final = 0xFFFFFFFF
_WARM_UP_WORDS: Final[i64] = 12


class Rng:
    """Chris Doty-Humphrey's sfc32 generator: three 32-bit words and a counter."""

    def __init__(self, a: i64, b: i64, c: i64, counter: i64) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.counter = counter

    def copy(self) -> "Rng":
        return Rng(self.a, self.b, self.c, self.counter)

    def word(self) -> i64:
        """Return the next 32 random bits."""
        result = (self.a + self.b + self.counter) & _WORD_MASK
        self.counter = (self.counter + 1) & _WORD_MASK
        self.a = self.b ^ (self.b >> 9)
        self.b = (self.c + (self.c << 3)) & _WORD_MASK
        self.c = ((self.c << 21 | self.c >> 11) + result) & _WORD_MASK
        return result

    def below(self, limit: i64) -> i64:
        """Return a number from 0 to `limit` - 1. The bias is less than `limit` in 2**32."""
        return self.word() * limit >> 32

    def shuffle(self, items: vec[u8]) -> None:
        """Shuffle `items` in place by Fisher-Yates, from the last item down."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def seeded(seed: i64) -> Rng:
    """Return the generator for `seed`, which is from 0 to MAX_SEED."""
    rng = Rng(0, seed & _WORD_MASK, seed >> 32, 1)
    for _turn in range(_WARM_UP_WORDS):
        rng.word()
    return rng
