"""One table: who is at it, and the one way in which it changes: on disk first, then for all."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import attrs

from pr_cli.api.game import start_game
from pr_cli.api.notation import SWITCHES
from pr_cli.api.rules import write_rules
from pr_cli.logs.lines import game_line
from pr_cli.logs.writer import LogWriter
from pr_cli.server import messages, page_messages
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import Change, HostedGame
from pr_cli.server.keys import is_key
from pr_cli.server.messages import News
from pr_cli.server.protocol import PAGE, Data, Refused
from pr_cli.server.record import ChatLine, Record
from pr_cli.server.storage import Storage
from pr_cli.text.phrases import rule_words
from pr_cli.util.errors import CommandError
from pr_cli.util.language import Translatable, in_language, translated
from pr_cli.util.output import warn
from pr_cli.util.text import seat_label

_T = TypeVar("_T")

WAITING, PLAYING, OVER = "waiting", "playing", "over"
CANNOT_SAVE = Translatable(
    "the host cannot save, perhaps for a full disk; play goes on when it can"
)
_WITHIN_A_TURN = ("place", *SWITCHES)  # moves after which the timer runs on, if the seat does


class HostedTable:
    """Whoever awaits one of its methods holds `lock`."""

    def __init__(
        self,
        storage: Storage,
        record: Record,
        on_change: Callable[[], None],
        game: HostedGame | None = None,
        log: LogWriter | None = None,
    ) -> None:
        """`on_change` is called when the summary has changed."""
        self.record = record
        self.game = game
        self.connections: list[Connection] = []
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()  # set at every change, for whoever makes automatic moves
        self.is_stalled = False  # a move could not be logged
        self.is_deleted = False
        self.moved_at = self._turn_began = time.monotonic()
        self._storage = storage
        self._log = log
        self._on_change = on_change
        self._unlogged_size = 0

    @property
    def status(self) -> str:
        return WAITING if self.game is None else OVER if self.game.now.over else PLAYING

    @property
    def deciding(self) -> int | None:
        return self.game.deciding if self.game else None

    @property
    def names(self) -> list[str]:
        return [holder.name if holder else "" for holder in self.record.seats]

    @property
    def people(self) -> list[int]:
        """The seats that the host does not play."""
        return [seat for seat in range(len(self.record.seats)) if not self.bot_at(seat)]

    @property
    def allows_help(self) -> bool:
        """Hints and undo. One who has resigned is still a rival who may mind."""
        rivals = [holder for holder in self.record.seats if not (holder and holder.bot)]
        return self.record.settings.help or len(rivals) <= 1

    def bot_at(self, seat: int) -> str | None:
        holder = self.record.seats[seat]
        if self.game and self.game.has_forfeited(seat):
            return "greedy"
        return holder.bot if holder else None

    def seat_of(self, key: object) -> int | None:
        holders = enumerate(self.record.seats)
        return next((seat for seat, holder in holders if holder and is_key(key, holder.key)), None)

    def connections_at(self, seat: int | None) -> list[Connection]:
        return [each for each in self.connections if each.seat == seat]

    def seconds_left(self) -> float | None:
        """Of the turn timer, if it runs."""
        seat, timer = self.deciding, self.record.settings.timer
        if seat is None or not timer or self.is_stalled or self.bot_at(seat):
            return None
        return max(0, self._turn_began + timer - time.monotonic())

    def pause_left(self) -> float:
        """Before a bot's move. A terminal keeps all that has happened, so only pages need one."""
        is_watched = any(each.kind == PAGE for each in self.connections)
        if not is_watched or (self.game and self.game.is_mid_placing):
            return 0
        return max(0, self.moved_at + self.record.settings.pace - time.monotonic())

    def summary(self) -> Data:
        record, game = self.record, self.game
        seats = [
            {
                "name": holder and holder.name,
                "bot": holder and holder.bot,
                "present": bool(self.connections_at(seat) or (holder and holder.bot)),
                "resigned": bool(game and game.has_forfeited(seat)),
            }
            for seat, holder in enumerate(record.seats)
        ]
        return {
            "id": record.id,
            "status": self.status,
            "seats": seats,
            "rules": write_rules(record.rules),
            "rule_words": rule_words(record.rules),
            **attrs.asdict(record.settings),
            "watchers": len(self.connections_at(None)),
            "rematch": record.rematch,
            "problem": translated(CANNOT_SAVE) if self.is_stalled else None,
        }

    # Clients come and go.

    def admit(self, connection: Connection) -> None:
        self.connections.append(connection)
        self.tell_summary()
        connection.send(messages.chat_message(self.record.chat, is_fresh=True))
        self._tell_game([connection], None)

    def dismiss(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self.tell_summary()

    def tell_summary(self) -> None:
        for connection in self.connections:
            seat = connection.seat
            may_help = seat is not None and self.allows_help
            you = {"seat": seat, "maker": connection.is_maker, "may_help": may_help}
            with in_language(connection.language):
                connection.send({"type": "table", "table": self.summary(), "you": you})
        self.changed.set()
        self._on_change()

    # Changes. Each raises Refused, and leaves all as it was, if it cannot be stored.

    async def update(
        self, record: Record, *lines: ChatLine, sitting: tuple[Connection, int] | None = None
    ) -> None:
        """Take on a new record. Whoever's seat has changed hands is left watching."""
        old, record = self.record, record.with_chat(lines)
        await stored(self._storage.save, record)
        self.record = record
        for each in self.connections:
            if each.seat is not None and old.seats[each.seat] != record.seats[each.seat]:
                each.seat = None
        if sitting:
            sitting[0].seat = sitting[1]
        seat = self.deciding
        is_new_decider = seat is not None and old.seats[seat] != record.seats[seat]
        if is_new_decider or old.settings.timer != record.settings.timer:
            self._turn_began = time.monotonic()
        self._tell_chat(lines)
        self.tell_all()
        await self.start_if_due()

    async def say(self, line: ChatLine) -> None:
        """Talk goes on where it cannot be saved."""
        record = self.record.with_chat([line])
        with suppress(CommandError):
            await asyncio.to_thread(self._storage.save, record)
        self.record = record
        self._tell_chat((line,))

    async def announce(self, notice: str, seat: int | None = None) -> None:
        await self.say(self.notice(notice, seat))

    def notice(self, notice: str, seat: int | None = None) -> ChatLine:
        name = "" if seat is None else self.names[seat] or seat_label(seat, "")
        return ChatLine(name, seat, notice, is_notice=True)

    async def start_if_due(self) -> None:
        if self.game is None and self.record.settings.auto_start and all(self.record.seats):
            with suppress(Refused):  # a player can still start it
                await self.start()

    async def start(self) -> None:
        record = self.record
        game = start_game(len(record.seats), record.seed, record.rules, None, False)
        first_line = game_line(game, filter(None, record.seats))
        self._log = await stored(self._storage.create_log, record.id, first_line)
        self.game, self.record = HostedGame(game, game), attrs.evolve(record, has_started=True)
        self.moved_at = self._turn_began = time.monotonic()
        self.tell_all()
        await self.announce("started")

    async def make(self, change: Change) -> None:
        assert self.game and self._log
        before, after = self.game, change.after
        with self._stalling(len(change.lines)):
            await stored(self._log.commit, change.lines, is_quiet=self.is_stalled)
        self.game, self.moved_at = after, time.monotonic()
        made = after.moves[len(before.moves) :]
        if after.deciding != before.deciding or any(
            each.move.verb not in _WITHIN_A_TURN for each in made
        ):
            self._turn_began = self.moved_at
        is_undo = len(after.moves) < len(before.moves)
        news = None if is_undo else News(len(before.moves), tuple(change.actions))
        self._tell_game(self.connections, news)
        if after.now.over:
            self.close()
        if after.now.over or after.faults != before.faults:
            self.tell_summary()
        self.changed.set()

    async def check_for_room(self) -> None:
        """End a stall, if the move that could not be logged could be now."""
        assert self._log
        with suppress(Refused), self._stalling(self._unlogged_size):
            await stored(self._log.check_room, self._unlogged_size, is_quiet=True)

    async def delete(self) -> None:
        self.close()
        self.is_deleted = True
        with suppress(Refused):  # the host has been told which file is left
            await stored(self._storage.delete, self.record.id)
        for connection in self.connections:
            connection.close(Refused("deleted", Translatable("the table has been deleted")))
        self.changed.set()

    def close(self) -> None:
        if self._log:
            self._log.close()

    def tell_all(self) -> None:
        self.tell_summary()
        self._tell_game(self.connections, None)

    @contextmanager
    def _stalling(self, size: int) -> Iterator[None]:
        """The table is stalled from a write that fails to the next that does not."""
        was_stalled = self.is_stalled
        try:
            yield
        except Refused:
            self.is_stalled, self._unlogged_size = True, size
            raise
        else:
            self.is_stalled = False
        finally:
            if self.is_stalled != was_stalled:
                self._turn_began = time.monotonic()
                self.tell_all()

    def _tell_chat(self, lines: tuple[ChatLine, ...]) -> None:
        for connection in self.connections if lines else ():
            with in_language(connection.language):
                connection.send(messages.chat_message(lines, is_fresh=False))

    def _tell_game(self, connections: list[Connection], news: News | None) -> None:
        """With no news, they are told all of it afresh."""
        if not (game := self.game):
            return
        seconds = self.seconds_left()
        heading = {
            "type": "game",
            "fresh": news is None,
            "question": game.question,
            "deciding": game.deciding,
            "seconds_left": seconds and round(seconds, 1),
        }
        pages = page_messages.GameForPages(game, self.names, news)
        for connection in connections:
            with in_language(connection.language):
                if connection.kind == PAGE:
                    connection.send(heading | pages.message_for(connection))
                else:
                    connection.send(
                        heading | messages.game_for_program(game, connection.seat, news)
                    )


async def stored(write: Callable[..., _T], *arguments: object, is_quiet: bool = False) -> _T:
    """Write to disk in a thread. The host is told why that fails, and the client only that."""
    try:
        return await asyncio.to_thread(write, *arguments)
    except CommandError as error:
        if not is_quiet:
            with suppress(OSError):  # stderr may be on the same disk
                warn(str(error))
        raise Refused("storage", CANNOT_SAVE) from None
