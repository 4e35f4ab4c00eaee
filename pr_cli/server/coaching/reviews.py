"""Making the coach's reviews of finished tables, and knowing how far each has come.

A review is made one decision at a time, each as a job of its own. So the host can count them, and
several reviews advance side by side in one worker.
"""

import asyncio
from contextlib import suppress
from pathlib import Path

from pr_cli.server.coaching import jobs
from pr_cli.server.protocol import BUSY, Refused
from pr_cli.server.record import Record
from pr_cli.server.storage import Storage
from pr_cli.server.workers import Workers
from pr_cli.util.errors import CommandError
from pr_cli.util.language import current_language
from pr_cli.util.whole_files import write_whole

# A review that has failed, or that could not be saved, is remembered for this long. Otherwise the
# page that shows its progress would start it again without end.
_SECONDS_REMEMBERED = 5


class Review:
    """The review of the table with `record` in the current language, which `workers` make.

    `judged` of its `decisions` have been judged so far. `page` is the task that returns the page,
    or raises Refused. The page is also saved in `storage`, as are the players' exercises.
    """

    def __init__(self, record: Record, storage: Storage, workers: Workers) -> None:
        self.judged = self.decisions = 0
        self.page = asyncio.create_task(self._make(record, storage, workers))

    async def _make(self, record: Record, storage: Storage, workers: Workers) -> str:
        log, verdicts = storage.log_path(record.id), []
        self.decisions = await workers.answer(jobs.count_decisions, log)
        for index in range(self.decisions):
            verdicts.append(await workers.answer(jobs.verdict, log, index))
            self.judged += 1
        practice = _practice_files(storage, record)
        page = await workers.answer(jobs.finish_review, log, verdicts, practice)
        if storage.has(record.id):
            with suppress(CommandError):
                saved = storage.review_path(record.id, current_language())
                await asyncio.to_thread(write_whole, saved, page)
        return page


def _practice_files(storage: Storage, record: Record) -> dict[int, Path]:
    """Return by seat the files for the exercises from the table with `record`."""
    return {seat: storage.practice_path(record.id, seat) for seat in record.practising_seats}


class Reviews:
    """The reviews of the tables in `storage`, which `workers` make.

    A review takes long, so it is finished even if its reader has gone, and is kept on disk.
    """

    def __init__(self, storage: Storage, workers: Workers) -> None:
        self._storage = storage
        self._workers = workers
        self._recent: dict[tuple[str, str], Review] = {}  # by the table's id and the language

    async def saved(self, record: Record) -> str | None:
        """Return the saved review of the table with `record` in the current language, if any.

        A review does not count if the exercises that come with it are missing.
        """
        page = self._storage.review_path(record.id, current_language())
        if all(path.exists() for path in [page, *_practice_files(self._storage, record).values()]):
            return await asyncio.to_thread(page.read_text, "utf-8")
        return None

    def under_way(self, record: Record) -> Review:
        """Return the review of the table with `record` in the current language.

        It is started if need be. Raise Refused if too many others are being made.
        """
        key = record.id, current_language()
        if key not in self._recent:
            if sum(not each.page.done() for each in self._recent.values()) >= jobs.MAX_REVIEWS:
                raise Refused("limit", BUSY)
            self._recent[key] = Review(record, self._storage, self._workers)
            self._recent[key].page.add_done_callback(lambda task: self._forget_soon(key, task))
        return self._recent[key]

    async def close(self) -> None:
        """Cancel the reviews that are being made."""
        tasks = [review.page for review in self._recent.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forget_soon(self, key: tuple[str, str], task: asyncio.Task[str]) -> None:
        """Arrange to forget the review with `key`, whose `task` has ended."""
        if not task.cancelled():
            task.exception()  # or asyncio would log a failure that no reader has come back for
        asyncio.get_running_loop().call_later(_SECONDS_REMEMBERED, self._recent.pop, key)
