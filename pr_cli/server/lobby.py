"""All the tables of one host: making them, finding them, and taking them up again."""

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
from pr_cli.server.hosted_table import OVER, HostedTable, stored
from pr_cli.server.protocol import Data, Refused
from pr_cli.server.record import Record
from pr_cli.server.storage import Storage
from pr_cli.server.workers import Workers
from pr_cli.util.errors import CommandError
from pr_cli.util.language import Translatable, in_language
from pr_cli.util.output import warn

_KEPT_FINISHED = 20  # tables, in the list; the others are read when someone follows their link
_LIST_DELAY = 0.25  # seconds in which changes are gathered into one new list
_MOST_THINKERS = 4
_LEVELS = ("easy", "medium", "hard", "champion")


class Lobby:
    def __init__(self, storage: Storage, rules: Rules, seed: int | None = None) -> None:
        """A client's table has these rules where it names none, and the first one has the seed."""
        self.storage = storage
        self.rules = rules
        self.seed = seed
        self.tables: dict[str, HostedTable] = {}
        self.connections: list[Connection] = []
        self.thinkers = Workers(max(2, min(_MOST_THINKERS, (os.cpu_count() or 1) - 1)))
        self._damaged: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._being_made = 0
        self._is_list_due = False

    def take_up_tables(self) -> None:
        ids = self.storage.ids()
        long_over = set(list(filter(self.storage.looks_finished, ids))[:-_KEPT_FINISHED])
        for id in ids:
            if id not in long_over:
                with suppress(Refused):
                    self.find(id)

    def find(self, id: str) -> HostedTable:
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
        unfinished = sum(table.status != OVER for table in self.tables.values())
        if unfinished + self._being_made >= protocol.MAX_TABLES:
            raise Refused("limit", Translatable("this host has too many tables"))
        self._being_made += 1
        try:
            await stored(self.storage.save, record)
        finally:
            self._being_made -= 1
        return self._add(HostedTable(self.storage, record, self._list_later))

    async def rematch_of(self, table: HostedTable) -> tuple[HostedTable, bool]:
        """The table for the next game, and whether it is new. The second seat becomes the first."""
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
        self._list_later()

    def message(self) -> Data:
        listed = [table for table in self.tables.values() if table.record.settings.listed]
        return {
            "type": "lobby",
            "tables": [table.summary() for table in reversed(listed)],
            "bots": list(dict.fromkeys([*_LEVELS, *SHIPPED])),
            "rules": write_rules(self.rules),
            "limits": {"name": protocol.MAX_NAME, "chat": protocol.MAX_CHAT},
        }

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.thinkers.close()
        await asyncio.get_running_loop().shutdown_default_executor()  # a write may be under way
        for table in self.tables.values():
            table.close()

    def _read(self, id: str) -> HostedTable:
        record = self.storage.record(id)
        logged = self.storage.game(record)
        game, log = HostedGame.from_log(logged) if logged else None, None
        if logged and game and not logged.outcome.finished:
            log = resume_log(self.storage.log_path(id), logged.last_line)
            if game.now.over:  # the host was stopped within its last write
                with log:
                    log.commit(result_line(game.outcome()))
        return HostedTable(self.storage, record, self._list_later, game, log)

    def _add(self, table: HostedTable) -> HostedTable:
        finished = [id for id, each in self.tables.items() if each.status == OVER]
        for id in finished[:-_KEPT_FINISHED]:
            if not self.tables[id].connections:
                del self.tables[id]
        self.tables[table.record.id] = table
        task = asyncio.create_task(make_automatic_moves(table, self.thinkers))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        self._list_later()
        return table

    def _list_later(self) -> None:
        if self.connections and not self._is_list_due:
            self._is_list_due = True
            asyncio.get_running_loop().call_later(_LIST_DELAY, self._list)

    def _list(self) -> None:
        self._is_list_due = False
        for language in {connection.language for connection in self.connections}:
            with in_language(language):
                message = self.message()
            for connection in self.connections:
                if connection.language == language:
                    connection.send(message)
