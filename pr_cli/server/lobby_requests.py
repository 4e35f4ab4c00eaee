"""What a client may ask of the lobby, which is a new table."""

from pr_cli.api.rules import format_of, read_rules, write_rules
from pr_cli.server.connection import Connection
from pr_cli.server.lobby import Lobby
from pr_cli.server.protocol import MAX_NAME, Data, Refused, field_of, one_line
from pr_cli.server.record import Record, Settings, chosen_holder
from pr_cli.server.table_requests import take_seat
from pr_cli.util.fields import Field
from pr_cli.util.language import Translatable
from pr_cli.util.spelling import quoted


async def answer(lobby: Lobby, connection: Connection, kind: str, data: Data) -> Data:
    if kind != "create":
        raise Refused("malformed", f"the lobby takes no {quoted(kind)}")
    record, name = _record(lobby, data), field_of(data, "name")
    if name.given:
        one_line(name.text(), MAX_NAME)  # a bad name leaves no table behind
    lobby.seed = None
    table = await lobby.create(record)
    done = {"table": record.id, "maker": record.maker_key}
    async with table.lock:
        return done | (await take_seat(table, data, connection.kind) if name.given else {})


def _record(lobby: Lobby, data: Data) -> Record:
    seats = tuple(map(chosen_holder, field_of(data, "seats").items()))
    stated = data.get("rules") or {}
    wanted = write_rules(lobby.rules) | stated if isinstance(stated, dict) else stated
    rules = read_rules(Field(wanted, "rules"), format_of(lobby.rules))
    record = Record(rules, seats, Settings().changed(data), lobby.seed)
    if all(seats):
        raise Refused("full", Translatable("leave a seat open for a player"))
    return record
