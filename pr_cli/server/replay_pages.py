"""Making the replays of finished tables, with or without the coach's review."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from pr_cli.server import jobs
from pr_cli.server.protocol import BUSY, Refused
from pr_cli.server.storage import Storage
from pr_cli.server.workers import Pools, WorkerError
from pr_cli.util.errors import CommandError
from pr_cli.util.language import Translatable, current_language
from pr_cli.util.whole_files import write_whole

_MAX_PENDING = 8  # replays that are being made or wait for a worker, and as many reviews


class _Wanted(NamedTuple):
    """Which page is asked for."""

    table: str
    language: str
    is_reviewed: bool


class ReplayPages:
    """The replays of the tables in `storage`, which are made in `pools`.

    A page with a review takes long to make. So it is finished even if its reader has gone, and is
    kept on disk.
    """

    def __init__(self, storage: Storage, pools: Pools) -> None:
        self._storage = storage
        self._pools = pools
        self._pending: dict[_Wanted, asyncio.Task[str]] = {}

    async def page(self, table: str, is_reviewed: bool) -> str:
        """Return the replay of the table with the id `table`, in the current language.

        Requests for a page that is already being made wait for the same job. Raise Refused if too
        many pages of the same kind are pending, or if the job fails.
        """
        wanted = _Wanted(table, current_language(), is_reviewed)
        saved = self._storage.review_path(table, wanted.language)
        if is_reviewed and saved.exists():
            return await asyncio.to_thread(saved.read_text, "utf-8")
        if wanted not in self._pending:
            if sum(each.is_reviewed == is_reviewed for each in self._pending) >= _MAX_PENDING:
                raise Refused("limit", BUSY)
            self._pending[wanted] = asyncio.create_task(self._make(wanted))
            self._pending[wanted].add_done_callback(lambda _task: self._pending.pop(wanted))
        return await asyncio.shield(self._pending[wanted])

    async def close(self) -> None:
        """Cancel the pages that are being made."""
        for task in self._pending.values():
            task.cancel()
        await asyncio.gather(*self._pending.values(), return_exceptions=True)

    async def _make(self, wanted: _Wanted) -> str:
        """Have a worker make the `wanted` page, and return it."""
        table, language, is_reviewed = wanted
        workers = self._pools.reviews if is_reviewed else self._pools.replays
        try:
            page = await workers.run(jobs.replay, self._storage.log_path(table), is_reviewed)
        except WorkerError:
            raise Refused("failed", Translatable("the coach could not answer; try again")) from None
        if is_reviewed and self._storage.has(table):
            saved = self._storage.review_path(table, language)
            with suppress(CommandError):
                await asyncio.to_thread(write_whole, saved, page)
        return page
