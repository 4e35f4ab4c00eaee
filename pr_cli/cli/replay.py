"""`pr-cli replay`."""

import json
from typing import Any

import click

from pr_cli.api.game import record, state_of
from pr_cli.cli import options
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.loading import open_log
from pr_cli.logs.reader import pick_game
from pr_cli.terminal.narrator import Narrator
from pr_cli.text.audience import Audience
from pr_cli.text.board import board
from pr_cli.text.menu import menu
from pr_cli.util.errors import InputError
from pr_cli.util.output import print_line, warn
from pr_cli.util.text import plural, safe


@click.command(
    "replay",
    epilog=options.examples(
        "replay game.jsonl",
        "replay game.jsonl --move 40",
        "replay game.jsonl --move 40 --format position > position.json",
    ),
)
@click.argument("log")
@options.game_option
@click.option(
    "--move",
    "moves",
    type=options.WholeNumber(min=0),
    metavar="N",
    help="Stop after move N of the log; 0 is the start.",
)
@options.format_option("table", "json", "position")
def command(log: str, game_number: int | None, moves: int | None, output_format: str) -> None:
    """Show a logged game again, or its position at one point.

    The game is played again from its moves alone: no bot is run. LOG may be - for stdin.
    """
    logged = pick_game(open_log(log, warn), game_number)
    if moves is not None and moves > len(logged.moves):
        raise InputError(
            f"there is no move {moves}: the game has {plural(len(logged.moves), 'move')}"
        )
    if output_format == "position":
        click.echo(_laid_out(logged.after(moves).position()))
    elif output_format == "table" and moves is not None:
        _show_moment(logged, moves)
    else:
        _narrate(logged, moves, output_format)


def _narrate(logged: LoggedGame, moves: int | None, output_format: str) -> None:
    narrator = Narrator(Audience(logged.names), output_format)
    game = logged.start()
    narrator.begin(game, record(game, filming=True))
    shown = logged.moves[:moves]
    for number in range(len(shown) + 1):
        for fault in logged.faults:
            if fault.moves == number:
                narrator.faulted(fault)
        if number < len(shown):
            _, seat, move, note = shown[number]
            game.play(move)
            narrator.moved(seat, move, note)
    if len(shown) == len(logged.moves):
        narrator.finish(logged.outcome)


def _show_moment(logged: LoggedGame, moves: int) -> None:
    game, audience = logged.after(moves), Audience(logged.names)
    print_line(board(state_of(game), audience))
    if game.over:
        return
    print_line(f"\n{audience.label(game.seat)} decides ({game.decision}):\n{menu(state_of(game))}")
    for fault in logged.faults:
        if fault.moves == moves:
            message = safe(fault.message.rstrip(), multiline=True)
            print_line(f"Here P{fault.seat + 1} had a fault ({fault.kind}): {message}")
    if moves < len(logged.moves):
        _, _, move, note = logged.moves[moves]
        print_line(f"Move {moves + 1} was: {move}" + (f" ({safe(note)})" if note else ""))


def _laid_out(position: dict[str, Any]) -> str:
    """A line for each key and each player: short enough to read, and easy to edit."""
    values = {key: json.dumps(value) for key, value in position.items()}
    players = ",\n".join([f"    {json.dumps(player)}" for player in position["players"]])
    values["players"] = f"[\n{players}\n  ]"
    return "{\n" + ",\n".join([f'  "{key}": {value}' for key, value in values.items()]) + "\n}"
