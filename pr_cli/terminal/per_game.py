"""Games seat by seat, as data for programs and as rows for a spreadsheet."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Final

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.util.csv_text import csv_lines
from pr_cli.util.output import print_csv, print_line
from pr_cli.util.tables import table
from pr_cli.util.text import seat_label

_FACTS: Final = (
    *("game", "seed", "seat", "name", "score", "win", "fault", "rounds", "end"),
    *("chips", "building_vp", "bonus", "nobles"),
)
_NOT_BOUGHT: Final = dict.fromkeys(BUILDING_IDS)
_GAMES_A_PAGE: Final = 50


@attrs.frozen
class ScoredGame:
    """A game of a log, or a position, which has no seed. `bought` is by seat: building, round."""

    file: str
    number: int
    seed: int | None
    names: tuple[str, ...]
    outcome: Outcome
    bought: Sequence[Mapping[str, int]]

    @property
    def unfinished(self) -> bool:
        """A position is scored as if the game ended there, so it is never unfinished."""
        return self.seed is not None and not self.outcome.finished

    def data(self) -> dict[str, Any]:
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
        outcome = self.outcome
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
                **_NOT_BOUGHT,
                **self.bought[seat],
                "bid": outcome.bid[seat],
            }


def print_per_game(games: Iterable[ScoredGame], output_format: str) -> None:
    """A page at a time, so that memory does not grow with the games."""
    games = iter(games)
    header = [(*_FACTS, *_NOT_BOUGHT, "bid")]
    while rows := [row for game in islice(games, _GAMES_A_PAGE) for row in game.rows()]:
        if output_format == "json":
            print_line("\n".join(map(json.dumps, rows)))
        elif output_format == "csv":
            cells = [(row | {"end": " ".join(row["end"])}).values() for row in rows]
            print_csv(csv_lines([*header, *cells]))
        else:
            print_line(_table(rows) if header else f"\n{_table(rows)}")
        header = []


def _table(rows: list[dict[str, Any]]) -> str:
    cells = [
        (
            row["game"],
            seat_label(row["seat"], row["name"]),
            row["score"],
            "" if row["win"] is None else f"{row['win']:.2g}",
            row["fault"] or "",
            row["rounds"],
            "unfinished" if row["win"] is None else " ".join(row["end"]),
        )
        for row in rows
    ]
    return table(cells, ("game", "seat", "score", "win", "fault", "rounds", "end"), "rlrrlrl")
