"""What `analyze` prints: how a game turned and its costliest decisions, or a position's moves."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach.advice import Budget
from pr_cli.coach.analysis import Analysis, Request
from pr_cli.coach.hints import hint_for
from pr_cli.coach.ranking import rated_moves
from pr_cli.coach.turning_points import TurningPoint
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording.advice import (
    mistake_reasons,
    preference,
    ranking_table,
    turning_point,
    who_decides,
)
from pr_cli.coach.wording.explanations import (
    Players,
    accuracy_words,
    cost_words,
    mistakes_found,
    players_of,
    retry_words,
)
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.sources import LogName
from pr_cli.terminal.logs.analysis_progress import analyses
from pr_cli.text.players import player_label
from pr_cli.util.errors import InputError
from pr_cli.util.language import _
from pr_cli.util.output import paint, print_line
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import WHOLE_NAME, wrapped

MISTAKES_OF_ONE_SEAT = 5
_MISTAKES_OF_EACH_SEAT = 3
_SECONDS_INTERPRETED = 5  # for a position, where the usual number of playouts would take minutes


class Effort(NamedTuple):
    """The playouts for each decision, and the cores to use. None stands for the default."""

    playouts: int | None = None
    jobs: int | None = None


def print_mistakes(
    game: LoggedGame, log: LogName, seat: int | None, effort: Effort, as_json: bool
) -> None:
    """Print the turning points and mistakes of `seat` in `game`, as text or as JSON.

    `seat` is counted from 1. If it is None, every seat is reviewed.
    """
    if seat is not None and seat > len(game.seats):
        raise InputError(f"--seat {seat}: this game has {len(game.seats)} seats")
    seats = range(len(game.seats)) if seat is None else [seat - 1]
    [analysis] = analyses([Request(game, seats)], *effort)
    if as_json:
        data = {
            "game": game.number,
            "seats": game.names,
            "mistakes": list(map(mistake_data, analysis.mistakes)),
            "turning_points": list(map(_turn_data, analysis.turning_points)),
            "accuracy": [
                round(analysis.accuracy[each], 4) if each in analysis.accuracy else None
                for each in range(len(game.seats))
            ],
        }
        print_line(json.dumps(data))
    else:
        print_line("\n\n".join(review(game, log, seats, analysis)))


def mistake_data(mistake: Mistake) -> dict[str, Any]:
    """Return `mistake` as the JSON object that `analyze` prints.

    `lost` is the chance of winning that the move gave up, and `points` is its cost in points.
    """
    return {
        "number": mistake.number,
        "round": mistake.round,
        "seat": mistake.seat,
        "played": "; ".join(mistake.played),
        "better": "; ".join(mistake.better),
        "lost": round(mistake.lost, 4),
        "points": round(mistake.points, 2),
    }


def _turn_data(turn: TurningPoint) -> dict[str, Any]:
    """Return the turning point `turn` as JSON data, with the seat's chance before and after it."""
    start, end = [
        {"number": number, "round": at_round, "chance": round(by_seat[turn.seat], 4)}
        for number, at_round, by_seat in (turn.start, turn.end)
    ]
    return {"seat": turn.seat, "from": start, "to": end}


def print_ranking(position: dict[str, Any], playouts: int | None, as_json: bool) -> None:
    """Print the legal moves in `position`, best first, and why the best is preferred."""
    game = Game.from_position(position, 0)
    if game.over:
        raise InputError("the game in this position is over, so there is no move to rank")
    view, time = game.view(game.seat), None if playouts or COMPILED else _SECONDS_INTERPRETED
    rated = rated_moves(view, Budget(playouts, time))
    if as_json:
        moves = [
            {"move": move, "chance": round(chance, 4), "margin": round(margin, 2)}
            for move, (chance, margin) in rated.items()
        ]
        print_line(json.dumps({"seat": game.seat, "decision": game.decision, "moves": moves}))
        return
    players = players_of([""] * game.players)
    print_line(who_decides(players(game.seat), game.decision))
    print_line(ranking_table(rated, game.legal))
    if why := hint_for(view, playouts, time).why:
        print_line("\n" + preference(why, players))


def review(
    game: LoggedGame,
    log: LogName | None,
    seats: Sequence[int],
    analysis: Analysis,
    reader: int | None = None,
) -> list[str]:
    """Return the paragraphs that review `seats` in `game`. The seat `reader` is called "you"."""
    listed = MISTAKES_OF_ONE_SEAT if len(seats) == 1 else _MISTAKES_OF_EACH_SEAT
    players = players_of(game.names, reader)
    parts = (_seats_part(game, log, seat, analysis, listed, players) for seat in seats)
    paragraphs = [paragraph for part in parts for paragraph in part]
    legend = _(
        "The reasons are averages over many games that the coach plays on from each of the two "
        "choices, and not what happened in this game."
    )
    return paragraphs + [wrapped(legend)] * bool(analysis.mistakes)


def _seats_part(
    game: LoggedGame,
    log: LogName | None,
    seat: int,
    analysis: Analysis,
    listed: int,
    players: Players,
) -> Iterator[str]:
    """Yield the paragraphs on `seat`: its turning points, and its `listed` costliest mistakes."""
    mistakes = analysis.mistakes_of(seat)
    shown = mistakes[:listed]
    found = mistakes_found(len(mistakes), len(shown), seat in game.outcome.forfeits)
    if seat in analysis.accuracy:
        found = f"{accuracy_words(analysis.accuracy[seat])}, {found}"
    yield f"{player_label(game.names, seat, COLOUR, WHOLE_NAME)}: {found}"
    if turns := analysis.turns_of(seat):
        yield "\n".join([turning_point(turn, players) for turn in turns])
    for mistake in shown:
        yield mistake_text(mistake, log, players)


def mistake_text(mistake: Mistake, log: LogName | None, players: Players) -> str:
    """Return the paragraph on `mistake`, with a command to try again if there is a `log`."""
    title = _(
        "Move {number}, in round {round}, cost {cost}",
        number=mistake.number,
        round=mistake.round,
        cost=cost_words(mistake.lost, mistake.points),
    )
    lines = [paint(wrapped(title), bold=True), mistake_reasons(mistake, players)]
    if log:
        command = log.retry_command(mistake.number - 1)
        lines.append(f"  {retry_words(mistake.number)}\n    {command}")
    return "\n".join(lines)
