"""The chat messages for all clients, and the `game` message for clients other than the page.

Texts are in the current language. The page's `game` message is made in `page_messages.py`. A
message is built only from the public moves and the client's own view, so it holds no secret.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pr_cli.api.rules import format_of, write_rules
from pr_cli.logs.lines import result_data
from pr_cli.server.hosted_game import HostedGame, PublicMove
from pr_cli.server.protocol import Data
from pr_cli.server.record import NOTICES, ChatLine
from pr_cli.table.events import Action
from pr_cli.util.language import _


class News(NamedTuple):
    """What has happened since the last `game` message.

    `first` is the index of the first new move, and `actions` are the events of the new moves.
    """

    first: int
    actions: tuple[Action, ...] = ()


def chat_message(lines: Iterable[ChatLine], is_fresh: bool) -> Data:
    """Return a `chat` message with `lines`. If `is_fresh`, they replace all earlier lines."""
    return {"type": "chat", "fresh": is_fresh, "lines": list(map(_chat_line, lines))}


def _chat_line(line: ChatLine) -> Data:
    """Return `line` as JSON data. A notice is put into the current language, and has no name."""
    if line.is_notice:
        return {"name": None, "seat": line.seat, "text": _(NOTICES[line.text], name=line.name)}
    return {"name": line.name, "seat": line.seat, "text": line.text}


def result_of(game: HostedGame) -> Data | None:
    """Return the result of `game` with the keys that it has in a log, or None before the end."""
    if not game.now.over:
        return None
    return {key: value for key, value in result_data(game.outcome()).items() if key != "type"}


def game_for_program(game: HostedGame, seat: int | None, news: News | None) -> Data:
    """Return the body of the `game` message for a terminal or a bot in `seat`.

    It has the moves of `news`, or if that is None the setup and every move. With those a client can
    follow the game on its own engine. A client with no engine can play from the key `asked` alone,
    which has the legal moves and the seat's view.
    """
    message = {
        "moves": list(map(_move, game.moves[news.first if news else 0 :])),
        "forfeits": [{"seat": fault.seat, "kind": fault.kind} for fault in game.faults],
        "asked": _asked(game) if game.asks(seat) else None,
        "result": result_of(game),
    }
    return message if news else {"start": _start(game), **message}


def _move(made: PublicMove) -> Data:
    return {"seat": made.seat, "move": made.move} | ({"tiles": made.tiles} if made.tiles else {})


def _start(game: HostedGame) -> Data:
    """Return the setup of `game`. Buildings that were drawn at random are listed in its rules."""
    view = game.start.view(0)
    return {
        "players": game.start.players,
        "format": format_of(view.rules),
        "rules": write_rules(view.rules),
        "tiles": view.face_up,
    }


def _asked(game: HostedGame) -> Data:
    """Return the current decision of `game`, with its legal moves and the deciding seat's view."""
    view = game.now.view(game.now.seat)
    return {
        "decision": view.decision,
        "legal": view.legal,
        "switches": view.switches,
        "view": view.position(),
    }
