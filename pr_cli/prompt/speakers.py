"""Dividing a typed line into its parts, each of which may begin with a player's name."""

import re
from functools import cache
from typing import NamedTuple

from pr_cli.api.names import THINGS, VERBS
from pr_cli.api.notation import IllegalMove
from pr_cli.prompt.command_words import COMMAND_WORDS
from pr_cli.text.players import Names
from pr_cli.text.vocabulary import key_of, names_of, words_of
from pr_cli.util.language import _
from pr_cli.util.spelling import canonical, quoted


class Part(NamedTuple):
    """A piece of a line: its `text`, and the `seat` whose name stood before it, if any."""

    seat: int | None
    text: str

    def __str__(self) -> str:
        return self.text if self.seat is None else f"P{self.seat + 1}: {self.text}"


def _seats_called(text: str, names: Names) -> list[int]:
    """Return the seats that `text` names in full: as "P2", "Ben", "P2 Ben" or "Ben P2"."""
    key, keys = key_of(text), list(enumerate(map(key_of, names)))
    by_number = [
        seat
        for seat, name in keys
        if key in (f"p{seat + 1}", f"p{seat + 1}{name}", f"{name}p{seat + 1}")
    ]
    return by_number or [seat for seat, name in keys if key == name]


def seat_named(text: str, names: Names) -> int:
    """Return the seat that `text` names: as "P2", as "2", or by one of `names` or its start.

    IllegalMove is raised unless exactly one seat fits.
    """
    key = key_of(text)
    seats = _seats_called(f"p{key}", names) if key.isdigit() else []
    seats = seats or _seats_called(text, names)
    seats = seats or [seat for seat, name in enumerate(names) if key_of(name).startswith(key)]
    if len(seats) != 1:
        raise IllegalMove(
            _(
                "{text} is not one player; name one of P1 to P{last}",
                text=quoted(text.strip()),
                last=len(names),
            )
        )
    return seats[0]


@cache
def _opening_words() -> frozenset[str]:
    """Return the words with which a move or a command can begin, in any language."""
    kinds = {"name": THINGS, "verb": VERBS, "command": COMMAND_WORDS}
    terms = [(kind, thing) for kind, things in kinds.items() for thing in things]
    return frozenset(words_of(name)[0] for term in terms for name in names_of(*term))


def _may_be_a_move(word: str) -> bool:
    """Return whether `word` is a number, a single letter, or a word of the game."""
    first = words_of(word)[0]
    return len(first) < 2 or first.isdigit() or first in _opening_words()


def part_of(text: str, names: Names) -> Part:
    """Return `text` without the name among `names` that it begins with, as a `Part`.

    A colon follows the name. It may be left out after a whole name that cannot begin a move.
    """
    name, colon, rest = text.partition(":")
    if colon:
        return Part(seat_named(name, names), rest.strip())
    words = text.split()
    for length in reversed(range(1, min(len(words), max(len(n.split()) for n in names) + 2))):
        seats = _seats_called(" ".join(words[:length]), names)
        if len(seats) == 1 and not _may_be_a_move(words[0]):
            return Part(seats[0], " ".join(words[length:]))
    return Part(None, text.strip())


def parts_of(line: str, names: Names) -> list[Part]:
    """Return the parts of `line`, which a semicolon divides, or a comma before one of `names`."""
    parts: list[Part] = []
    for mark, text in re.findall("([;,])([^;,]*)", f";{line}"):
        part = part_of(text, names)
        if mark == "," and part.seat is None:
            parts[-1] = parts[-1]._replace(text=f"{parts[-1].text},{text}")
        else:
            parts.append(part)
    return [part for part in parts if canonical(part.text)]
