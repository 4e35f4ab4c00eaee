"""A WebSocket to the host that reconnects by itself when the connection is lost.

It runs on a thread of its own, since the host's pings have to be answered while a bot or a person
is thinking. All that happens on it is put in a queue, which the main thread reads.
"""

import asyncio
import json
import queue
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import aiohttp

from pr_cli.server.protocol import HEARTBEAT, Data
from pr_cli.server.proxies import proxy_for
from pr_cli.util.files import parse_json

_RECONNECT_SECONDS = 600.0  # how long we try to reach a host that has gone away
_CONNECT_TIMEOUT_SECONDS = 10.0
_MIN_PAUSE_SECONDS, _MAX_PAUSE_SECONDS = 0.1, 2.0  # between two attempts to connect
_MAX_UNREAD_MESSAGES = 2_000
_MAX_MESSAGE_BYTES = 1 << 20


class Opened(NamedTuple):
    """The event that a connection has opened.

    The messages that follow are of connection `number`.
    """

    number: int


class Lost(NamedTuple):
    """The event that the connection is lost. If `is_final` is true, no further attempt is made."""

    reason: str
    is_final: bool


Event = Data | Opened | Lost


class Channel:
    """A connection to a hosted table, which is opened again whenever it is lost.

    `events` receives each message of the host, and an `Opened` or a `Lost` whenever the connection
    changes. Connections are numbered from 1.
    """

    def __init__(self, url: str, hello: Data) -> None:
        """Start to connect to `url`, and send `hello` as the first message of each connection.

        Once the host has given us a seat, its key is added to `hello`, so that a new connection
        returns to that seat.
        """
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
        """Send `message` on the connection with the number `connection`, without waiting.

        If that connection is gone, the message is dropped, and `events` shows the loss.
        """
        asyncio.run_coroutine_threadsafe(self._send(json.dumps(message), connection), self._loop)

    def close(self) -> None:
        """Close the connection, and wait for its thread to end."""
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(_CONNECT_TIMEOUT_SECONDS)

    def _run(self) -> None:
        """Run the event loop until `close` is called. This is the body of the thread."""
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()
        # Another thread may still be waiting for an event.
        self.events.put(Lost("the connection was closed", is_final=True))

    async def _send(self, text: str, connection: int) -> None:
        if self._socket is not None and connection == self._number:
            with suppress(OSError, aiohttp.ClientError):
                await self._socket.send_str(text)

    async def _keep_connected(self) -> None:
        """Connect again after each loss, until the host has been away for `_RECONNECT_SECONDS`.

        If the very first attempt fails, no other is made.
        """
        timeout = aiohttp.ClientTimeout(total=_CONNECT_TIMEOUT_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout) as session:
            lost_at, pause = 0.0, _MIN_PAUSE_SECONDS
            while True:
                number, reason = self._number, await self._connect_and_read(session)
                if self._number > number:
                    lost_at, pause = time.monotonic(), _MIN_PAUSE_SECONDS
                    self.events.put(Lost(reason, is_final=False))
                elif number == 0 or time.monotonic() - lost_at > _RECONNECT_SECONDS:
                    break
                await asyncio.sleep(pause)
                pause = min(2 * pause, _MAX_PAUSE_SECONDS)
        if self._proxy:
            reason += f"; proxy: {self._proxy.partition('://')[2].rpartition('@')[2]}"
        self.events.put(Lost(reason, is_final=True))
        await asyncio.Event().wait()  # `send` and `close` need the loop to keep running

    async def _connect_and_read(self, session: aiohttp.ClientSession) -> str:
        """Connect once and queue the host's messages. Return why the connection ended."""
        try:
            async with session.ws_connect(
                self._url,
                proxy=self._proxy,
                heartbeat=HEARTBEAT,
                max_msg_size=_MAX_MESSAGE_BYTES,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
            ) as socket:
                await socket.send_json(self._hello)
                async for frame in socket:
                    if frame.type != aiohttp.WSMsgType.TEXT:
                        break
                    await self._queue_message(socket, parse_json(frame.data))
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

    async def _queue_message(
        self, socket: aiohttp.ClientWebSocketResponse, message: object
    ) -> None:
        """Put `message`, which came from `socket`, in `events`, and wait while that queue is full.

        The first message of a connection is preceded by an `Opened`.
        """
        if not isinstance(message, dict):
            raise ValueError("it does not speak our protocol")
        if self._socket is None:
            self._socket, self._number = socket, self._number + 1
            self.events.put(Opened(self._number))
        if "key" in message and "table" not in message:
            self._hello["key"] = message["key"]
        while self.events.qsize() > _MAX_UNREAD_MESSAGES:
            await asyncio.sleep(_MIN_PAUSE_SECONDS)
        self.events.put(message)
