"""`GameKind`, which groups logged games so that only comparable ones are counted together."""

import json
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

from pr_cli.api.rules import Rules, format_of
from pr_cli.logs.games import GameSetup

_DIGEST_BYTES = 6
_NOT_OF_THE_BOARD = ("format", "rules")


class GameKind(NamedTuple):
    """What games must share for their results to be compared.

    Rules are equal whatever their format, so that has a field of its own. `position` is a hash of
    the position at which the games began, or None if they began with the usual setup.
    """

    players: int
    rules: Rules
    format: int
    position: str | None


def game_kind(players: int, rules: Rules, position: Mapping[str, Any] | None) -> GameKind:
    """Return the kind of a game of `players` under `rules`, begun at `position` if it has one."""
    return GameKind(players, rules, format_of(rules), None if position is None else _hash(position))


def kind_of(game: GameSetup) -> GameKind:
    """Return the kind of the logged `game`."""
    return game_kind(len(game.seats), game.rules, game.position)


def _hash(position: Mapping[str, Any]) -> str:
    """Hash `position` without its rules and format, whatever the order of its keys.

    The letter in front keeps a spreadsheet from taking the hash for a number.
    """
    board = {key: value for key, value in position.items() if key not in _NOT_OF_THE_BOARD}
    text = json.dumps(board, sort_keys=True)
    return f"p{blake2b(text.encode(), digest_size=_DIGEST_BYTES).hexdigest()}"
