"""The values that a parameter may take, as in `coin=0.3..3`, `floor=0..12` or `style=ship,build`.

The search knows only points whose coordinates are numbers from 0 to 1. Each kind of range says how
many coordinates it needs, and converts between those and the parameter's value.
"""

import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, Final

import attrs

from pr_cli.seats.loading.spec import parse_values, spelled_value
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

_MAX_PARAMETERS: Final = 100
_MAX_CHOICES: Final = 20
_MAX_SIZE: Final = 1e12  # of either end of an interval
_DIGITS_OF_WIDTH: Final = 3  # so that a value is rounded to a thousandth of its interval, or finer
_HEAD_START: Final = 0.1  # of the coordinate of the choice at which the search starts
_FORMS: Final = "write NAME=LOW..HIGH or NAME=A,B, as in coin=0.3..3 or style=ship,build"


@attrs.frozen
class Interval:
    """The numbers from `low` to `high`. If both are ints, it has only the whole numbers."""

    low: float
    high: float
    coordinates = 1

    def __str__(self) -> str:
        return f"{self.low}..{self.high}"

    @property
    def is_whole(self) -> bool:
        return isinstance(self.low, int) and isinstance(self.high, int)

    def value_at(self, point: Sequence[float]) -> float:
        """Return the number at `point`, rounded so that it is short to spell."""
        value = self.low + point[0] * self._width
        if self.is_whole:
            return self._clipped(math.floor(value))
        digits = _DIGITS_OF_WIDTH - math.floor(math.log10(self._width))
        return float(self._clipped(round(value, digits))) or 0.0  # never -0.0

    def point_of(self, value: object) -> list[float]:
        """Return the point that is nearest to `value`, or the middle if that is not a number."""
        if not _is_number(value):
            return [0.5]
        return [(self._clipped(value) - self.low + self.is_whole / 2) / self._width]

    @property
    def _width(self) -> float:
        """The length of the interval, in which each whole number gets an equal part."""
        return self.high - self.low + self.is_whole

    def _clipped(self, value: Any) -> float:
        clipped: float = min(max(value, self.low), self.high)
        return clipped


@attrs.frozen
class Choices:
    """A list of `values` with no order. Each has a coordinate, and the highest one is chosen."""

    values: tuple[Any, ...]

    def __str__(self) -> str:
        return ",".join(map(spelled_value, self.values))

    @property
    def coordinates(self) -> int:
        return len(self.values)

    def value_at(self, point: Sequence[float]) -> Any:
        return self.values[point.index(max(point))]

    def point_of(self, value: object) -> list[float]:
        """Return a point at which `value` is slightly ahead of the others, if it is among them."""
        return [0.5 + _HEAD_START * (choice == value) for choice in self.values]


Range = Interval | Choices


def parse_ranges(texts: Iterable[str]) -> dict[str, Range]:
    """Return the range of each parameter, by name, from `texts` such as "coin=0.3..3".

    Raise InputError if one of them is malformed.
    """
    ranges: dict[str, Range] = {}
    for text in texts:
        name, equals, values = text.partition("=")
        name = name.strip().replace("-", "_")
        try:
            if not equals or not name.isidentifier():
                raise ValueError(_FORMS)
            if name in ranges:
                raise ValueError(f"the parameter {name} is given twice")
            ranges[name] = _parse_range(values, name)
        except ValueError as error:
            raise InputError(f"{quoted(text)}: {error}") from None
    if not 1 <= len(ranges) <= _MAX_PARAMETERS:
        raise InputError(f"tune takes 1 to {_MAX_PARAMETERS} parameters; {_FORMS}")
    return ranges


def _parse_range(text: str, name: str) -> Range:
    """Return the range that `text` spells for the parameter `name`, or raise ValueError."""
    values = parse_values(text)
    if len(values) == 1 and ".." in text:
        return _parse_interval(text)
    if len(values) < 2:
        raise ValueError(f"{_FORMS}; a fixed value goes after the bot, as in bot.py@{name}=VALUE")
    if len(values) > _MAX_CHOICES:
        raise ValueError(f"a list has at most {_MAX_CHOICES} choices")
    unquoted = [value for value in values if isinstance(value, str) and '"' not in text]
    if any(word == "" or "=" in word for word in unquoted):
        raise ValueError("commas separate the choices of one parameter, and spaces parameters")
    if any(re.search(r"\d\.\.", word) for word in unquoted):
        raise ValueError("a range cannot be one of a list's choices")
    try:
        json.dumps(values, allow_nan=False)
    except ValueError:
        raise ValueError("a number has to be finite") from None
    if len(set(map(spelled_value, values))) < len(values):
        raise ValueError("a choice is given twice")
    return Choices(tuple(values))


def _parse_interval(text: str) -> Interval:
    """Return the interval that `text` spells, such as "0.3..3", or raise ValueError."""
    ends = [value for end in text.split("..") for value in parse_values(end)]
    if "..." in text or len(ends) != 2 or not all(map(_is_number, ends)):
        raise ValueError("a range is two numbers with two dots between them, as in 0.3..3")
    low, high = ends
    if not low < high:
        raise ValueError("the first number of a range has to be below the second")
    if max(-low, high) > _MAX_SIZE:
        raise ValueError(f"the numbers of a range have to be within ±{_MAX_SIZE:g}")
    return Interval(low, high)


def _is_number(value: object) -> bool:
    """Return whether `value` is an int or a finite float. True and False are neither."""
    return type(value) is int or (type(value) is float and math.isfinite(value))
