"""The requests that clients send to the lobby and to a table: who may make each, and its effect.

`docs/wire.md` lists their keys. A handler returns the extra keys of its `done` answer, if there are
any. It turns a request down by raising Refused, or ValueError for a malformed one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import attrs

from pr_cli.api.outcome import FAULT_KINDS, RESIGNED
from pr_cli.api.rules import format_of, read_rules, write_rules
from pr_cli.server import jobs, page_messages, protocol
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.hosted_table import OVER, PLAYING, WAITING, HostedTable
from pr_cli.server.keys import derived_key, is_key, new_key
from pr_cli.server.lobby import Lobby
from pr_cli.server.protocol import Data, Refused, field_of, one_line
from pr_cli.server.record import ChatLine, Holder, Record, Settings, chosen_holder
from pr_cli.server.workers import WorkerError
from pr_cli.table.replies import MAX_NOTE_LENGTH
from pr_cli.util.fields import Field
from pr_cli.util.language import Translatable, _
from pr_cli.util.spelling import quoted

_NOT_NOW = {
    WAITING: Translatable("the game has not started yet"),
    PLAYING: Translatable("the game is under way"),
    OVER: Translatable("the game is over"),
}
_NO_HELP = Translatable("this table allows no hints and no undo")


async def answer_in_lobby(lobby: Lobby, connection: Connection, kind: str, data: Data) -> Data:
    """Carry out a request to the lobby, and return the new table's id and its maker's key.

    `kind` has to be `create`, and `data` describes the table. If that has a `name`, the client also
    gets a seat.
    """
    if kind != "create":
        raise Refused("malformed", f"the lobby takes no {quoted(kind)}")
    record, name = _requested_record(lobby, data), field_of(data, "name")
    if name.given:
        one_line(name.text(), protocol.MAX_NAME)  # refuse a bad name before the table exists
    lobby.seed = None  # the host's --seed is for the first table only
    table = await lobby.create(record)
    done = {"table": record.id, "maker": record.maker_key}
    async with table.lock:
        return done | (await _take_seat(table, data, connection.kind) if name.given else {})


def _requested_record(lobby: Lobby, data: Data) -> Record:
    """Return the record of the table that `data` asks for. Rules default to those of `lobby`."""
    seats = tuple(map(chosen_holder, field_of(data, "seats").items()))
    stated = data.get("rules") or {}
    wanted = write_rules(lobby.rules) | stated if isinstance(stated, dict) else stated
    rules = read_rules(Field(wanted, "rules"), format_of(lobby.rules))
    record = Record(rules, seats, Settings().changed(data), lobby.seed)
    if all(seats):
        raise Refused("full", Translatable("leave a seat open for a player"))
    return record


def greet(table: HostedTable, connection: Connection, hello: Data) -> None:
    """Admit `connection` to `table`, with the seat and the rights that its `hello` has keys for.

    A client without a valid seat key watches. Raise Refused if there are too many watchers; one
    more place is kept for the maker, who is the client that created the table.
    """
    connection.seat = table.seat_of(hello.get("key"))
    connection.is_maker = is_key(hello.get("maker"), table.record.maker_key)
    is_watcher = connection.seat is None
    if not is_watcher:
        _close_oldest_connections(table, connection.seat)
    elif len(table.connections_at(None)) >= protocol.MAX_WATCHERS + connection.is_maker:
        raise Refused("limit", Translatable("this table has too many watchers"))
    table.admit(connection)


def _close_oldest_connections(table: HostedTable, seat: int | None) -> None:
    """Close as many of the oldest connections of `seat` as it takes to allow one more.

    Refusing the new one instead would let a player's forgotten tabs lock them out.
    """
    for oldest in table.connections_at(seat)[: 1 - protocol.MAX_CONNECTIONS_A_SEAT]:
        oldest.close(Refused("limit", Translatable("your seat is open in too many other places")))


async def answer_at_table(
    lobby: Lobby, table: HostedTable, connection: Connection, kind: str, data: Data
) -> Data | None:
    """Carry out the request of type `kind` that `connection` has sent to `table` with `data`.

    The handler runs under the table's lock, so nothing changes between its checks and its effect.
    Only `hint` releases the lock, for its search. A move by a client's bot first waits for
    `table.pause_left()`, as the host's own bots do.
    """
    request = _Request(lobby, table, connection, data)
    if kind == "hint":  # it takes the lock itself, and releases it before the search
        return await request.hint()
    if kind not in _ANSWERS:
        raise Refused("malformed", f"a table takes no {quoted(kind)}")
    if kind == "move" and connection.kind == protocol.BOT:
        await asyncio.sleep(table.pause_left())
    async with table.lock:
        return None if table.is_deleted else await _ANSWERS[kind](request)


@attrs.frozen
class _Request:
    """One request to a table. Each public method handles the type of request of the same name."""

    lobby: Lobby
    table: HostedTable
    connection: Connection
    data: Data

    # Seats, starting and chat.

    async def sit(self) -> Data:
        """Give the client a seat, and return the seat and its key.

        If the request's `key`, or the key derived from its `token`, already holds a seat, the
        client gets that seat back. `derived_key` explains the token.
        """
        table, connection = self.table, self.connection
        if connection.seat is not None:
            raise Refused("seated", Translatable("you have a seat already"))
        token = field_of(self.data, "token")
        new = derived_key(table.record.maker_key, token.text()) if token.given else new_key()
        for key in self.data.get("key"), new:
            if (seat := table.seat_of(key)) is not None:
                _close_oldest_connections(table, seat)
                connection.seat = seat
                table.tell_all()
                return {"seat": seat, "key": key}
        return await _take_seat(table, self.data, connection.kind, connection, new)

    async def leave(self) -> None:
        """Give up the client's seat, which is possible only before the start."""
        seat, table = self._seat(), self._table_with_status(WAITING)
        await table.update(table.record.with_holder(seat, None), table.notice("left", seat))

    async def start(self) -> None:
        """Start the game. The maker or any seated client may, once every seat is taken."""
        table = self._table_with_status(WAITING)
        if not self.connection.is_maker:
            self._seat()
        if not all(table.record.seats):
            raise Refused("not-now", Translatable("a seat is still open"))
        await table.start()

    async def chat(self) -> Data | None:
        """Pass on a line of chat, or carry it out if it is `/join NAME` or `/start`."""
        text = one_line(field_of(self.data, "text").text(), protocol.MAX_CHAT)
        command, _space, name = text.partition(" ")
        if command.lower() == "/join":
            if not (name := name or self.data.get("name", "")):
                raise Refused("text", Translatable("say under what name, as in /join Ann"))
            return await attrs.evolve(self, data={"name": name}).sit()
        if command.lower() == "/start":
            await self.start()
        else:
            seat = self.connection.seat
            name = _("a watcher") if seat is None else self.table.names[seat]
            await self.table.say(ChatLine(name, seat, text))
        return None

    # Playing the game.

    async def move(self) -> None:
        """Play the client's reply to the current question."""
        seat, game = self._question()
        reply = {"move": self.data.get("move"), "note": self.data.get("note")}
        await self.table.commit(game.play(seat, reply))
        self.connection.refund_request()

    async def preview(self) -> Data:
        """Return what the seat would produce after the placements in the request's `moves`.

        Nothing is played. A placement that is illegal raises IllegalMove.
        """
        moves = [item.text() for item in field_of(self.data, "moves").items()]
        return page_messages.preview(self._question()[1], moves)

    async def hint(self) -> Data:
        """Announce that the client has asked for a hint, and return the hint from a worker."""
        height = field_of(self.data, "height")
        job = (
            page_messages.hint
            if self.connection.kind == protocol.PAGE
            else partial(
                jobs.hint_as_text, height=height.integer(0, 9999) if height.given else None
            )
        )
        async with self.table.lock:
            seat, game = self._question()
            if not self.table.allows_help or self.table.is_deleted:
                raise Refused("no-help", _NO_HELP)
            await self.table.announce("hint", seat)
        try:
            return await self.lobby.workers.run(job, game.now, self.table.names)
        except WorkerError:
            raise Refused("failed", Translatable("the coach could not answer; try again")) from None

    async def undo(self) -> None:
        """Take the game back to the client's last decision.

        That needs a table that allows hints and undo, with one exception: a player who is still
        placing workers may always pick them up again, as a player in a browser can before
        confirming.
        """
        seat, game = self._question(must_decide=False)
        is_own_placement = game.is_mid_placing and game.deciding == seat
        if not (is_own_placement or self.table.allows_help):
            raise Refused("no-help", _NO_HELP)
        await self.table.commit(game.undo(seat, self.table.people))
        if not is_own_placement:
            await self.table.announce("undo", seat)

    async def resign(self) -> None:
        """Forfeit the client's seat.

        A client whose bot has failed sends the fault's `kind` and `message`, which go into the log.
        """
        seat, game = self._player()
        kind, message = field_of(self.data, "kind"), field_of(self.data, "message")
        fault = FAULT_KINDS[kind.id(FAULT_KINDS, "kind of fault")] if kind.given else RESIGNED
        text = message.text()[-MAX_NOTE_LENGTH:] if message.given else ""
        await self.table.commit(game.forfeit(seat, fault, text))
        await self.table.announce("resigned", seat)

    async def rematch(self) -> Data:
        """Find or create the table for a rematch, and return its id.

        A client who had a seat gets one there, unless it has one already, and the answer then has
        that seat and its key. The client that creates the table also gets the maker's key.
        """
        table, seat = self._table_with_status(OVER), self.connection.seat
        if not self.connection.is_maker:
            self._seat()
        new, is_created = await self.lobby.rematch_of(table)
        done: Data = {"table": new.record.id} | (
            {"maker": new.record.maker_key} if is_created else {}
        )
        if seat is None or _has_seat(new, table.names[seat]):
            return done
        async with new.lock:
            new_seat = (seat - 1) % len(table.names)
            request = {"name": table.names[seat], "seat": None if new.names[new_seat] else new_seat}
            return done | await _take_seat(new, request, self.connection.kind)

    # Requests that only the table's maker may make.

    async def assign(self) -> None:
        """Open a seat or give it to a bot, as the request's `seat` and `to` say.

        During the game this is refused while the seat's player is connected, or if the seat has
        forfeited.
        """
        table = self._makers_table(WAITING, PLAYING)
        seat = field_of(self.data, "seat").integer(0, len(table.record.seats) - 1)
        old, new = table.record.seats[seat], chosen_holder(field_of(self.data, "to"))
        if table.game and table.game.has_forfeited(seat):
            raise Refused("resigned", Translatable("that seat is out of the game"))
        if table.game and table.connections_at(seat):
            raise Refused("present", Translatable("{name} is at the table", name=table.names[seat]))
        notices = [table.notice("replaced", seat)] if old and (old.key or table.game) else []
        await table.update(table.record.with_holder(seat, new), *notices)

    async def set(self) -> None:
        """Change the table's settings.

        `help`, which allows hints and undo, is fixed at the start.
        """
        table = self._makers_table(WAITING, PLAYING, OVER)
        old, new = table.record.settings, table.record.settings.changed(self.data)
        if new.help != old.help:
            self._table_with_status(WAITING)
        notices = [table.notice("timer-set")] if new.timer != old.timer else []
        await table.update(attrs.evolve(table.record, settings=new), *notices)

    async def delete(self) -> None:
        await self.lobby.delete(self._makers_table(WAITING, PLAYING, OVER))

    # Checks. Each raises Refused if the request does not pass it.

    def _table_with_status(self, *statuses: str) -> HostedTable:
        """Return the table. Raise Refused unless its status is one of `statuses`."""
        if self.table.status not in statuses:
            raise Refused("not-now", _NOT_NOW[self.table.status])
        return self.table

    def _makers_table(self, *statuses: str) -> HostedTable:
        """Return the table, for a request that only its maker may make.

        Raise Refused unless the client is the maker and the table's status is one of `statuses`.
        """
        if not self.connection.is_maker:
            raise Refused("not-maker", Translatable("only the maker of the table can do that"))
        return self._table_with_status(*statuses)

    def _seat(self) -> int:
        """Return the client's seat. Raise Refused if the client only watches."""
        if self.connection.seat is None:
            raise Refused("no-seat", Translatable("you have no seat at this table"))
        return self.connection.seat

    def _player(self) -> tuple[int, HostedGame]:
        """Return the client's seat and the game. Raise Refused unless it is still playing in it."""
        seat, game = self._seat(), self._table_with_status(PLAYING).game
        assert game
        if game.has_forfeited(seat):
            raise Refused("resigned", Translatable("that seat is out of the game"))
        return seat, game

    def _question(self, must_decide: bool = True) -> tuple[int, HostedGame]:
        """Return the client's seat and the game, for a request that answers a question.

        Raise Refused unless the request has the current question's number and the client is still
        playing. With `must_decide`, it must also be the client's turn.
        """
        number, game = field_of(self.data, "question").integer(0, 2**53), self.table.game
        if game and number != game.question:
            raise Refused("stale", Translatable("the game has moved on"))
        seat, game = self._player()
        if must_decide and game.deciding != seat:
            raise Refused("not-now", Translatable("it is not your turn"))
        return seat, game


