"""Making the lines of a log. Each `*_line` function returns ASCII JSON that ends in a newline."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from pr_cli.api.game import Game, are_tiles_told
from pr_cli.api.outcome import Borrowed, Forfeit, Outcome
from pr_cli.api.rules import format_of, write_rules

MAX_TEXT = 10_000  # characters of a note or a message, so that every line can be read again
CACHED_MOVE_LINES = 1 << 15  # about 3 times the distinct ones in base games of one size

_encode = json.JSONEncoder(separators=(",", ":")).encode


class Seated(Protocol):
    """Whatever takes a seat, as far as a log needs to know it. It may also have a `code`."""

    @property
    def name(self) -> str: ...

    @property
    def spec(self) -> str: ...


def seat_data(seat: Seated) -> dict[str, str]:
    """Return the JSON data of `seat`: its name, its spec, and any hash of its code."""
    code = getattr(seat, "code", None)
    return {"name": seat.name, "spec": seat.spec} | ({"code": code} if code else {})


def json_line(data: Mapping[str, Any]) -> str:
    return _encode(data) + "\n"


def match_line(settings: Mapping[str, Any]) -> str:
    """Return the line that opens a match with `settings`, which include its `format`.

    A match can be resumed only with the same settings.
    """
    return json_line({"type": "match", **settings})


def game_line(
    game: Game,
    seats: Iterable[Seated],
    position: object = None,
    deal: int | None = None,
    *,
    files: Sequence[Mapping[str, str]] = (),
    **more: object,
) -> str:
    """Return the line that opens `game`, played by `seats`.

    `position` has to be the very data that `Game.from_position` was given, and not
    `game.position()`. The seed has shuffled what that data left open, so no other data leads to the
    same tiles.

    `deal` is the number of the game's deal in a match. `files` has for each seat the hashes of its
    data files. The keys of `more` are added to the line, except those with an empty value.
    """
    data: dict[str, Any] = {
        "type": "game",
        "format": format_of(game.rules),
        "seed": game.seed,
        "rules": write_rules(game.rules),
        "seats": list(map(seat_data, seats)),
    }
    for seat, hashes in zip(data["seats"], files, strict=False):
        if hashes:
            seat["files"] = dict(sorted(hashes.items()))
    data |= {key: value for key, value in more.items() if value}
    if are_tiles_told(game):
        data["tiles"] = "ask"
    if deal is not None:
        data["deal"] = deal
    if position is not None:
        data["position"] = position
    return json_line(data)


def move_line(round: int, seat: int, move: str) -> str:
    """Return the line for `move`, with the `round` and `seat` of the game before that move.

    `move` is not escaped, so it has to be the text of a `Move`.
    """
    return f'{{"type":"move","round":{round},"seat":{seat},"move":"{move}"}}\n'


def noted_move_line(round: int, seat: int, move: str, note: str) -> str:
    """Return what `move_line` does, with the first MAX_TEXT characters of `note` added."""
    data = {"type": "move", "round": round, "seat": seat, "move": move, "note": note[:MAX_TEXT]}
    return json_line(data)


def undo_line(moves: int) -> str:
    """Return the line that takes back the last `moves` logged moves that still stand."""
    return json_line({"type": "undo", "moves": moves})


def fault_line(fault: Forfeit) -> str:
    """Return the line for `fault`.

    A long message loses its start, since a traceback says at its end what went wrong.
    """
    message = fault.message[-MAX_TEXT:]
    return json_line({"type": "fault", "seat": fault.seat, "kind": fault.kind, "message": message})


def result_data(outcome: Outcome) -> dict[str, Any]:
    """Return the JSON data of the `result` line for `outcome`."""
    return {
        "type": "result",
        "scores": list(outcome.scores),
        "winners": list(outcome.winners),
        "ranks": list(outcome.ranks),
        "forfeits": list(outcome.forfeits),
        "rounds": outcome.rounds,
        "end": list(outcome.end),
    }


def result_line(outcome: Outcome) -> str:
    return json_line(result_data(outcome))


def with_borrowed(lines: str, borrowed: Borrowed) -> str:
    """Return `lines`, which end in a `result`, with the keys of `borrowed` added to that."""
    keys = {key: value for key, value in borrowed._asdict().items() if value}
    return f"{lines[:-2]},{json_line(keys)[1:]}"
