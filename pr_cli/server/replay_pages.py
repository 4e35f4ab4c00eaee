"""Making the replays of finished tables. Those with a review are made by `coaching/reviews.py`."""

import asyncio

from pr_cli.server import jobs
from pr_cli.server.protocol import BUSY, Refused
from pr_cli.server.storage import Storage
from pr_cli.server.workers import Workers
from pr_cli.util.language import current_language

_MAX_PENDING = 8  # replays that are being made or wait for a worker


class ReplayPages:
    """The replays of the tables in `storage`, which `workers` make."""

    def __init__(self, storage: Storage, workers: Workers) -> None:
        self._storage = storage
        self._workers = workers
        self._pending: dict[tuple[str, str], asyncio.Task[str]] = {}  # by table and language

    async def page(self, table: str) -> str:
        """Return the replay of the table with the id `table`, in the current language.

        Requests for a page that is already being made wait for the same job. Raise Refused if too
        many pages are pending, or if the job fails.
        """
        wanted = table, current_language()
        if wanted not in self._pending:
            if len(self._pending) >= _MAX_PENDING:
                raise Refused("limit", BUSY)
            job = self._workers.answer(jobs.replay, self._storage.log_path(table))
            self._pending[wanted] = asyncio.create_task(job)
            self._pending[wanted].add_done_callback(lambda _task: self._pending.pop(wanted))
        return await asyncio.shield(self._pending[wanted])

    async def close(self) -> None:
        """Cancel the pages that are being made."""
        for task in self._pending.values():
            task.cancel()
        await asyncio.gather(*self._pending.values(), return_exceptions=True)
