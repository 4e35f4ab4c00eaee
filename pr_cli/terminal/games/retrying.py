"""`play --from`: a new game that takes up a logged one at some moment."""

from collections.abc import Sequence

import attrs

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.position.reader import with_format
from pr_cli.api.position.writer import write_position
from pr_cli.api.rules import format_of
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.games import LoggedGame, LoggedSeat
from pr_cli.logs.reader import check_moves, pick_game
from pr_cli.seats.loading.spec import HUMAN, SeatSpec, parse_seats, shipped
from pr_cli.terminal.games.resuming import own_seat
from pr_cli.terminal.games.setup import OPPONENT, PlaySetup
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.text import safe


def retried(
    path: str,
    game_number: int | None,
    moves: int,
    spellings: Sequence[str],
    log: str | None,
    is_logged: bool,
) -> PlaySetup:
    """Return the set-up of a new game that starts after the first `moves` moves of a logged one.

    That is game `game_number` of the log `path`, and the same tiles will come up. If it was played
    with `--tiles ask`, the new game starts from the position instead, and its seed turns up the
    tiles.
    """
    if path == "-":
        raise InputError("--from needs stdin for your moves, so name the log's file")
    past = pick_game(open_log(path, warn), game_number)
    check_moves(past, moves)
    now = past.after(moves)
    position = with_format(past.position, format_of(past.rules))
    start, opening = past.start(), past.moves[:moves]
    if past.tiles == "ask":
        position = write_position(game_as_seen(now, EVERYONE), with_stack=False)
        now = start = Game.from_position(position, past.seed)
        opening = []
    if now.over:
        raise InputError(f"--move {moves}: the game is over by then; choose an earlier move")
    specs = parse_seats(spellings) if spellings else _usual_seats(past, now.seat)
    if len(specs) != now.players:
        raise InputError(f"the game in {path} has {now.players} seats; name them all, or none")
    return PlaySetup(start, specs, position, log, is_logged, opening=opening)


def _usual_seats(past: LoggedGame, deciding: int) -> list[SeatSpec]:
    """Return the default seats for `past`: a person at `deciding`, and bots at the others."""
    return [
        _person(logged) if seat == deciding else _opponent(logged)
        for seat, logged in enumerate(past.seats)
    ]


def _person(logged: LoggedSeat) -> SeatSpec:
    """Return a human seat in place of `logged`, which keeps its name if a person had it."""
    return attrs.evolve(HUMAN, name=logged.name) if logged.spec == HUMAN.spec else HUMAN


def _opponent(logged: LoggedSeat) -> SeatSpec:
    """Return the shipped bot that had the seat `logged`, or else the default opponent.

    A user's bot is never started just because a log names it.
    """
    spec = own_seat(logged)
    if spec is None or spec.kind != "shipped":
        return shipped(OPPONENT)
    return attrs.evolve(spec, name=logged.name, spec=safe(spec.spec))
