"""The model's seat at a hosted table. The host keeps the log."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from anyio import to_thread

from pr_cli.client.links import read_link
from pr_cli.client.mirror import Mirror
from pr_cli.client.remote_table import RemoteTable
from pr_cli.mcp import briefing
from pr_cli.mcp.seated import Seated
from pr_cli.server import protocol
from pr_cli.util.errors import InputError

PATIENCE = 20.0  # seconds that a call waits for the others, well within what clients allow
ANSWER_TIME = 20.0  # seconds that a call waits for the host to answer it
_POLL_SECONDS = 0.25  # seconds, after which a call can be cancelled


class _ImpatientTable(RemoteTable):
    """A `RemoteTable` whose requests give up after `ANSWER_TIME`.

    A lost connection is retried for minutes. A request that waited for it would block all tools.
    """

    def wait(self, seconds: float | None = None) -> bool:
        has_heard = super().wait(ANSWER_TIME if seconds is None else seconds)
        if seconds is None and not has_heard:
            raise InputError("the host does not answer; try the same call again")
        return has_heard


class JoinedGame(Seated):
    """The model's seat at the hosted table that `link` leads to.

    People's chat is not passed on, since a model might take it for instructions.
    """

    def __init__(self, link: str) -> None:
        self._remote = _ImpatientTable(read_link(link), protocol.BOT)
        self._connection = ExitStack()
        self._mirror: Mirror | None = None  # the one whose events have been told
        self._events_told = 0

    async def sit(self, name: str) -> None:
        """Connect to the host and take a seat under `name`. If that fails, disconnect again."""
        with ExitStack() as connection:
            await self._call(lambda: connection.enter_context(self._remote))
            await self._call(lambda: self._remote.sit(name))
            self._connection = connection.pop_all()

    async def move(self, reply: object) -> None:
        await self._call(lambda: self._remote.play(reply))

    async def wait(self) -> None:
        remote, end = self._remote, time.monotonic() + PATIENCE
        while remote.has_unread or not (self.is_asked or remote.is_over):
            await self._call(lambda: remote.wait(_POLL_SECONDS))
            if time.monotonic() > end:
                return

    def leave(self) -> None:
        self._connection.close()

    async def _call(self, blocking: Callable[[], object]) -> None:
        """Run `blocking` in a thread, and then copy the remote table's state to our attributes.

        A refusal by the host is raised as an InputError.
        """
        remote = self._remote
        try:
            await to_thread.run_sync(blocking)
        except protocol.Refused as reason:
            raise InputError(str(reason)) from None
        finally:
            self.table = remote.mirror.table if remote.mirror else None
            self.seat, self.names, self.question = remote.seat or 0, remote.names, remote.question

    def _news(self) -> Iterator[str]:
        remote, mirror = self._remote, self._remote.mirror
        yield from [f"Notice: {line.text}" for line in remote.news if line.name is None]
        remote.news.clear()
        if mirror is None:
            return
        if self._mirror in (None, mirror):
            events = mirror.events(self.seat, self._events_told)
            self._events_told += len(events)
            yield from briefing.news(events)
        else:
            self._events_told = len(mirror.events(self.seat))
            yield "Moves were taken back. Call look for the table as it is now."
        self._mirror = mirror
        if remote.deadline and self.is_asked:
            yield f"You have {max(0, remote.deadline - time.monotonic()):.0f} seconds to answer."
