"""The output of `score --per-game`, which has a row for each seat of each game."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Final

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.logs.game_kinds import GameKind
from pr_cli.logs.rounds import SeatRound
from pr_cli.text.results.game_kinds import KIND_COLUMNS, kind_cells, kind_data, kind_line
from pr_cli.util.csv_text import csv_lines
from pr_cli.util.output import print_csv, print_line
from pr_cli.util.tables import table
from pr_cli.util.text import seat_label, wrapped

_FACTS: Final = (
    *("game", "seed", "seat", "name", "score", "win", "fault", "rounds", "end"),
    *("chips", "building_vp", "bonus", "nobles"),
)
_NOT_BOUGHT: Final = dict.fromkeys(BUILDING_IDS)
_GAMES_A_PAGE: Final = 50


@attrs.frozen
class ScoredGame:
    """One game of a log with its outcome, or one position, whose `seed` is None.

    `bought` has for each seat the round in which it bought each of its buildings. `rounds` is what
    `play_rounds` returns. Each is empty unless it is to be printed. `fault_rounds` has the round in
    which a seat forfeited, by seat.
    """

    file: str
    number: int
    seed: int | None
    kind: GameKind
    names: tuple[str, ...]
    outcome: Outcome
    bought: Sequence[Mapping[str, int]]
    rounds: Sequence[Sequence[SeatRound]]
    fault_rounds: Mapping[int, int]

    @property
    def unfinished(self) -> bool:
        """Return whether the game stopped early, which is never true of a position."""
        return self.seed is not None and not self.outcome.finished

    def data(self) -> dict[str, Any]:
        """Return the game as JSON data, with lists that go by seat."""
        outcome = self.outcome
        return {
            "file": self.file,
            "game": self.number,
            "seed": self.seed,
            "names": self.names,
            "scores": outcome.scores,
            "winners": None if self.unfinished else outcome.winners,
            "ranks": None if self.unfinished else outcome.ranks,
            "forfeits": outcome.forfeits,
            "rounds": outcome.rounds,
            "end": outcome.end,
            "chips": outcome.chips,
            "building_vp": outcome.building_vp,
            "bonus": outcome.bonus,
            "nobles": outcome.nobles,
            "bid": outcome.bid,
        }

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield a row of JSON data for each seat."""
        for seat, result in enumerate(self.results()):
            yield {**result, **_NOT_BOUGHT, **self.bought[seat], "bid": self.outcome.bid[seat]}

    def results(self) -> Iterator[dict[str, Any]]:
        """Yield the first columns of each seat's row, which say who sat there and how they did."""
        outcome = self.outcome.as_earned()
        faults = {fault.seat: fault.kind for fault in outcome.faults}
        for seat, name in enumerate(self.names):
            win = 1 / len(outcome.winners) if seat in outcome.winners else 0.0
            yield {
                "game": self.number,
                "seed": self.seed,
                "seat": seat,
                "name": name,
                "score": outcome.scores[seat],
                "win": None if self.unfinished else win,
                "fault": faults.get(seat),
                "rounds": outcome.rounds,
                "end": outcome.end,
                "chips": outcome.chips[seat],
                "building_vp": outcome.building_vp[seat],
                "bonus": outcome.bonus[seat],
                "nobles": outcome.nobles[seat],
            }


def print_per_game(games: Iterable[ScoredGame], output_format: str) -> None:
    """Print a row for each seat of `games` in `output_format`.

    The games are printed a few at a time, so that memory does not grow with their number.
    """
    games = iter(games)
    pages = iter(lambda: list(islice(games, _GAMES_A_PAGE)), [])
    {"json": _print_json, "csv": _print_csv, "table": _print_tables}[output_format](pages)


def _print_json(pages: Iterable[list[ScoredGame]]) -> None:
    for page in pages:
        rows = [row | kind_data(game.kind) for game in page for row in game.rows()]
        print_line("\n".join(map(json.dumps, rows)))


def _print_csv(pages: Iterable[list[ScoredGame]]) -> None:
    header = [(*_FACTS, *_NOT_BOUGHT, "bid", *KIND_COLUMNS)]
    for page in pages:
        cells = [
            (*(row | {"end": " ".join(row["end"])}).values(), *kind_cells(game.kind))
            for game in page
            for row in game.rows()
        ]
        print_csv(csv_lines([*header, *cells]))
        header = []


def _print_tables(pages: Iterable[list[ScoredGame]]) -> None:
    """Print a table for each of `pages`, which are batches of games.

    If the games are of several kinds (see `GameKind`), the kinds are numbered, and a key to the
    numbers follows the last table.
    """
    numbers: dict[GameKind, int] = {}
    gap = ""
    for page in pages:
        for game in page:
            numbers.setdefault(game.kind, len(numbers) + 1)
        print_line(gap + _table(page, numbers))
        gap = "\n"
    if len(numbers) > 1:
        key = [f"Kind {number}: {kind_line(kind)}" for kind, number in numbers.items()]
        print_line("\n".join(["", *(wrapped(line, indent="  ") for line in key)]))


def _table(page: list[ScoredGame], numbers: Mapping[GameKind, int]) -> str:
    """Return a table with a row for each seat of each game in `page`.

    `numbers` has a number for each kind of game seen so far. If there are several, a last column
    gives the number of each game's kind.
    """
    headers = ("game", "seat", "score", "win", "fault", "rounds", "end", "kind")
    cells: list[tuple[object, ...]] = [
        (
            row["game"],
            seat_label(row["seat"], row["name"]),
            row["score"],
            "" if row["win"] is None else f"{row['win']:.2g}",
            row["fault"] or "",
            row["rounds"],
            "unfinished" if row["win"] is None else " ".join(row["end"]),
            numbers[game.kind],
        )
        for game in page
        for row in game.rows()
    ]
    shown = slice(None if len(numbers) > 1 else -1)
    return table([row[shown] for row in cells], headers[shown], "rlrrlrlr"[shown])
