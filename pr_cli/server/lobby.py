"""The lobby, which creates, finds and deletes a host's tables, and loads them after a restart."""

import asyncio
from contextlib import suppress

import attrs

from pr_cli.api.rules import Rules, write_rules
from pr_cli.logs.lines import result_line
from pr_cli.logs.writer import resume_log
from pr_cli.seats.loading.spec import SHIPPED
from pr_cli.server import protocol
from pr_cli.server.automatic_moves import make_automatic_moves
from pr_cli.server.connection import Connection, encoded
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.hosted_table import OVER, HostedTable, store
from pr_cli.server.protocol import Data, Refused
from pr_cli.server.record import Record, rematch_record
from pr_cli.server.storage import Storage
from pr_cli.server.webhook import Webhook
from pr_cli.server.workers import Pools
from pr_cli.text.level_names import LEVELS
from pr_cli.util.errors import CommandError
from pr_cli.util.language import Translatable, in_language
from pr_cli.util.output import warn

_MAX_FINISHED_TABLES = 20  # kept in memory; an older one is read when its link is followed
_LIST_DELAY_SECONDS = 0.25  # changes within this time go into one `lobby` message
_LIST_DELAY_A_TABLE = 0.005  # further seconds, since a long list takes long to make and to send


class Lobby:
    """All the tables of one host.

    `tables` has those in memory, by id. `connections` are the clients that are looking at the list
    of tables. `pools` think for the bots and hints of every table.
    """

    def __init__(
        self, storage: Storage, rules: Rules, seed: int | None, webhook: Webhook | None
    ) -> None:
        """Make an empty lobby, whose tables are kept in `storage`.

        The tables that clients create have `rules` by default, and the first of them gets `seed`.
        `webhook`, if there is one, is told whose turn it is at every table.
        """
        self.storage = storage
        self.rules = rules
        self.seed = seed
        self.tables: dict[str, HostedTable] = {}
        self.connections: list[Connection] = []
        self.pools = Pools.for_this_machine()
        self._webhook = webhook
        self._damaged: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._being_made = 0
        self._is_list_due = False

    def load_tables(self) -> None:
        """Load every stored table that is unfinished, and the most recent finished ones."""
        ids = self.storage.ids()
        long_over = set(list(filter(self.storage.result, ids))[:-_MAX_FINISHED_TABLES])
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
        return self._add(HostedTable(self.storage, record, self._send_list_soon, self._webhook))

    async def rematch_of(self, table: HostedTable) -> HostedTable:
        """Return the table for a rematch of `table`, which is created if there is none yet."""
        old = table.record
        with suppress(Refused):
            if old.rematch and protocol.is_table_id(old.rematch):
                return self.find(old.rematch)
        new = await self.create(rematch_record(old))
        try:
            await table.update(attrs.evolve(old, rematch=new.record.id), table.notice("rematch"))
        except Refused:
            await self.delete(new)
            raise
        return new

    async def delete(self, table: HostedTable) -> None:
        await table.delete()
        self.tables.pop(table.record.id, None)
        self._send_list_soon()

    def message(self) -> Data:
        """Return the `lobby` message, which lists the public tables.

        The unfinished ones come first, and then those that have ended last, each newest first.
        """
        unfinished = [table for table in self.tables.values() if table.status != OVER]
        tables = [*self._finished()[-_MAX_FINISHED_TABLES:], *unfinished]
        listed = [table for table in tables if table.record.settings.listed]
        return {
            "type": "lobby",
            "tables": [table.summary() for table in reversed(listed)],
            "bots": list(dict.fromkeys([*LEVELS, *SHIPPED])),
            "rules": write_rules(self.rules),
            "limits": {"name": protocol.MAX_NAME, "chat": protocol.MAX_CHAT},
        }

    async def close(self) -> None:
        """Stop the automatic moves and the workers, let writes finish, and close the logs."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.pools.close()
        if self._webhook:
            await self._webhook.close()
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
        return HostedTable(self.storage, record, self._send_list_soon, self._webhook, game, log)

    def _finished(self) -> list[HostedTable]:
        """Return the finished tables that are in memory, in the order in which they ended."""
        finished = [table for table in self.tables.values() if table.status == OVER]
        return sorted(finished, key=lambda table: table.changed_at)

    def _add(self, table: HostedTable) -> HostedTable:
        """Put `table` in the lobby, start its automatic moves, and return it.

        The oldest finished tables are dropped from memory, unless someone is connected to them.
        """
        for old in self._finished()[:-_MAX_FINISHED_TABLES]:
            if not old.connections:
                del self.tables[old.record.id]
        self.tables[table.record.id] = table
        task = asyncio.create_task(make_automatic_moves(table, self.pools))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        self._send_list_soon()
        return table

    def _send_list_soon(self) -> None:
        """Arrange for the lobby's clients to get a new list shortly, unless one is already due."""
        if self.connections and not self._is_list_due:
            self._is_list_due = True
            delay = _LIST_DELAY_SECONDS + _LIST_DELAY_A_TABLE * len(self.tables)
            asyncio.get_running_loop().call_later(delay, self._send_list)

    def _send_list(self) -> None:
        """Send the list of tables to each client in the lobby, in that client's language.

        A client that has not taken the last list yet gets the next one instead.
        """
        self._is_list_due = False
        texts: dict[str, str] = {}  # by language
        for connection in self.connections:
            if connection.is_behind:
                self._send_list_soon()
                continue
            if connection.language not in texts:
                with in_language(connection.language):
                    texts[connection.language] = encoded(self.message())
            connection.send_encoded(texts[connection.language])
