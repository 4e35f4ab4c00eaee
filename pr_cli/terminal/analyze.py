"""What `analyze` prints: a game's costliest decisions, or the moves of a position, ranked."""

import json
from collections.abc import Sequence
from typing import Any

import attrs

from pr_cli.api.game import Game
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach.advice import rank_moves
from pr_cli.coach.analysis import Mistake
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import LogReader, pick_game
from pr_cli.terminal.analysis_progress import analyzed
from pr_cli.text.advice import mistakes_table, ranking_table
from pr_cli.text.players import player_label
from pr_cli.util.errors import InputError
from pr_cli.util.output import print_line
from pr_cli.util.text import WHOLE_NAME, command_line, plural, safe

_LISTED = 5
_SECONDS_INTERPRETED = 5  # for a position, where the usual number of playouts would take minutes


def print_mistakes(
    source: LogReader,
    file: str,
    game_number: int | None,
    seat: int | None,
    playouts: int | None,
    as_json: bool,
) -> None:
    game = pick_game(source, game_number)
    if seat is not None and seat > len(game.seats):
        raise InputError(f"--seat {seat}: this game has {len(game.seats)} seats")
    seats = range(len(game.seats)) if seat is None else [seat - 1]
    mistakes = sorted(analyzed(game, seats, playouts).mistakes, key=lambda mistake: -mistake.lost)
    if as_json:
        rows = [mistake_data(mistake) for mistake in mistakes]
        print_line(json.dumps({"game": game.number, "seats": game.names, "mistakes": rows}))
        return
    print_line("\n\n".join(_review(game, each, mistakes) for each in seats))
    if mistakes:
        which = [] if game_number is None else ["--game", game_number]
        replay = command_line("replay", file, *which, "--move", mistakes[0].number - 1)
        print_line(
            "\n'lost' is the chance of winning given up. To see the board before the costliest:"
        )
        print_line(safe(replay))


def mistake_data(mistake: Mistake) -> dict[str, Any]:
    moves = {"played": "; ".join(mistake.played), "better": "; ".join(mistake.better)}
    return {**attrs.asdict(mistake), **moves, "lost": round(mistake.lost, 4)}


def print_ranking(position: dict[str, Any], playouts: int | None, as_json: bool) -> None:
    game = Game.from_position(position, 0)
    if game.over:
        raise InputError("the game in this position is over, so there is no move to rank")
    time = None if playouts or COMPILED else _SECONDS_INTERPRETED
    ranked = rank_moves(game.view(game.seat), playouts, time)
    if as_json:
        moves = [{"move": move, "chance": round(chance, 4)} for move, chance in ranked]
        print_line(json.dumps({"seat": game.seat, "decision": game.decision, "moves": moves}))
    else:
        print_line(
            f"P{game.seat + 1} decides ({game.decision}):\n{ranking_table(ranked, game.legal)}"
        )


def _review(game: LoggedGame, seat: int, mistakes: Sequence[Mistake]) -> str:
    """One seat's part. The mistakes are everyone's, costliest first."""
    rows = [(m.number, m.round, *m.contrast, m.lost) for m in mistakes if m.seat == seat]
    found = plural(len(rows), "clear mistake") if rows else "no clear mistake"
    if seat in game.outcome.forfeits:
        found += " before its fault"
    if len(rows) > _LISTED:
        found += f"; the {_LISTED} costliest"
    title = f"{player_label(game.names, seat, WHOLE_NAME)}: {found}"
    return f"{title}\n{mistakes_table(rows[:_LISTED])}" if rows else title
