"""The requests that clients send to the lobby and to a table: who may make each, and its effect.

`docs/wire.md` lists their keys. A handler returns the extra keys of its `done` answer, if there are
any. It turns a request down by raising Refused, or ValueError for a malformed one.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import attrs

from pr_cli.api.outcome import FAULT_KINDS, RESIGNED
from pr_cli.api.rules import format_of, read_rules, write_rules
from pr_cli.server import jobs, page_messages, protocol
from pr_cli.server.coaching.jobs import check
from pr_cli.server.connection import MOVED_ON, Connection, Later
from pr_cli.server.guided_table import guided_record
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.hosted_table import OVER, PLAYING, WAITING, HostedTable
from pr_cli.server.keys import derived_key, is_key, new_key
from pr_cli.server.lobby import Lobby
from pr_cli.server.own_games import own_games
from pr_cli.server.page_story import Storyteller
from pr_cli.server.protocol import Data, Refused, field_of, one_line
from pr_cli.server.record import ChatLine, Holder, Record, Settings, chosen_holder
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
_NOT_MAKER = Translatable("only the maker of the table can do that")
_NO_OPEN_SEAT = Translatable("no seat is open")
_NO_KEY = Translatable("the lobby needs its key: use the whole address that the host printed")


def greet_in_lobby(lobby: Lobby, connection: Connection, has_key: bool) -> None:
    """Admit `connection` to `lobby` and send it the list of tables, if it `has_key` for the lobby.

    A page without the key gets an empty list, and can still ask about its own games. Raise Refused
    for any other client without it.
    """
    if has_key:
        lobby.connections.append(connection)
        connection.send(lobby.message())
    elif connection.kind == protocol.PAGE:
        connection.send({"type": "lobby", "tables": []})
    else:
        raise Refused("key", _NO_KEY)


async def answer_in_lobby(lobby: Lobby, connection: Connection, kind: str, data: Data) -> Data:
    """Carry out the request of type `kind` that `connection` has sent to `lobby` with `data`."""
    if kind == "games":
        return {"games": await own_games(lobby, data)}
    if kind != "create":
        raise Refused("malformed", f"the lobby takes no {quoted(kind)}")
    if connection not in lobby.connections:
        raise Refused("key", _NO_KEY)
    return await _create(lobby, connection, data)


async def _create(lobby: Lobby, connection: Connection, data: Data) -> Data:
    """Make the table that `data` describes, and return its id and its maker's key.

    If `data` has a `name`, the client of `connection` also gets a seat and its key. The table is
    stored with that seat in one step, so that a refusal leaves nothing behind.
    """
    record = _requested_record(lobby, data)
    done: Data = {"table": record.id, "maker": record.maker_key}
    if field_of(data, "name").given:
        seat, holder = _newcomer(record, data, connection, new_key())
        record = record.with_holder(seat, holder._replace(is_maker=True))
        record = record.with_chat([ChatLine(holder.name, seat, "sat", is_notice=True)])
        done |= {"seat": seat, "key": holder.key}
    seed, lobby.seed = lobby.seed, None  # the host's --seed is for the first table only
    try:
        table = await lobby.create(record)
    except Refused:
        lobby.seed = seed
        raise
    async with table.lock:
        await table.start_if_due()
    return done


def _requested_record(lobby: Lobby, data: Data) -> Record:
    """Return the record of the table that `data` asks for. Rules default to those of `lobby`."""
    if field_of(data, "guided").flag():
        return guided_record()
    seats = tuple(map(chosen_holder, field_of(data, "seats").items()))
    stated = data.get("rules") or {}
    wanted = write_rules(lobby.rules) | stated if isinstance(stated, dict) else stated
    rules = read_rules(Field(wanted, "rules"), format_of(lobby.rules))
    record = Record(rules, seats, Settings().changed(data), lobby.seed)
    if all(seats):
        raise Refused("full", Translatable("leave a seat open for a player"))
    return record


async def greet(table: HostedTable, connection: Connection, hello: Data) -> None:
    """Admit `connection` to `table`, with the seat and the rights that its `hello` has keys for.

    A client without a valid seat key watches. Raise Refused if there is no room for it.
    """
    if table.record.is_guided and connection.kind != protocol.PAGE:
        reason = Translatable("the guided game is for a browser; in a terminal, run pr-cli learn")
        raise Refused("not-now", reason)
    connection.is_maker = is_key(hello.get("maker"), table.record.maker_key)
    _put_in_seat(table.record, connection, table.record.seat_of(hello.get("key")))
    table.admit(connection)
    async with table.lock:
        await _note_arrival(table, connection.seat, connection.is_maker)


def _put_in_seat(record: Record, connection: Connection, seat: int | None) -> None:
    """Give `connection` this `seat` of `record`. The maker's seat brings the maker's rights."""
    holder = None if seat is None else record.seats[seat]
    connection.seat = seat
    connection.is_maker |= bool(holder and holder.is_maker)


async def _note_arrival(table: HostedTable, seat: int | None, is_maker: bool) -> None:
    """Store that the player of `seat` is awaited no longer, and whether that one `is_maker`.

    Nothing happens for a watcher. If the change cannot be stored, the next arrival tries again.
    """
    if seat is None or table.is_deleted or not (old := table.record.seats[seat]):
        return
    new = old._replace(is_awaited=False, is_maker=old.is_maker or is_maker)
    if new != old and table.status != OVER:
        notices = [table.notice("sat", seat)] if old.is_awaited else []
        with suppress(Refused):
            await table.update(table.record.with_holder(seat, new), *notices)


async def answer_at_table(
    lobby: Lobby, table: HostedTable, connection: Connection, kind: str, data: Data
) -> Data | Later | None:
    """Carry out the request of type `kind` that `connection` has sent to `table` with `data`.

    The handler runs under the table's lock, so nothing changes between its checks and its effect.
    A move by a client's bot first waits for `table.pause_left()`, as the host's own bots do.
    """
    request = _Request(lobby, table, connection, data)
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
            if (seat := table.record.seat_of(key)) is not None:
                table.connections.make_room_at(seat)
                _put_in_seat(table.record, connection, seat)
                table.tell_all()
                await _note_arrival(table, seat, connection.is_maker)
                return {"seat": seat, "key": key}
        seat, holder = _newcomer(table.record, self.data, connection, new)
        await _sit_down(table, seat, holder, connection)
        return {"seat": seat, "key": new}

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

        Nothing is played, and the seat may ask before its turn. A placement that is illegal raises
        IllegalMove.
        """
        moves = [item.text() for item in field_of(self.data, "moves").items()]
        seat, game = self._player()
        return page_messages.preview(game, seat, moves)

    async def story(self) -> Data:
        """Return the part of the story that ends before the move with the index `before`."""
        table = self._table_with_status(PLAYING, OVER)
        assert table.game
        before = field_of(self.data, "before").integer(0, 2**53)
        return Storyteller(table.game, table.record).earlier(before)

    async def hint(self) -> Later:
        """Announce that the client has asked for a hint, and return the search for that hint."""
        height = field_of(self.data, "height")
        job = (
            page_messages.hint
            if self.connection.kind == protocol.PAGE
            else partial(
                jobs.hint_as_text, height=height.integer(0, 9999) if height.given else None
            )
        )
        seat, game = self._question()
        if not self.table.allows_help:
            raise Refused("no-help", _NO_HELP)
        await self.table.announce("hint", seat)
        return partial(self.lobby.pools.hints.answer, job, game.now, self.table.names)

    async def check(self) -> Later:
        """Return the search for the coach's warning against the request's `move`.

        Nothing is played. A move that is illegal raises IllegalMove.
        """
        seat, game = self._question()
        if not self.table.allows_coach:
            raise Refused("no-help", Translatable("the coach helps only in a game against bots"))
        game.play(seat, reply := self.data.get("move"))
        return partial(self.lobby.pools.verdicts.answer, check, game, reply)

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

        A player gets the seat that is held for them, or else an open one, and the answer has that
        seat and its key. The maker also gets the maker's key. Asking again gives the same answer.
        """
        table, connection = self._table_with_status(OVER), self.connection
        if not connection.is_maker:
            self._seat()
        holder = None if connection.seat is None else table.record.seats[connection.seat]
        new = await self.lobby.rematch_of(table)
        done: Data = {"table": new.record.id}
        if connection.is_maker and new.record.series == table.record.series:
            done["maker"] = new.record.maker_key
        if holder and holder.key:
            async with new.lock:
                done |= await self._join_rematch(new, holder.name, holder.key, "maker" in done)
        return done

    async def _join_rematch(self, new: HostedTable, name: str, key: str, is_maker: bool) -> Data:
        """Seat the client, who had `name` and `key` here, at `new`. Return its seat and key there.

        The result is empty if `new` has no seat for the client.
        """
        if (seat := new.record.seat_of(key)) is not None:
            await _note_arrival(new, seat, is_maker)
            return {"seat": seat, "key": key}
        try:
            seat, holder = _newcomer(new.record, {"name": name}, self.connection, key)
        except Refused:
            return {}
        await _sit_down(new, seat, holder._replace(is_maker=is_maker))
        return {"seat": seat, "key": key}

    # Requests that are for the table's maker.

    async def assign(self) -> None:
        """Open a seat or give it to a bot, as the request's `seat` and `to` say.

        `HostedTable.assignable_by` says who may do that with which seat. Anyone but the maker also
        has to wait a little after the maker or the seat's player has left, since they may only be
        reloading their page.
        """
        table, connection = self._table_with_status(WAITING, PLAYING), self.connection
        assignable = table.assignable_by(connection)
        if not (connection.is_maker or assignable):
            raise Refused("not-maker", _NOT_MAKER)
        seat = field_of(self.data, "seat").integer(0, len(table.record.seats) - 1)
        old, new = table.record.seats[seat], chosen_holder(field_of(self.data, "to"))
        if table.game and table.game.has_forfeited(seat):
            raise Refused("resigned", Translatable("that seat is out of the game"))
        if seat not in assignable:
            if not table.connections.at(seat):
                raise Refused("not-maker", _NOT_MAKER)
            raise Refused("present", Translatable("{name} is at the table", name=table.names[seat]))
        wait = math.ceil(protocol.AWAY_SECONDS - table.connections.seconds_unattended(seat))
        if wait > 0 and not connection.is_maker:
            reason = Translatable("they may be back soon; try again in {count} s", count=wait)
            raise Refused("not-now", reason)
        notices = [table.notice("replaced", seat)] if old and (old.key or table.game) else []
        await table.update(table.record.with_holder(seat, new, table.moves_made), *notices)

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
            raise Refused("not-maker", _NOT_MAKER)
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
            raise Refused("stale", MOVED_ON)
        seat, game = self._player()
        if must_decide and game.deciding != seat:
            raise Refused("not-now", Translatable("it is not your turn"))
        return seat, game


def _newcomer(
    record: Record, request: Data, connection: Connection, key: str
) -> tuple[int, Holder]:
    """Return the seat of `record` that the client of `connection` asks for, and its new holder.

    `request` has the `name`, and perhaps a `seat`; without one, the first open seat is meant. The
    holder gets `key`. Raise Refused if that seat is not open, or if another client has the name.
    """
    name, seats = one_line(field_of(request, "name").text(), protocol.MAX_NAME), record.seats
    wanted = field_of(request, "seat")
    choices = [wanted.integer(0, len(seats) - 1)] if wanted.given else range(len(seats))
    seat = next((seat for seat in choices if seats[seat] is None), None)
    if any(each and each.key and each.name.casefold() == name.casefold() for each in seats):
        raise Refused("name-taken", Translatable("{name} has a seat here already", name=name))
    if seat is None:
        raise Refused("full", _NO_OPEN_SEAT)
    is_program = connection.kind == protocol.BOT
    return seat, Holder(name, key, is_program=is_program, is_maker=connection.is_maker)


async def _sit_down(
    table: HostedTable, seat: int, holder: Holder, connection: Connection | None = None
) -> None:
    """Give the open `seat` of `table` to `holder`, and to its `connection` there if it has one."""
    if table.status == OVER:
        raise Refused("full", _NO_OPEN_SEAT)
    await table.update(
        table.record.with_holder(seat, holder, table.moves_made),
        ChatLine(holder.name, seat, "sat", is_notice=True),
        sitting=(connection, seat) if connection else None,
    )


# The handler of each type of request to a table.
_ANSWERS: dict[str, Callable[[_Request], Awaitable[Data | Later | None]]] = {
    method.__name__: method
    for method in (
        *(_Request.sit, _Request.leave, _Request.start, _Request.chat, _Request.rematch),
        *(_Request.move, _Request.preview, _Request.hint, _Request.undo, _Request.resign),
        *(_Request.assign, _Request.set, _Request.delete, _Request.story, _Request.check),
    )
}
