"""What a client may ask of a table, and who may ask it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import attrs

from pr_cli.api.outcome import FAULT_KINDS, RESIGNED
from pr_cli.server import jobs, page_messages, protocol
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.hosted_table import OVER, PLAYING, WAITING, HostedTable
from pr_cli.server.keys import derived_key, is_key, new_key
from pr_cli.server.lobby import Lobby
from pr_cli.server.protocol import Data, Refused, field_of, one_line
from pr_cli.server.record import ChatLine, Holder, chosen_holder
from pr_cli.server.workers import WorkerError
from pr_cli.table.replies import MAX_NOTE_LENGTH
from pr_cli.util.language import Translatable, _
from pr_cli.util.spelling import quoted

_NOT_NOW = {
    WAITING: Translatable("the game has not started yet"),
    PLAYING: Translatable("the game is under way"),
    OVER: Translatable("the game is over"),
}
_NO_HELP = Translatable("this table allows no hints and no undo")


def greet(table: HostedTable, connection: Connection, hello: Data) -> None:
    connection.seat = table.seat_of(hello.get("key"))
    connection.is_maker = is_key(hello.get("maker"), table.record.maker_key)
    is_watcher = connection.seat is None
    if not is_watcher:
        _make_room(table, connection.seat)
    elif len(table.connections_at(None)) >= protocol.MAX_WATCHERS + connection.is_maker:
        raise Refused("limit", Translatable("this table has too many watchers"))
    table.admit(connection)


def _make_room(table: HostedTable, seat: int | None) -> None:
    """A player is never locked out by their own old connections."""
    for oldest in table.connections_at(seat)[: 1 - protocol.MAX_CONNECTIONS_A_SEAT]:
        oldest.close(Refused("limit", Translatable("your seat is open in too many other places")))


async def answer(
    lobby: Lobby, table: HostedTable, connection: Connection, kind: str, data: Data
) -> Data | None:
    request = _Request(lobby, table, connection, data)
    if kind == "hint":  # the others need not wait for the search
        return await request.hint()
    if kind not in _ANSWERS:
        raise Refused("malformed", f"a table takes no {quoted(kind)}")
    if kind == "move" and connection.kind == protocol.BOT:
        await asyncio.sleep(table.pause_left())
    async with table.lock:
        return None if table.is_deleted else await _ANSWERS[kind](request)


@attrs.frozen
class _Request:
    lobby: Lobby
    table: HostedTable
    connection: Connection
    data: Data

    # Before the start, mostly.

    async def sit(self) -> Data:
        table, connection = self.table, self.connection
        if connection.seat is not None:
            raise Refused("seated", Translatable("you have a seat already"))
        token = field_of(self.data, "token")
        new = derived_key(table.record.maker_key, token.text()) if token.given else new_key()
        for key in self.data.get("key"), new:
            if (seat := table.seat_of(key)) is not None:
                _make_room(table, seat)
                connection.seat = seat
                table.tell_all()
                return {"seat": seat, "key": key}
        return await take_seat(table, self.data, connection.kind, connection, new)

    async def leave(self) -> None:
        seat, table = self._seat(), self._table_that_is(WAITING)
        await table.update(table.record.with_holder(seat, None), table.notice("left", seat))

    async def start(self) -> None:
        table = self._table_that_is(WAITING)
        if not self.connection.is_maker:
            self._seat()
        if not all(table.record.seats):
            raise Refused("not-now", Translatable("a seat is still open"))
        await table.start()

    async def chat(self) -> Data | None:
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

    # In the game.

    async def move(self) -> None:
        seat, game = self._question()
        reply = {"move": self.data.get("move"), "note": self.data.get("note")}
        await self.table.make(game.play(seat, reply))
        self.connection.forgive()

    async def preview(self) -> Data:
        moves = [item.text() for item in field_of(self.data, "moves").items()]
        return page_messages.preview(self._question()[1], moves)

    async def hint(self) -> Data:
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
            return await self.lobby.thinkers.run(job, game.now, self.table.names)
        except WorkerError:
            raise Refused("failed", Translatable("the coach could not answer; try again")) from None

    async def undo(self) -> None:
        """Anyone may pick up the workers that they have just placed, as a page's player can."""
        seat, game = self._question(must_decide=False)
        is_own_business = game.is_mid_placing and game.deciding == seat
        if not (is_own_business or self.table.allows_help):
            raise Refused("no-help", _NO_HELP)
        await self.table.make(game.undo(seat, self.table.people))
        if not is_own_business:
            await self.table.announce("undo", seat)

    async def resign(self) -> None:
        """A client whose bot has failed says how, as the log's `kind` and `message`."""
        seat, game = self._player()
        kind, message = field_of(self.data, "kind"), field_of(self.data, "message")
        fault = FAULT_KINDS[kind.id(FAULT_KINDS, "kind of fault")] if kind.given else RESIGNED
        text = message.text()[-MAX_NOTE_LENGTH:] if message.given else ""
        await self.table.make(game.forfeit(seat, fault, text))
        await self.table.announce("resigned", seat)

    async def rematch(self) -> Data:
        table, seat = self._table_that_is(OVER), self.connection.seat
        if not self.connection.is_maker:
            self._seat()
        new, is_ours = await self.lobby.rematch_of(table)
        done: Data = {"table": new.record.id} | ({"maker": new.record.maker_key} if is_ours else {})
        if seat is None or _has_seat(new, table.names[seat]):
            return done
        async with new.lock:
            turned = (seat - 1) % len(table.names)
            wish = {"name": table.names[seat], "seat": None if new.names[turned] else turned}
            return done | await take_seat(new, wish, self.connection.kind)

    # For the maker.

    async def assign(self) -> None:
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
        table = self._makers_table(WAITING, PLAYING, OVER)
        old, new = table.record.settings, table.record.settings.changed(self.data)
        if new.help != old.help:
            self._table_that_is(WAITING)
        notices = [table.notice("timer-set")] if new.timer != old.timer else []
        await table.update(attrs.evolve(table.record, settings=new), *notices)

    async def delete(self) -> None:
        await self.lobby.delete(self._makers_table(WAITING, PLAYING, OVER))

    # What a request has to meet.

    def _table_that_is(self, *statuses: str) -> HostedTable:
        if self.table.status not in statuses:
            raise Refused("not-now", _NOT_NOW[self.table.status])
        return self.table

    def _makers_table(self, *statuses: str) -> HostedTable:
        if not self.connection.is_maker:
            raise Refused("not-maker", Translatable("only the maker of the table can do that"))
        return self._table_that_is(*statuses)

    def _seat(self) -> int:
        if self.connection.seat is None:
            raise Refused("no-seat", Translatable("you have no seat at this table"))
        return self.connection.seat

    def _player(self) -> tuple[int, HostedGame]:
        seat, game = self._seat(), self._table_that_is(PLAYING).game
        assert game
        if game.has_forfeited(seat):
            raise Refused("resigned", Translatable("that seat is out of the game"))
        return seat, game

    def _question(self, must_decide: bool = True) -> tuple[int, HostedGame]:
        number, game = field_of(self.data, "question").integer(0, 2**53), self.table.game
        if game and number != game.question:
            raise Refused("stale", Translatable("the game has moved on"))
        seat, game = self._player()
        if must_decide and game.deciding != seat:
            raise Refused("not-now", Translatable("it is not your turn"))
        return seat, game


async def take_seat(
    table: HostedTable, wish: Data, kind: str, connection: Connection | None = None, key: str = ""
) -> Data:
    """Seat a newcomer under the wish's `name`, in its `seat` or else the first that is open."""
    name, seats = one_line(field_of(wish, "name").text(), protocol.MAX_NAME), table.record.seats
    wanted = field_of(wish, "seat")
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
    """Whether a client goes by that name. The host's bots may share it."""
    clients = [holder for holder in table.record.seats if holder and holder.key]
    return any(holder.name.casefold() == name.casefold() for holder in clients)


_ANSWERS: dict[str, Callable[[_Request], Awaitable[Data | None]]] = {
    method.__name__: method
    for method in (
        *(_Request.sit, _Request.leave, _Request.start, _Request.chat, _Request.rematch),
        *(_Request.move, _Request.preview, _Request.undo, _Request.resign),
        *(_Request.assign, _Request.set, _Request.delete),
    )
}
