"""What clients are told of a table, in the current language. A page's game is in page_messages.py.

All that is told of a game comes from its public moves, or from the client's own view.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pr_cli.api.rules import format_of, write_rules
from pr_cli.logs.lines import result_data
from pr_cli.server.hosted_game import HostedGame, PublicMove
from pr_cli.server.notices import NOTICES
from pr_cli.server.protocol import Data
from pr_cli.server.record import ChatLine
from pr_cli.table.events import Action
from pr_cli.util.language import _


class News(NamedTuple):
    """What a client that is up to date lacks: the moves from `first` on, and their actions."""

    first: int
    actions: tuple[Action, ...] = ()


def chat_message(lines: Iterable[ChatLine], is_fresh: bool) -> Data:
    return {"type": "chat", "fresh": is_fresh, "lines": list(map(_chat_line, lines))}


def _chat_line(line: ChatLine) -> Data:
    if line.is_notice:
        return {"name": None, "seat": line.seat, "text": _(NOTICES[line.text], name=line.name)}
    return {"name": line.name, "seat": line.seat, "text": line.text}


def result_of(game: HostedGame) -> Data | None:
    if not game.now.over:
        return None
    return {key: value for key, value in result_data(game.outcome()).items() if key != "type"}


def game_for_program(game: HostedGame, seat: int | None, news: News | None) -> Data:
    """Enough to follow the game on an engine of one's own, and to play with none."""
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
    """Buildings that were drawn at random go by name."""
    view = game.start.view(0)
    return {
        "players": game.start.players,
        "format": format_of(view.rules),
        "rules": write_rules(view.rules),
        "tiles": view.face_up,
    }


def _asked(game: HostedGame) -> Data:
    view = game.now.view(game.now.seat)
    return {
        "decision": view.decision,
        "legal": view.legal,
        "switches": view.switches,
        "view": view.position(),
    }
