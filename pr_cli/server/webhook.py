"""Telling the address of `--webhook` whose turn it is.

Only the host's command line gives that address. No game ever waits for it: turns are posted by a
task of their own, and a table's newer turn replaces one that has not gone out yet.
"""

import asyncio

import aiohttp

from pr_cli.server.addresses import origin_of
from pr_cli.server.protocol import Data
from pr_cli.server.proxies import proxy_for
from pr_cli.server.record import Record
from pr_cli.util.errors import InputError
from pr_cli.util.language import _, current_language, in_language
from pr_cli.util.output import warn
from pr_cli.util.text import seat_label

_TIMEOUT_SECONDS = 10.0
_RETRY_SECONDS = (1.0, 10.0, 60.0)  # the pauses before each further attempt
_MAX_REQUESTS_AT_ONCE = 4


def checked_webhook_url(url: str) -> str:
    """Return the `--webhook` value `url`. Raise InputError unless it is an HTTP or HTTPS address.

    The error does not quote `url`, since such an address often holds a secret.
    """
    url = url.strip()
    if not (origin_of(url) and url.isprintable() and " " not in url):
        raise InputError(
            "--webhook: expected an address such as https://example.org/turns, with no user name"
        )
    return url


class Webhook:
    """Posts each turn as JSON to `url`. Links to tables in the posts begin with `host_url`."""

    def __init__(self, url: str, host_url: str) -> None:
        self._url = url
        self._host_url = host_url
        self._language = current_language()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=_MAX_REQUESTS_AT_ONCE),
            timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS),
            proxy=proxy_for(url),
        )
        self._unposted: dict[str, Data] = {}  # the latest turn, by the table's id
        self._posters: dict[str, asyncio.Task[None]] = {}  # by the table's id
        self._is_failing = False

    def tell_turn(self, record: Record, seat: int, round: int, is_present: bool) -> None:
        """Arrange to post that `seat` has the turn in this `round`, at the table of `record`.

        `is_present` says whether the seat's player is connected.
        """
        holder, link = record.seats[seat], self._host_url + record.id
        name = holder.name if holder else seat_label(seat, "")
        with in_language(self._language):
            text = _("{name} is to move in Puerto Rico: {link}", name=name, link=link)
        self._unposted[record.id] = {
            "type": "turn",
            "table": record.id,
            "link": link,
            "round": round,
            "seat": seat,
            "name": name,
            "present": is_present,
            "text": text,
        }
        if record.id not in self._posters:
            self._posters[record.id] = asyncio.create_task(self._post_turns(record.id))

    async def close(self) -> None:
        """Give up the posts that are under way, and close the connections."""
        for task in self._posters.values():
            task.cancel()
        await asyncio.gather(*self._posters.values(), return_exceptions=True)
        await self._session.close()

    async def _post_turns(self, table: str) -> None:
        """Post the latest turn of `table` until none is left, and retry a few times on failure."""
        pauses = iter(_RETRY_SECONDS)
        try:
            while turn := self._unposted.pop(table, None):
                if not await self._post(turn) and (pause := next(pauses, None)):
                    self._unposted.setdefault(table, turn)
                    await asyncio.sleep(pause)
        finally:
            del self._posters[table]

    async def _post(self, turn: Data) -> bool:
        """Post `turn`, and return whether it was accepted. Warn of the first failure in a row."""
        try:
            async with self._session.post(self._url, json=turn, allow_redirects=False) as response:
                problem = "" if 200 <= response.status < 300 else f"HTTP {response.status}"
        except aiohttp.ClientConnectorError as error:
            problem = str(error)  # this has the host and the port, but not the path
        except (aiohttp.ClientError, OSError, ValueError):
            problem = "no valid answer"
        if problem and not self._is_failing:
            warn(f"the webhook was not told of a turn: {problem}")
        self._is_failing = bool(problem)
        return not problem
