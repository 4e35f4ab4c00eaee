"""One client's WebSocket: reading its requests, limiting their rate, and queueing its messages."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import WSMsgType, web

from pr_cli.api.notation import IllegalMove
from pr_cli.server import protocol
from pr_cli.server.protocol import CLIENTS, Data, Refused, field_of
from pr_cli.util.fields import Field
from pr_cli.util.files import parse_json
from pr_cli.util.language import ENGLISH, Translatable, in_language, language_of, translated

MAX_UNSENT = 1 << 20  # characters; a client with more waiting is dropped, and may reconnect
_HELLO_TIMEOUT_SECONDS = 10.0
_CLOSING_TIMEOUT_SECONDS = 2.0
MOVED_ON = Translatable("the game has moved on")

encoded = json.JSONEncoder(separators=(",", ":")).encode

# The slow part of a request, which returns the extra keys for `done`.
Later = Callable[[], Coroutine[Any, Any, Data]]
# Handles one request, given its connection, type and data. It returns extra keys for `done`, or
# else the slow part that is still to run.
Answer = Callable[["Connection", str, Data], Awaitable[Data | Later | None]]
Greet = Callable[["Connection", Data], Awaitable[None]]


class Connection:
    """One client's WebSocket, and who that client is.

    `kind` is one of `protocol.CLIENTS`. `seat` is None for a client that only watches. `is_maker`
    says that the client has the key of whoever made the table.

    Requests are carried out one at a time, in the order of arrival. The slow part of a request,
    such as the search for a hint, runs beside the later requests. A connection has only one of
    those under way. Outgoing messages go through one queue, so they arrive in the order of the
    calls to `send`, and a slow client delays no other.
    """

    def __init__(self, request: web.Request) -> None:
        self.kind = protocol.PERSON
        self.language = ENGLISH
        self.seat: int | None = None
        self.is_maker = False
        self.drawn: object = None  # the buildings in play when a page was last sent components
        self._request = request
        self._socket = web.WebSocketResponse(
            timeout=_CLOSING_TIMEOUT_SECONDS,
            heartbeat=protocol.HEARTBEAT,
            max_msg_size=protocol.MAX_MESSAGE,
            compress=False,  # compression would use more memory than the rest of a table
        )
        self._unsent: deque[str] = deque()
        self._unsent_size = 0
        self._writer: asyncio.Task[None] | None = None
        self._slow_part: asyncio.Task[Data] | None = None
        self._is_closing = False
        self._allowance = float(protocol.MESSAGES_AT_ONCE)
        self._counted_at = time.monotonic()

    @property
    def is_behind(self) -> bool:
        """Whether some messages to the client have not gone out yet."""
        return self._writer is not None

    async def serve(self, greet: Greet, answer: Answer) -> web.WebSocketResponse:
        """Accept the WebSocket, answer its requests until it closes, and return it.

        `greet` is called with the client's `hello`, and `answer` with each later request. Both run
        in the client's language, and may raise Refused. From `greet` that closes the connection;
        from `answer` it refuses only the one request.
        """
        await self._socket.prepare(self._request)
        try:
            hello = await self._read_hello()
            with in_language(self.language):
                await greet(self, hello)
                async for message in self._socket:
                    if message.type == WSMsgType.ERROR or self._is_closing:
                        break
                    await self._respond(message.data, answer)
        except Refused as refusal:
            self.close(refusal)
        finally:
            self.cancel_slow_part()
        return self._socket

    async def finish(self) -> None:
        """Send what is still queued and close the socket, or drop it if that takes too long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_TIMEOUT_SECONDS):
                await (self._writer or asyncio.sleep(0))
                await self._socket.close()
                return
        self.drop()

    def send(self, message: Data) -> None:
        """Queue `message` without waiting."""
        self.send_encoded(encoded(message))

    def send_encoded(self, text: str) -> None:
        """Queue the message whose JSON is `text`. Drop the client if too much is already queued.

        The longest message does not count, so that a client which reads is never dropped for one.
        """
        if self._is_closing:
            return
        self._unsent.append(text)
        self._unsent_size += len(text)
        excess = self._unsent_size - MAX_UNSENT
        if excess > 0 and excess > max(map(len, self._unsent)):
            self.drop()
        elif self._writer is None:
            self._writer = asyncio.create_task(self._write())

    def close(self, reason: Refused) -> None:
        """Send a `closed` message that gives `reason`, and close the socket once it is out."""
        with in_language(self.language):
            self.send({"type": "closed", "code": reason.code, "message": translated(reason)})
        self._is_closing = True

    def drop(self) -> None:
        """Cut the connection at once, and discard the messages that are still queued."""
        self._is_closing = True
        self._unsent.clear()
        if self._request.transport:
            self._request.transport.abort()

    def cancel_slow_part(self) -> None:
        """Stop the slow part of a request, if one is under way, and refuse that as `stale`."""
        if self._slow_part:
            self._slow_part.cancel()

    def refund_request(self) -> None:
        """Leave the current request out of the rate limit. This is done for accepted moves."""
        self._allowance += 1

    async def _write(self) -> None:
        """Send all queued messages, and then close the socket if the connection is closing."""
        with suppress(ConnectionError):
            while self._unsent:
                text = self._unsent.popleft()
                self._unsent_size -= len(text)
                await self._socket.send_str(text)
            if self._is_closing:
                await self._socket.close()
        self._writer = None

    async def _read_hello(self) -> Data:
        """Read and return the client's first message, and take its kind and language from it.

        Raise Refused if it is late or is not a valid `hello`.
        """
        try:
            async with asyncio.timeout(_HELLO_TIMEOUT_SECONDS):
                hello = _parse_request((await self._socket.receive()).data)
            field_of(hello, "type").id(["hello"], "first message")
            field_of(hello, "protocol").integer(protocol.PROTOCOL, protocol.PROTOCOL)
            self.kind = CLIENTS[field_of(hello, "client").id(CLIENTS, "client")]
        except (ValueError, TimeoutError) as error:
            raise Refused("protocol", str(error) or "no hello came") from None
        self.language = language_of(str(hello.get("language"))) or ENGLISH
        return hello

    async def _respond(self, text: object, answer: Answer) -> None:
        """Pass the request in `text` to `answer`, and send the client `done` or `refused`."""
        id, is_within_rate = None, self._count_message()
        try:
            request = _parse_request(text)
            id = request.get("id") if isinstance(request.get("id"), int | str) else None
            if not is_within_rate:
                raise Refused("too-fast", Translatable("too many messages; wait a moment"))
            kind = field_of(request, "type").text()
            done = None if kind == "ping" else await answer(self, kind, request)
        except (Refused, ValueError) as error:
            self._refuse(id, error)
        else:
            if callable(done):
                self.cancel_slow_part()
                self._slow_part = asyncio.create_task(done())
                self._slow_part.add_done_callback(partial(self._answer_slow_part, id))
            else:
                self.send({"type": "done", "id": id, **(done or {})})
        await asyncio.sleep(0)  # let other clients run between messages that arrived together

    def _answer_slow_part(self, id: object, task: asyncio.Task[Data]) -> None:
        """Answer the request `id`, whose slow part `task` has ended."""
        if task is self._slow_part:
            self._slow_part = None
        try:
            self.send({"type": "done", "id": id, **task.result()})
        except asyncio.CancelledError:
            self._refuse(id, Refused("stale", MOVED_ON))
        except Refused as refusal:
            self._refuse(id, refusal)

    def _refuse(self, id: object, error: Refused | ValueError) -> None:
        """Answer the request `id` with `refused`, for the reason `error`."""
        code = "illegal" if isinstance(error, IllegalMove) else "malformed"
        code = error.code if isinstance(error, Refused) else code
        self.send({"type": "refused", "id": id, "code": code, "message": translated(error)})

    def _count_message(self) -> bool:
        """Count one incoming message, and return whether the client is within the rate limit.

        This is a token bucket: the allowance refills steadily, and each message takes one from it.
        A client that goes `MESSAGES_AT_ONCE` messages past its allowance is dropped.
        """
        earlier, self._counted_at = self._counted_at, time.monotonic()
        earned = (self._counted_at - earlier) * protocol.MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, protocol.MESSAGES_AT_ONCE) - 1
        if self._allowance < -protocol.MESSAGES_AT_ONCE:
            self.drop()
        return self._allowance >= 0


def _parse_request(text: object) -> Data:
    """Return the JSON object in `text`, a frame's data. Raise ValueError for anything else."""
    request = parse_json(text) if isinstance(text, str) else None
    if not isinstance(request, dict):
        Field(request).expected("a JSON object, in a text frame")
    return request
