"""`pr-cli analyze`: the costliest decisions of a game, or the moves of a position, ranked."""

import json
from typing import Any

import attrs
import click

from pr_cli.build import COMPILED
from pr_cli.cli.options import WholeNumber, examples, format_option, game_option
from pr_cli.coach import MAX_PLAYOUTS, rank_moves
from pr_cli.display.advice import mistakes_table, ranking_table
from pr_cli.display.text import paint, plural, seat_label, show, warn
from pr_cli.errors import InputError
from pr_cli.game import Game
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import pick_game
from pr_cli.logs.sources import load_log_or_position

_LISTED = 5


@click.command(
    "analyze",
    epilog=examples("analyze pr-logs/game-001.jsonl --seat 1", "analyze position.json"),
)
@click.argument("file")
@game_option
@click.option("--seat", type=WholeNumber(min=1), metavar="N", help="Judge only this seat, from 1.")
@click.option(
    "--playouts",
    type=WholeNumber(1, MAX_PLAYOUTS),
    metavar="N",
    help="How much to search at each decision; more is slower and surer.",
)
@format_option("table", "json")
def command(
    file: str, game_number: int | None, seat: int | None, playouts: int | None, output_format: str
) -> None:
    """List each seat's costliest decisions in a log, or rank the moves of a position.

    The champion's search judges each decision on what that seat could know. Differences within its
    noise are left out. FILE may be - for stdin.
    """
    source = load_log_or_position(file, warn)
    as_json = output_format == "json"
    if not isinstance(source, dict):
        _review(pick_game(source, game_number), seat, playouts, as_json)
    elif game_number is not None or seat is not None:
        raise InputError("a position has one decision, so it takes neither --game nor --seat")
    else:
        _rank(source, playouts, as_json)


def _rank(position: dict[str, Any], playouts: int | None, as_json: bool) -> None:
    game = Game.from_position(position, 0)
    if game.over:
        raise InputError("the game in this position is over, so there is no move to rank")
    ranked = rank_moves(game.view(game.seat), playouts, None if playouts or COMPILED else 5)
    if as_json:
        moves = [{"move": move, "chance": round(chance, 4)} for move, chance in ranked]
        show(json.dumps({"seat": game.seat, "decision": game.decision, "moves": moves}))
    else:
        show(f"P{game.seat + 1} decides ({game.decision}):\n{ranking_table(ranked, game.legal)}")


def _review(game: LoggedGame, only: int | None, playouts: int | None, as_json: bool) -> None:
    from pr_cli.cli.analysis_progress import analyzed

    if only is not None and only > len(game.seats):
        raise InputError(f"--seat {only}: this game has {len(game.seats)} seats")
    seats = range(len(game.seats)) if only is None else [only - 1]
    mistakes = sorted(analyzed(game, seats, playouts).mistakes, key=lambda mistake: -mistake.lost)
    if as_json:
        rows = [{**attrs.asdict(mistake), "lost": round(mistake.lost, 4)} for mistake in mistakes]
        show(json.dumps({"game": game.number, "seats": game.names, "mistakes": rows}))
        return
    for seat in seats:
        own = [(m.number, m.round, m.played, m.better, m.lost) for m in mistakes if m.seat == seat]
        found = plural(len(own), "clear mistake") if own else "no clear mistake"
        show(f"{paint(seat_label(seat, game.names[seat]), bold=True)}: {found}")
        show(f"{mistakes_table(own[:_LISTED])}\n" if own else "")
    show("lost: the chance of winning given up. `replay LOG --move N` shows the game after move N.")
