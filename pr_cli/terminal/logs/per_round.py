"""The output of `score --per-round`, which has a row for each game, round and seat.

A game has about sixty rows, and formatting each of them whole would take longer than verifying the
game. So a line of CSV or JSON is joined from three parts. Its start and its end are the same for a
seat in every round, and are formatted once for each game. They hold all the text that users supply.
The middle has only numbers and the game's own ids, which need no escaping.
"""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle
from typing import Any, Final

import orjson

from pr_cli.logs.rounds import Progress, SeatRound, mean_progress
from pr_cli.terminal.logs.per_game import ScoredGame
from pr_cli.text.results.game_kinds import KIND_COLUMNS, kind_cells, kind_data, kind_line
from pr_cli.util.csv_text import csv_lines
from pr_cli.util.output import print_csv, print_line
from pr_cli.util.text import seat_label, wrapped

_START_COLUMNS: Final = ("game", "seed", "seat", "name")
_WINNER_COLUMNS: Final = tuple(f"winner_{figure}" for figure in Progress._fields)
_MIDDLE_COLUMNS: Final = (*SeatRound._fields, *_WINNER_COLUMNS, "stand_in")
_END_COLUMNS: Final = ("win", "final_score", "fault", "rounds")  # and then KIND_COLUMNS

_TABLE_HEADERS: Final = ("round", "seat", "role", "built", "doubloons", "output", "score")
# The widths are fixed, so that the tables of all games line up. A negative one aligns left.
_TABLE_WIDTHS: Final = (5, -4, -12, -18, 9, 6, 6)
_TABLE_ROW: Final = "  ".join(f"%{width}s" for width in _TABLE_WIDTHS)
_TABLE_RULE: Final = "  ".join("-" * abs(width) for width in _TABLE_WIDTHS)


def print_per_round(games: Iterable[ScoredGame], output_format: str) -> None:
    """Print a row for each round and seat of `games` in `output_format`, one game at a time."""
    for index, game in enumerate(games):
        if output_format == "json":
            print_line(_json(game))
        elif output_format == "csv":
            if index == 0:
                header = (*_START_COLUMNS, *_MIDDLE_COLUMNS, *_END_COLUMNS, *KIND_COLUMNS)
                print_csv(csv_lines([header]))
            print_csv(_csv(game))
        else:
            print_line(("\n" if index else "") + "\n".join(_table_lines(game)))


def _seat_rows(game: ScoredGame) -> list[dict[str, Any]]:
    """Return a dict for each seat of `game`, which includes `_START_COLUMNS` and `_END_COLUMNS`."""
    rows = game.results()
    return [row | {"final_score": None if game.unfinished else row["score"]} for row in rows]


def _middles(game: ScoredGame) -> Iterator[tuple[Any, ...]]:
    """Yield the values of `_MIDDLE_COLUMNS` for each round of `game`, and within it each seat."""
    winners = () if game.unfinished else game.outcome.winners
    for seats in game.rounds:
        progress = mean_progress(seats, winners) if winners else (None,) * len(_WINNER_COLUMNS)
        for seat, row in enumerate(seats):
            yield (*row, *progress, _has_stand_in(game, seat, row.round))


def _has_stand_in(game: ScoredGame, seat: int, round: int) -> bool:
    """Return whether `seat` has forfeited `game` by the end of `round`."""
    return seat in game.fault_rounds and round >= game.fault_rounds[seat]


def _csv(game: ScoredGame) -> str:
    rows, kind = _seat_rows(game), csv_lines([kind_cells(game.kind)])
    starts = [csv_lines([[row[column] for column in _START_COLUMNS]]) for row in rows]
    ends = [csv_lines([[row[column] for column in _END_COLUMNS]]) for row in rows]
    middles = io.StringIO()
    csv.writer(middles).writerows(_middles(game))
    parts = zip(cycle(starts), middles.getvalue().splitlines(), cycle(ends))
    return "\n".join([f"{start},{middle},{end},{kind}" for start, middle, end in parts])


def _json(game: ScoredGame) -> str:
    rows, kind = _seat_rows(game), _members(kind_data(game.kind), KIND_COLUMNS)
    starts = [_members(row, _START_COLUMNS) for row in rows]
    ends = [_members(row, _END_COLUMNS) for row in rows]
    # orjson is much quicker than `json`, but cannot escape what is not ASCII, as names need.
    middles = [
        orjson.dumps(dict(zip(_MIDDLE_COLUMNS, values, strict=True)))[1:-1].decode()
        for values in _middles(game)
    ]
    parts = zip(cycle(starts), middles, cycle(ends))
    return "\n".join([f"{{{start},{middle},{end},{kind}}}" for start, middle, end in parts])


def _members(data: Mapping[str, Any], keys: Iterable[str]) -> str:
    """Return the `keys` of `data` with their values, as a JSON object without its braces."""
    return json.dumps({key: data[key] for key in keys}, separators=(",", ":"))[1:-1]


def _table_lines(game: ScoredGame) -> Iterator[str]:
    """Yield the lines of a title and a table for `game`. A seat's further roles get a line each."""
    yield wrapped(_title(game), indent="  ")
    yield _TABLE_ROW % _TABLE_HEADERS
    yield _TABLE_RULE
    for seats in game.rounds:
        for seat, row in enumerate(seats):
            label = f"P{seat + 1}{'*' if _has_stand_in(game, seat, row.round) else ''}"
            role, *more_roles = (row.role or "").split(" ")
            figures = (row.doubloons, row.output, row.score)
            yield _TABLE_ROW % (row.round, label, role, row.built or "", *figures)
            for role in more_roles:
                yield (_TABLE_ROW % ("", "", role, "", "", "", "")).rstrip()


def _title(game: ScoredGame) -> str:
    """Return a few sentences that give the kind of `game`, its seats, and how it came out."""
    if game.seed is None:
        return f"Game {game.number} is a position: {kind_line(game.kind)}."
    seats = ", ".join(seat_label(seat, name) for seat, name in enumerate(game.names))
    winners = " and ".join(f"P{seat + 1}" for seat in game.outcome.winners) or "Nobody"
    result = "It is unfinished." if game.unfinished else f"{winners} won."
    note = " After a fault (*) greedy played on." if game.fault_rounds else ""
    return f"Game {game.number}: {kind_line(game.kind)}. {seats}. {result}{note}"