async def _take_seat(
    table: HostedTable,
    request: Data,
    kind: str,
    connection: Connection | None = None,
    key: str = "",
) -> Data:
    """Seat a new client at `table`, and return the seat and its key.

    `request` has the `name`, and perhaps a `seat`; without one, the first open seat is taken.
    `kind` is one of `protocol.CLIENTS`. `connection` gets the seat at once, if it is given. The
    seat's key is `key`, or a new one if that is empty.
    """
    name, seats = one_line(field_of(request, "name").text(), protocol.MAX_NAME), table.record.seats
    wanted = field_of(request, "seat")
    choices = [wanted.integer(0, len(seats) - 1)] if wanted.given else range(len(seats))
    seat = next((seat for seat in choices if seats[seat] is None), None)
    if _has_seat(table, name):
        raise Refused("name-taken", Translatable("{name} has a seat here already", name=name))
    if seat is None or table.status == OVER:
        raise Refused("full", Translatable("no seat is open"))
    holder = Holder(name, key or new_key(), is_program=kind == protocol.BOT)
    await table.update(
        table.record.with_holder(seat, holder),
        ChatLine(name, seat, "sat", is_notice=True),
        sitting=(connection, seat) if connection else None,
    )
    return {"seat": seat, "key": holder.key}


def _has_seat(table: HostedTable, name: str) -> bool:
    """Return whether a client with a seat at `table` is called `name`, ignoring case.

    The host's own bots do not count.
    """
    clients = [holder for holder in table.record.seats if holder and holder.key]
    return any(holder.name.casefold() == name.casefold() for holder in clients)


# The handler of each type of request that is answered wholly under the table's lock.
_ANSWERS: dict[str, Callable[[_Request], Awaitable[Data | None]]] = {
    method.__name__: method
    for method in (
        *(_Request.sit, _Request.leave, _Request.start, _Request.chat, _Request.rematch),
        *(_Request.move, _Request.preview, _Request.undo, _Request.resign),
        *(_Request.assign, _Request.set, _Request.delete),
    )
}
