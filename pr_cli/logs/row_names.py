"""Naming the rows of standings drawn from several logs, so that each program has its own row.

Two logs may use one name for different programs, such as two versions of `bot.py`.
"""

import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from pr_cli.logs.games import LoggedGame
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted
from pr_cli.util.text import listing, safe

_MAX_NAMES_LISTED = 20


class _Program(NamedTuple):
    """What played a seat: its spec, the hash of its code if known, and those of its data files."""

    spec: str
    code: str | None
    files: tuple[tuple[str, str], ...]

    def is_same(self, other: "_Program") -> bool:
        """Return whether `other` is this program, by their hashes or else by their specs."""
        if self.code and other.code:
            return self.code == other.code and not self.files_unlike(other)
        return self.spec.removeprefix("./") == other.spec.removeprefix("./")

    def files_unlike(self, other: "_Program") -> list[str]:
        """Return the data files that both this program and `other` have, with another content."""
        theirs = dict(other.files)
        return [name for name, digest in self.files if theirs.get(name, digest) != digest]

    def __str__(self) -> str:
        return f"{self.spec}, code {self.code}" if self.code else self.spec


class RowNames:
    """The rows given out so far. Programs that share a name get `bot`, `bot#2` and so on.

    Make one for all the games that are counted together, and call `of` for each game in order.
    `warn` is called once for each program whose row differs from its logged name.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._programs: dict[str, _Program] = {}
        self._rows: dict[tuple[str, _Program], str] = {}

    def of(self, game: LoggedGame, log: str) -> tuple[str, ...]:
        """Return the row of each seat of `game`. `log` is the name of its file, for warnings."""
        seats = [
            (seat.name, _Program(seat.spec, code, tuple([(k, str(v)) for k, v in files.items()])))
            for seat, code, files in zip(game.seats, game.codes, game.files, strict=True)
        ]
        return tuple([self._rows.get(seat) or self._add(*seat, log) for seat in seats])

    def _add(self, name: str, program: _Program, log: str) -> str:
        """Give `program`, which is new under `name`, a row, and return that row."""
        row = self._rows[name, program] = self._row_for(name, program)
        if row not in self._programs or program.code:
            self._programs[row] = program
        if row != name:
            earlier = self._programs[name]
            files = "".join(
                [f", with another {file}" for file in program.files_unlike(earlier)[:1]]
            )
            self._warn(
                safe(
                    f"{log}: {name} ({program}{files}) is not the earlier {name} ({earlier}), "
                    f"so its row is {row}"
                )
            )
        return row

    def _row_for(self, name: str, program: _Program) -> str:
        """Return the name of the row for `program`, which a log calls `name`.

        That is `name` itself, unless another program has that row. Then it is a numbered row such
        as `bot#2`: the one that `program` already has, or else the first that is free.
        """
        if name not in self._programs or self._programs[name].is_same(program):
            return name
        stem = _stem(name)
        for row, other in self._programs.items():
            if _stem(row) == stem and other.is_same(program):
                return row
        rows = (f"{stem}#{number}" for number in count(2))
        return next(row for row in rows if row not in self._programs)


def no_such_seat(name: str, known: Sequence[str]) -> InputError:
    """Return the error for a `--bot` whose `name` is none of the rows `known`."""
    listed = [
        *map(quoted, known[:_MAX_NAMES_LISTED]),
        *["others"] * (len(known) > _MAX_NAMES_LISTED),
    ]
    return InputError(f"--bot: no seat is named {quoted(name)}; there are {listing(listed)}")


def _stem(name: str) -> str:
    """Return `name` without a number such as "#2" at its end."""
    return re.sub(r"#[0-9]+$", "", name)
