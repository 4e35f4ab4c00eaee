"""One client's socket: its hello, its requests within their limits, and what waits to be sent."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from pr_cli.api.notation import IllegalMove
from pr_cli.server import protocol
from pr_cli.server.protocol import CLIENTS, Data, Refused, field_of
from pr_cli.util.fields import Field
from pr_cli.util.files import parse_json
from pr_cli.util.language import ENGLISH, Translatable, in_language, language_of, translated

MAX_UNSENT = 1 << 20  # characters; a client that is further behind is dropped, and may come back
_HELLO_TIME = 10.0
_CLOSING_TIME = 2.0

_encode = json.JSONEncoder(separators=(",", ":")).encode

Answer = Callable[["Connection", str, Data], Awaitable[Data | None]]


class Connection:
    """`send` never waits, so a slow client holds up no one."""

    def __init__(self, request: web.Request) -> None:
        self.kind = protocol.PERSON
        self.language = ENGLISH
        self.seat: int | None = None
        self.is_maker = False
        self.drawn: object = None  # stands for the components that a page was last sent
        self._request = request
        self._socket = web.WebSocketResponse(
            timeout=_CLOSING_TIME,
            heartbeat=protocol.HEARTBEAT,
            max_msg_size=protocol.MAX_MESSAGE,
            compress=False,  # it would take more memory than all the rest of a table
        )
        self._unsent: deque[str] = deque()
        self._unsent_size = 0
        self._writer: asyncio.Task[None] | None = None
        self._is_closing = False
        self._allowance = float(protocol.MESSAGES_AT_ONCE)
        self._counted_at = time.monotonic()

    async def serve(
        self, greet: Callable[["Connection", Data], object], answer: Answer
    ) -> web.WebSocketResponse:
        """Until the socket closes. Both functions run in the client's language, and may refuse."""
        await self._socket.prepare(self._request)
        try:
            hello = await self._hello()
            with in_language(self.language):
                greet(self, hello)
                async for message in self._socket:
                    if message.type == WSMsgType.ERROR or self._is_closing:
                        break
                    await self._respond(message.data, answer)
        except Refused as refusal:
            self.close(refusal)
        return self._socket

    async def finish(self) -> None:
        """Give what is unsent a moment to go out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_TIME):
                await (self._writer or asyncio.sleep(0))
                await self._socket.close()
                return
        self.drop()

    def send(self, message: Data) -> None:
        if self._is_closing:
            return
        text = _encode(message)
        self._unsent.append(text)
        self._unsent_size += len(text)
        if self._unsent_size > MAX_UNSENT:
            self.drop()
        elif self._writer is None:
            self._writer = asyncio.create_task(self._write())

    def close(self, reason: Refused) -> None:
        """Say why, and then hang up."""
        with in_language(self.language):
            self.send({"type": "closed", "code": reason.code, "message": translated(reason)})
        self._is_closing = True

    def drop(self) -> None:
        self._is_closing = True
        self._unsent.clear()
        if self._request.transport:
            self._request.transport.abort()

    def forgive(self) -> None:
        """The request in hand does not count against the rate, as a move that is made does not."""
        self._allowance += 1

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while self._unsent:
                text = self._unsent.popleft()
                self._unsent_size -= len(text)
                await self._socket.send_str(text)
            if self._is_closing:
                await self._socket.close()
        self._writer = None

    async def _hello(self) -> Data:
        try:
            async with asyncio.timeout(_HELLO_TIME):
                hello = _request_in((await self._socket.receive()).data)
            field_of(hello, "type").id(["hello"], "first message")
            field_of(hello, "protocol").integer(protocol.PROTOCOL, protocol.PROTOCOL)
            self.kind = CLIENTS[field_of(hello, "client").id(CLIENTS, "client")]
        except (ValueError, TimeoutError) as error:
            raise Refused("protocol", str(error) or "no hello came") from None
        self.language = language_of(str(hello.get("language"))) or ENGLISH
        return hello

    async def _respond(self, text: object, answer: Answer) -> None:
        id, is_in_time = None, self._count()
        try:
            request = _request_in(text)
            id = request.get("id") if isinstance(request.get("id"), int | str) else None
            if not is_in_time:
                raise Refused("too-fast", Translatable("too many messages; wait a moment"))
            kind = field_of(request, "type").text()
            done = None if kind == "ping" else await answer(self, kind, request)
        except (Refused, ValueError) as error:
            code = "illegal" if isinstance(error, IllegalMove) else "malformed"
            code = error.code if isinstance(error, Refused) else code
            self.send({"type": "refused", "id": id, "code": code, "message": translated(error)})
        else:
            self.send({"type": "done", "id": id, **(done or {})})
        await asyncio.sleep(0)  # messages that came together do not keep the others waiting

    def _count(self) -> bool:
        """Whether one more message is within the rate. One who goes on regardless is dropped."""
        earlier, self._counted_at = self._counted_at, time.monotonic()
        earned = (self._counted_at - earlier) * protocol.MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, protocol.MESSAGES_AT_ONCE) - 1
        if self._allowance < -protocol.MESSAGES_AT_ONCE:
            self.drop()
        return self._allowance >= 0


def _request_in(text: object) -> Data:
    request = parse_json(text) if isinstance(text, str) else None
    if not isinstance(request, dict):
        Field(request).expected("a JSON object, in a text frame")
    return request
