"""The lobby, which creates, finds and deletes a host's tables, and loads them after a restart."""

import asyncio
import os
from contextlib import suppress

import attrs

from pr_cli.api.rules import Rules, write_rules
from pr_cli.logs.lines import result_line
from pr_cli.logs.writer import resume_log
from pr_cli.seats.loading.spec import SHIPPED
from pr_cli.server import protocol
from pr_cli.server.automatic_moves import make_automatic_moves
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.hosted_table import OVER, HostedTable, store
from pr_cli.server.protocol import Data, Refused
from pr_cli.server.record import Record
from pr_cli.server.storage import Storage
from pr_cli.server.workers import Workers
from pr_cli.util.errors import CommandError
from pr_cli.util.language import Translatable, in_language
from pr_cli.util.output import warn

_MAX_FINISHED_TABLES = 20  # kept in memory; an older one is read when its link is followed
_LIST_DELAY_SECONDS = 0.25  # changes within this time go into one `lobby` message
_MAX_WORKERS = 4
_LEVELS = ("easy", "medium", "hard", "champion")


class Lobby:
    """All the tables of one host.

    `tables` has those in memory, by id. `connections` are the clients that are looking at the list
    of tables. `workers` think for the bots and hints of every table.
    """

    def __init__(self, storage: Storage, rules: Rules, seed: int | None = None) -> None:
        """Make an empty lobby, whose tables are kept in `storage`.

        The tables that clients create have `rules` by default, and the first of them gets `seed`.
        """
        self.storage = storage
        self.rules = rules
        self.seed = seed
        self.tables: dict[str, HostedTable] = {}
        self.connections: list[Connection] = []
        self.workers = Workers(max(2, min(_MAX_WORKERS, (os.cpu_count() or 1) - 1)))
        self._damaged: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._being_made = 0
        self._is_list_due = False

    def load_tables(self) -> None:
        """Load every stored table that is unfinished, and the most recent finished ones."""
        ids = self.storage.ids()
        long_over = set(list(filter(self.storage.looks_finished, ids))[:-_MAX_FINISHED_TABLES])
        for id in ids:
            if id not in long_over:
                with suppress(Refused):
                    self.find(id)

    def find(self, id: str) -> HostedTable:
        """Return the table with this `id`, loading it from disk if need be.

        Raise Refused if there is no such table, or if its files are damaged.
        """
        if id not in self.tables and id not in self._damaged and self.storage.has(id):
            try:
                self._add(self._read(id))
            except CommandError as error:
                self._damaged.add(id)
                warn(f"table {id} is damaged, and is left as it is: {error}")
        if id in self._damaged:
            raise Refused("damaged", Translatable("the files of this table are damaged"))
        if id not in self.tables:
            raise Refused("no-table", Translatable("there is no such table here"))
        return self.tables[id]

    async def create(self, record: Record) -> HostedTable:
        """Store `record` as a new table and return it. Raise Refused if there are too many."""
        unfinished = sum(table.status != OVER for table in self.tables.values())
        if unfinished + self._being_made >= protocol.MAX_TABLES:
            raise Refused("limit", Translatable("this host has too many tables"))
        self._being_made += 1
        try:
            await store(self.storage.save, record)
        finally:
            self._being_made -= 1
        return self._add(HostedTable(self.storage, record, self._send_list_soon))

    async def rematch_of(self, table: HostedTable) -> tuple[HostedTable, bool]:
        """Return the table for a rematch of `table`, and whether this call created it.

        It has the same rules and bots, and the other seats are open. The seats are rotated by one,
        so that the second becomes the first.
        """
        old = table.record
        with suppress(Refused):
            if old.rematch and protocol.is_table_id(old.rematch):
                return self.find(old.rematch), False
        bots = [holder if holder and holder.bot else None for holder in old.seats]
        settings = attrs.evolve(old.settings, auto_start=True)
        new = await self.create(Record(old.rules, (*bots[1:], bots[0]), settings))
        await table.update(attrs.evolve(old, rematch=new.record.id), table.notice("rematch"))
        return new, True

    async def delete(self, table: HostedTable) -> None:
        await table.delete()
        self.tables.pop(table.record.id, None)
        self._send_list_soon()

    def message(self) -> Data:
        """Return the `lobby` message, which lists the public tables, newest first."""
        listed = [table for table in self.tables.values() if table.record.settings.listed]
        return {
            "type": "lobby",
            "tables": [table.summary() for table in reversed(listed)],
            "bots": list(dict.fromkeys([*_LEVELS, *SHIPPED])),
            "rules": write_rules(self.rules),
            "limits": {"name": protocol.MAX_NAME, "chat": protocol.MAX_CHAT},
        }

    async def close(self) -> None:
        """Stop the automatic moves and the workers, let writes finish, and close the logs."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.workers.close()
        await asyncio.get_running_loop().shutdown_default_executor()  # a write may be under way
        for table in self.tables.values():
            table.close()

    def _read(self, id: str) -> HostedTable:
        """Read the table `id` from disk, and reopen its log if the game is unfinished."""
        record = self.storage.record(id)
        logged = self.storage.game(record)
        game, log = HostedGame.from_log(logged) if logged else None, None
        if logged and game and not logged.outcome.finished:
            log = resume_log(self.storage.log_path(id), logged.last_line)
            if game.now.over:  # the host was stopped within its last write
                with log:
                    log.commit(result_line(game.outcome()))
        return HostedTable(self.storage, record, self._send_list_soon, game, log)

    def _add(self, table: HostedTable) -> HostedTable:
        """Put `table` in the lobby, start its automatic moves, and return it.

        The oldest finished tables are dropped from memory, unless someone is connected to them.
        """
        finished = [id for id, each in self.tables.items() if each.status == OVER]
        for id in finished[:-_MAX_FINISHED_TABLES]:
            if not self.tables[id].connections:
                del self.tables[id]
        self.tables[table.record.id] = table
        task = asyncio.create_task(make_automatic_moves(table, self.workers))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        self._send_list_soon()
        return table

    def _send_list_soon(self) -> None:
        """Arrange for the lobby's clients to get a new list shortly, unless one is already due."""
        if self.connections and not self._is_list_due:
            self._is_list_due = True
            asyncio.get_running_loop().call_later(_LIST_DELAY_SECONDS, self._send_list)

    def _send_list(self) -> None:
        """Send the list of tables to each client in the lobby, in that client's language."""
        self._is_list_due = False
        for language in {connection.language for connection in self.connections}:
            with in_language(language):
                message = self.message()
            for connection in self.connections:
                if connection.language == language:
                    connection.send(message)
