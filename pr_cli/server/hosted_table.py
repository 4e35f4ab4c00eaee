"""One hosted table: its record, its game and its clients, and every change made to them.

Clients send requests at any time, bots think in other processes, and the host may be killed at any
moment. Three rules keep all of them agreed on one game.

Store first, then tell. A change is worked out on the side, written and synced to disk, and only
then applied and sent to the clients. So no client ever sees a move that a restart would lose. If a
move cannot be written, it is refused and the table is *stalled* until a write succeeds. Chat is the
exception: it is passed on even if it cannot be stored.

One change at a time. Other tasks run while a write is awaited, so a caller holds the table's `lock`
from its checks until its change is made. Applying a change and queueing its messages has no `await`
in between, so every client gets the changes in the same order, and one that connects gets the state
either wholly before a change or wholly after it. Searches run outside the lock, and a bot's move is
dropped if the game has changed in the meantime.

Questions are numbered. Each decision has a number that only rises, even across undos and restarts,
and a client's move names the number that it answers. A move that is late, or is sent twice, is
therefore refused and never applied to a later decision.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import attrs

from pr_cli.api.game import start_game
from pr_cli.api.notation import SWITCHES
from pr_cli.api.rules import write_rules
from pr_cli.logs.lines import game_line
from pr_cli.logs.writer import LogWriter
from pr_cli.server import messages, page_messages
from pr_cli.server.attendance import Attendance
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import Change, HostedGame
from pr_cli.server.messages import News
from pr_cli.server.protocol import PAGE, Data, Refused
from pr_cli.server.record import ChatLine, Record
from pr_cli.server.storage import Storage
from pr_cli.server.webhook import Webhook
from pr_cli.table import guided_game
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
# Moves with these verbs do not restart the turn timer, as long as the same seat is still to move.
_MID_TURN_VERBS = ("place", *SWITCHES)


class HostedTable:
    """A table in the lobby, before, during or after its game.

    `record` is everything stored about it apart from the log. `game` is None until the start. The
    caller must hold `lock` while it awaits any of the async methods.
    """

    def __init__(
        self,
        storage: Storage,
        record: Record,
        on_change: Callable[[], None],
        webhook: Webhook | None,
        game: HostedGame | None = None,
        log: LogWriter | None = None,
    ) -> None:
        """Make the table of `record`. A table that is loaded also has its `game` and open `log`.

        `on_change` is called whenever `summary()` may have changed. `webhook`, if there is one, is
        told whenever the turn passes to another seat.
        """
        self.record = record
        self.game = game
        self.connections = Attendance()
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()  # set at every change, to wake `make_automatic_moves`
        self.is_stalled = False  # true from a failed write of the log until one succeeds
        self.is_deleted = False
        self.moved_at = self._turn_began = time.monotonic()
        self.changed_at = storage.changed_at(record.id)  # that of the last move, by `time.time`
        self._storage = storage
        self._webhook = webhook
        self._log = log
        self._on_change = on_change
        self._unlogged_size = 0  # the length of the lines whose write last failed

    @property
    def status(self) -> str:
        return WAITING if self.game is None else OVER if self.game.now.over else PLAYING

    @property
    def deciding(self) -> int | None:
        """Return the seat that is to move, or None before the start and after the end."""
        return self.game.deciding if self.game else None

    @property
    def moves_made(self) -> int:
        """Return the number of logged moves, which is 0 before the start."""
        return len(self.game.moves) if self.game else 0

    @property
    def names(self) -> list[str]:
        """Return the name in each seat, which is "" for an open one."""
        return [holder.name if holder else "" for holder in self.record.seats]

    @property
    def people(self) -> list[int]:
        """Return the seats that no bot of the host plays: those of clients, and open ones."""
        return [seat for seat in range(len(self.record.seats)) if not self.bot_at(seat)]

    @property
    def is_against_bots(self) -> bool:
        """Whether at most one seat is not a hosted bot's.

        An open seat counts as a player's, and so does the seat of a player who has resigned, who
        may still object to a rival's getting help.
        """
        return sum(not (holder and holder.bot) for holder in self.record.seats) <= 1

    @property
    def allows_help(self) -> bool:
        """Whether hints and undo are allowed: against bots, or if the setting `help` is on."""
        return self.record.settings.help or self.is_against_bots

    @property
    def allows_coach(self) -> bool:
        """Whether the coach may check a move: only against bots, and not beside a guide's tips."""
        return self.is_against_bots and not self.record.is_guided

    def bot_at(self, seat: int) -> str | None:
        """Return the bot that the host runs for `seat`, if any. After a forfeit it is `greedy`."""
        holder = self.record.seats[seat]
        if self.game and self.game.has_forfeited(seat):
            return "greedy"
        return holder.bot if holder else None

    def assignable_by(self, connection: Connection) -> list[int]:
        """Return the seats that the client of `connection` may open or give to a bot.

        The maker may do that with any seat before the start, and during the game with each whose
        player is not connected. While the maker is away, any player may do what it takes to go on:
        reassign a seat at which no one is present, except one that the maker has given to a bot
        from the start.
        """
        game, own = self.game, connection.seat
        seats = [
            seat
            for seat in range(len(self.record.seats))
            if not (game and (game.now.over or game.has_forfeited(seat)))
        ]
        absent = [seat for seat in seats if not self.connections.at(seat)]
        if connection.is_maker:
            return absent if game else seats
        if self.connections.has_maker or own not in seats:
            return []
        handed_over = {holder.seat for holder in self.record.former}
        return [seat for seat in absent if seat in handed_over or not self.bot_at(seat)]

    def seconds_left(self) -> float | None:
        """Return the seconds left on the turn timer, or None if it is not running."""
        seat, timer = self.deciding, self.record.settings.timer
        if seat is None or not timer or self.is_stalled or self.bot_at(seat):
            return None
        return max(0, self._turn_began + timer - time.monotonic())

    def pause_left(self) -> float:
        """Return the seconds to wait before a bot's move, so that people can follow the game.

        There is a pause only while a browser page is connected, since a terminal keeps earlier
        moves on the screen. There is no pause between the placements of one turn.
        """
        is_watched = any(each.kind == PAGE for each in self.connections)
        if not is_watched or (self.game and self.game.is_mid_placing):
            return 0
        return max(0, self.moved_at + self.record.settings.pace - time.monotonic())

    def summary(self) -> Data:
        """Return what anyone may know of the table, for the `table` and `lobby` messages."""
        record, game = self.record, self.game
        seats = [
            {
                "name": holder and holder.name,
                "label": holder and holder.label,
                "bot": holder and holder.bot,
                "present": bool(self.connections.at(seat) or (holder and holder.bot)),
                "resigned": bool(game and game.has_forfeited(seat)),
                "maker": bool(holder and holder.is_maker),
                "awaited": bool(holder and holder.is_awaited),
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
            "watchers": len(self.connections.at(None)),
            "maker_present": self.connections.has_maker,
            "rematch": record.rematch,
            "series": record.series,
            "guided": record.is_guided,
            "problem": translated(CANNOT_SAVE) if self.is_stalled else None,
        }

    # Connections.

    def admit(self, connection: Connection) -> None:
        """Add `connection` to the table, tell everyone, and send it the chat and the game.

        Raise Refused if there is no room for it.
        """
        is_free = [holder is None or holder.is_awaited for holder in self.record.seats]
        self.connections.add(connection, has_free_seat=any(is_free) and self.status != OVER)
        self.tell_summary()
        connection.send(messages.chat_message(self.record.chat, is_fresh=True))
        self._tell_game([connection], None)

    def dismiss(self, connection: Connection) -> None:
        """Remove `connection`, if it was admitted, and tell the others."""
        if self.connections.remove(connection):
            self.tell_summary()

    def tell_summary(self) -> None:
        """Send each client the table's summary, with that client's seat and rights.

        This also sets `changed` and calls `on_change`.
        """
        for connection in self.connections:
            seat = connection.seat
            you = {
                "seat": seat,
                "maker": connection.is_maker,
                "may_help": seat is not None and self.allows_help,
                "may_check": seat is not None and self.allows_coach,
                "may_assign": self.assignable_by(connection),
            }
            with in_language(connection.language):
                connection.send({"type": "table", "table": self.summary(), "you": you})
        self.changed.set()
        self._on_change()

    # Changes. `update`, `start` and `commit` raise Refused if the change cannot be stored, and
    # then do not apply it.

    async def update(
        self, record: Record, *lines: ChatLine, sitting: tuple[Connection, int] | None = None
    ) -> None:
        """Store `record` with the chat `lines` added, make it the table's, and tell everyone.

        A client whose seat has changed hands becomes a watcher. `sitting` is a connection and the
        seat that it takes with this change. The game then starts, if that is due.
        """
        old, record = self.record, record.with_chat(lines)
        await store(self._storage.save, record)
        self.record = record
        keys = [[holder and holder.key for holder in each.seats] for each in (old, record)]
        handed_over = [seat for seat, key in enumerate(keys[0]) if key != keys[1][seat]]
        for each in self.connections:
            if each.seat in handed_over:
                each.seat = None
        if sitting:
            sitting[0].seat = sitting[1]
        if self.deciding in handed_over or old.settings.timer != record.settings.timer:
            self._turn_began = time.monotonic()
        self._tell_chat(lines)
        self.tell_all()
        await self.start_if_due()

    async def say(self, line: ChatLine) -> None:
        """Add `line` to the chat and send it to everyone, even if it cannot be stored."""
        await self._adopt(self.record.with_chat([line]))
        self._tell_chat((line,))

    async def announce(self, notice: str, seat: int | None = None) -> None:
        """Add `notice`, a key of NOTICES, to the chat. It is about the player in `seat`."""
        await self.say(self.notice(notice, seat))

    def notice(self, notice: str, seat: int | None = None) -> ChatLine:
        """Return the chat line for `notice`, a key of NOTICES, about the player in `seat`."""
        name = "" if seat is None else self.names[seat] or seat_label(seat, "")
        return ChatLine(name, seat, notice, is_notice=True)

    async def start_if_due(self) -> None:
        """Start the game if the table is waiting, is full and is set to start by itself.

        A seat that is held for an awaited player does not count as taken yet.
        """
        is_full = all(holder and not holder.is_awaited for holder in self.record.seats)
        if self.game is None and self.record.settings.auto_start and is_full:
            with suppress(Refused):  # a player can still start it
                await self.start()

    async def start(self) -> None:
        """Set up the game, create its log, and tell everyone. Every seat must be taken."""
        record = self.record
        position = guided_game.POSITION if record.is_guided else None
        game = start_game(len(record.seats), record.seed, record.rules, position, False)
        first_line = game_line(game, filter(None, record.seats), position)
        self._log = await store(self._storage.create_log, record.id, first_line)
        self.game, self.record = HostedGame(game, game), attrs.evolve(record, has_started=True)
        self.moved_at = self._turn_began = time.monotonic()
        self.changed_at = time.time()
        self.tell_all()
        self._tell_webhook()
        await self.announce("started")

    async def commit(self, change: Change) -> None:
        """Log `change`, which is a reply, an undo or a forfeit, then apply it and tell everyone."""
        assert self.game and self._log
        before, after = self.game, change.after
        with self._tracking_stall(len(change.lines)):
            await store(self._log.commit, change.lines, is_quiet=self.is_stalled)
        is_undo = len(after.moves) < len(before.moves)
        if is_undo and self.record.former:
            await self._adopt(self.record.after_undo(len(after.moves)))
        self.game, self.moved_at, self.changed_at = after, time.monotonic(), time.time()
        made = after.moves[len(before.moves) :]
        if after.deciding != before.deciding or any(
            each.move.verb not in _MID_TURN_VERBS for each in made
        ):
            self._turn_began = self.moved_at
        for connection in self.connections if after.question != before.question else ():
            connection.cancel_slow_part()  # a hint on the old question is of no use
        news = None if is_undo else News(len(before.moves), tuple(change.actions))
        self._tell_game(self.connections, news)
        if after.deciding != before.deciding:
            self._tell_webhook()
        if after.now.over:
            self.close()
        if after.now.over or after.faults != before.faults:
            self.tell_summary()
        self.changed.set()

    async def check_for_room(self) -> None:
        """Clear `is_stalled` if the log now has room for the lines that could not be written."""
        assert self._log
        with suppress(Refused), self._tracking_stall(self._unlogged_size):
            await store(self._log.check_room, self._unlogged_size, is_quiet=True)

    async def delete(self) -> None:
        """Delete the table's files, and close every client's connection."""
        self.close()
        self.is_deleted = True
        with suppress(Refused):  # `store` has warned on stderr of the file that is left
            await store(self._storage.delete, self.record.id)
        for connection in self.connections:
            connection.close(Refused("deleted", Translatable("the table has been deleted")))
        self.changed.set()

    def close(self) -> None:
        """Close the log's file."""
        if self._log:
            self._log.close()

    def tell_all(self) -> None:
        """Send every client the summary and the whole game afresh."""
        self.tell_summary()
        self._tell_game(self.connections, None)

    async def _adopt(self, record: Record) -> None:
        """Store `record` if that is possible, and make it the table's in any case."""
        with suppress(CommandError):
            await asyncio.to_thread(self._storage.save, record)
        self.record = record

    @contextmanager
    def _tracking_stall(self, size: int) -> Iterator[None]:
        """Set `is_stalled` to whether the write of `size` bytes in the `with` block fails.

        When that state changes, the turn timer restarts and everyone is told.
        """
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

    def _tell_webhook(self) -> None:
        """Tell the webhook whose turn it is, unless a bot of the host has the turn."""
        seat = self.deciding
        if self._webhook and self.game and seat is not None and not self.bot_at(seat):
            is_present = bool(self.connections.at(seat))
            self._webhook.tell_turn(self.record, seat, self.game.now.round, is_present)

    def _tell_chat(self, lines: tuple[ChatLine, ...]) -> None:
        for connection in self.connections if lines else ():
            with in_language(connection.language):
                connection.send(messages.chat_message(lines, is_fresh=False))

    def _tell_game(self, connections: Iterable[Connection], news: News | None) -> None:
        """Send `connections` a `game` message with `news`, or the whole game if that is None."""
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
        pages: dict[str, page_messages.GameForPages] = {}  # by language
        for connection in connections:
            with in_language(connection.language):
                if connection.kind == PAGE:
                    if connection.language not in pages:
                        pages[connection.language] = self._game_for_pages(game, news)
                    connection.send(heading | pages[connection.language].message_for(connection))
                else:
                    connection.send(
                        heading | messages.game_for_program(game, connection.seat, news)
                    )

    def _game_for_pages(self, game: HostedGame, news: News | None) -> page_messages.GameForPages:
        """Return `game` with its `news` as pages are shown it in the current language."""
        return page_messages.GameForPages(game, self.record, self.people, news)


async def store(write: Callable[..., _T], *arguments: object, is_quiet: bool = False) -> _T:
    """Call `write` with `arguments` in a thread, and return its result.

    A failure raises Refused, which tells a client only that the host cannot save. The cause goes to
    the host's stderr, unless `is_quiet`.
    """
    try:
        return await asyncio.to_thread(write, *arguments)
    except CommandError as error:
        if not is_quiet:
            with suppress(OSError):  # stderr may be on the same disk
                warn(str(error))
        raise Refused("storage", CANNOT_SAVE) from None
