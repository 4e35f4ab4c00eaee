"""A socket that finds its way back by itself.

It has a thread, since pings have to be answered while a bot or a person is thinking.
"""

import asyncio
import ipaddress
import json
import queue
import threading
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from pr_cli.server.protocol import HEARTBEAT, Data
from pr_cli.util.files import parse_json

PATIENCE = 600.0  # seconds in which a host may come back
_CONNECTING_TIME = 10.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
_MAX_UNREAD = 2_000  # messages
_MAX_MESSAGE = 1 << 20


class Opened(NamedTuple):
    """All that follows comes from the connection with this number."""

    number: int


class Lost(NamedTuple):
    reason: str
    is_final: bool


Event = Data | Opened | Lost


def _is_loopback(host: str) -> bool:
    """Return whether `host`, a name or an address, stands for this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def proxy_for(url: str) -> str | None:
    """Return the proxy that the environment names for `url`, or None; loopback never has one.

    aiohttp's `trust_env` would also send the host a password from `~/.netrc`.
    """
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or _is_loopback(parts.hostname or "") or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


class Channel:
    def __init__(self, url: str, hello: Data) -> None:
        """`hello` opens each connection, from then on with the key of any seat that is given."""
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._url = url
        self._proxy = proxy_for(url)
        self._hello = hello
        self._number = 0
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_connected())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def send(self, message: Data, connection: int) -> None:
        """It is dropped if that connection is gone, which the events then show."""
        asyncio.run_coroutine_threadsafe(self._send(json.dumps(message), connection), self._loop)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(_CONNECTING_TIME)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()
        self.events.put(Lost("the connection was closed", is_final=True))  # for another thread

    async def _send(self, text: str, connection: int) -> None:
        if self._socket is not None and connection == self._number:
            with suppress(OSError, aiohttp.ClientError):
                await self._socket.send_str(text)

    async def _keep_connected(self) -> None:
        """A host that was never reached is not waited for."""
        timeout = aiohttp.ClientTimeout(total=_CONNECTING_TIME)
        async with aiohttp.ClientSession(timeout=timeout) as session:
            lost_at, pause = 0.0, _FIRST_PAUSE
            while True:
                number, reason = self._number, await self._connect_and_read(session)
                if self._number > number:
                    lost_at, pause = time.monotonic(), _FIRST_PAUSE
                    self.events.put(Lost(reason, is_final=False))
                elif number == 0 or time.monotonic() - lost_at > PATIENCE:
                    break
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
        if self._proxy:
            reason += f"; proxy: {self._proxy.partition('://')[2].rpartition('@')[2]}"
        self.events.put(Lost(reason, is_final=True))
        await asyncio.Event().wait()  # the loop is there until `close`

    async def _connect_and_read(self, session: aiohttp.ClientSession) -> str:
        """Until that fails. Return why."""
        try:
            async with session.ws_connect(
                self._url,
                proxy=self._proxy,
                heartbeat=HEARTBEAT,
                max_msg_size=_MAX_MESSAGE,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
            ) as socket:
                await socket.send_json(self._hello)
                async for frame in socket:
                    if frame.type != aiohttp.WSMsgType.TEXT:
                        break
                    await self._take(socket, parse_json(frame.data))
        except aiohttp.ClientResponseError as error:  # from the host or from a proxy
            return f"HTTP {error.status}"
        except aiohttp.ClientConnectorError as error:
            is_refused = isinstance(error.os_error, ConnectionRefusedError)
            return "connection refused" if is_refused else str(error.os_error)
        except aiohttp.InvalidURL:  # its text may hold the password of a proxy
            return "not an address"
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return str(error) or "no answer"
        finally:
            self._socket = None
        return "the connection was closed"

    async def _take(self, socket: aiohttp.ClientWebSocketResponse, message: object) -> None:
        if not isinstance(message, dict):
            raise ValueError("it does not speak our protocol")
        if self._socket is None:
            self._socket, self._number = socket, self._number + 1
            self.events.put(Opened(self._number))
        if "key" in message and "table" not in message:
            self._hello["key"] = message["key"]
        while self.events.qsize() > _MAX_UNREAD:
            await asyncio.sleep(_FIRST_PAUSE)
        self.events.put(message)
