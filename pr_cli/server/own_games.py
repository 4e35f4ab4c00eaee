"""The list "My games": how each of the tables stands that a visitor has a key to.

The host has no accounts, so a browser names its own tables. A table's id is all that it takes to
watch there, so the answer tells nothing new, and needs no key of the lobby.
"""

import asyncio

from pr_cli.server import protocol
from pr_cli.server.hosted_table import OVER, HostedTable
from pr_cli.server.lobby import Lobby
from pr_cli.server.messages import result_of
from pr_cli.server.protocol import Data, field_of
from pr_cli.server.record import Record
from pr_cli.server.storage import Storage
from pr_cli.util.errors import CommandError


def tables_asked(request: Data) -> dict[str, object]:
    """Return the seat's key, or None, by the id of each of the `tables` in `request`.

    Ids that no table can have are left out. Raise ValueError if the list is not valid.
    """
    field = field_of(request, "tables")
    if len(field.items()) > protocol.MAX_GAMES_ASKED:
        field.expected(f"at most {protocol.MAX_GAMES_ASKED} tables")
    asked = [item.record(["id", "key"]) for item in field.items()]
    keys = {each["id"].text(): each["key"].value for each in asked}
    return {id: key for id, key in keys.items() if protocol.is_table_id(id)}


async def own_games(lobby: Lobby, request: Data) -> list[Data]:
    """Return how each of the `tables` in `request` stands, leaving out those that `lobby` lacks."""
    games = [
        _game_at(lobby.tables[id], key)
        if id in lobby.tables
        else await asyncio.to_thread(_stored_game, lobby.storage, id, key)
        for id, key in tables_asked(request).items()
    ]
    return list(filter(None, games))


def _game_at(table: HostedTable, key: object) -> Data:
    """Return how `table` stands for whoever has the seat's `key`."""
    return _facts(table.record, key) | {
        "status": table.status,
        "deciding": table.deciding,
        "round": table.game and table.game.now.round,
        "changed": table.changed_at,
        "result": table.game and result_of(table.game),
    }


def _stored_game(storage: Storage, id: str, key: object) -> Data | None:
    """Return how the finished table `id` stands for whoever has `key`, without replaying its log.

    Return None if `storage` has no such table, or cannot read it.
    """
    if (result := storage.result(id)) is None:
        return None
    try:
        record = storage.record(id)
    except CommandError:
        return None
    return _facts(record, key) | {
        "status": OVER,
        "deciding": None,
        "round": result.get("rounds"),
        "changed": storage.changed_at(id),
        "result": result,
    }


def _facts(record: Record, key: object) -> Data:
    """Return what the list takes from a table's `record`, for whoever has the seat's `key`."""
    return {
        "id": record.id,
        "labels": record.labels,
        "seat": record.seat_of(key),
        "rematch": record.rematch,
    }
