"""The addresses of a host, and the checks that every request goes through."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from pr_cli.server import jobs, lobby_requests, protocol, table_requests
from pr_cli.server.addresses import Addresses
from pr_cli.server.connection import Answer, Connection
from pr_cli.server.hosted_table import OVER, HostedTable
from pr_cli.server.keys import is_key
from pr_cli.server.lobby import Lobby
from pr_cli.server.protocol import Data, Refused
from pr_cli.server.workers import WorkerError, Workers
from pr_cli.util.errors import CommandError
from pr_cli.util.language import (
    ENGLISH,
    Translatable,
    in_language,
    language_of,
    page_catalog,
    translated,
)
from pr_cli.util.whole_files import write_whole
from pr_cli.web.table.hosted import FILES, app_page

_MOST_PAGES_IN_LINE = 8  # replays and reviews
_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
_STATUS = {"no-table": 404, "damaged": 410, "limit": 503, "failed": 500}  # and else 403
_NO_KEY = Translatable("the lobby needs its key: use the whole address that the host printed")


class Routes:
    def __init__(self, lobby: Lobby, addresses: Addresses, lobby_key: str | None) -> None:
        self._lobby = lobby
        self._addresses = addresses
        self._lobby_key = lobby_key
        self._connections: set[Connection] = set()
        self._writers = {False: Workers(1), True: Workers(1)}  # a replay waits for no review
        self._pages: dict[tuple[str, str, bool], asyncio.Task[str]] = {}

    def application(self) -> web.Application:
        """It answers under the public path too, so a proxy may strip that or not."""
        app = web.Application(middlewares=[self._checked], client_max_size=protocol.MAX_MESSAGE)
        table = f"{{id:{protocol.TABLE_ID}}}"
        handlers: dict[str, Handler] = {
            "": self._lobby_page,
            "socket": self._lobby_socket,
            "catalog": self._catalog,
            "static/{name:.+}": self._static,
            table: self._table_page,
            f"{table}/socket": self._table_socket,
            f"{table}/log": self._log,
            f"{table}/{{page:replay|review}}": self._replay,
        }
        # As a pattern in ASCII: aiohttp would escape a plain path, and match it to a decoded one.
        public = "".join(f"\\U{ord(character):08x}" for character in self._addresses.path[1:])
        for root in ["/", *([f"/{{root:{public}}}"] if public else [])]:
            app.add_routes([web.get(root + path, handler) for path, handler in handlers.items()])
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._hang_up)
        return app

    @web.middleware
    async def _checked(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        local_ip = request.get_extra_info("sockname", ("",))[0]
        origin = request.headers.get("Origin")
        if not self._addresses.has_host(request.headers.get("Host", ""), local_ip):
            raise web.HTTPForbidden(text="This host has another address: see --public-url.\n")
        if origin is not None and not self._addresses.has_origin(origin, local_ip):
            raise web.HTTPForbidden(text="This host serves only its own pages.\n")
        with in_language(_language(request)):
            try:
                return await handler(request)
            except Refused as refusal:
                status = _STATUS.get(refusal.code, 403)
                return web.Response(status=status, text=translated(refusal) + "\n")

    async def _hang_up(self, _app: web.Application) -> None:
        for connection in self._connections:
            connection.drop()
        for task in self._pages.values():
            task.cancel()
        await asyncio.gather(*self._pages.values(), return_exceptions=True)
        for workers in self._writers.values():
            await workers.close()

    # Pages and files.

    async def _lobby_page(self, request: web.Request) -> web.Response:
        self._check_key(request)
        return _app_page()

    async def _table_page(self, request: web.Request) -> web.Response:
        self._lobby.find(request.match_info["id"])
        return _app_page()

    async def _catalog(self, _request: web.Request) -> web.Response:
        return web.json_response(page_catalog())

    async def _static(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in FILES:
            raise web.HTTPNotFound
        body, content_type = FILES[request.match_info["name"]]
        return web.Response(body=body, headers={"Content-Type": content_type})

    async def _log(self, request: web.Request) -> web.FileResponse:
        path = self._lobby.storage.log_path(self._finished(request).record.id)
        saving = f'attachment; filename="{path.name}"'
        headers = {"Content-Type": "application/jsonl", "Content-Disposition": saving}
        return web.FileResponse(path, headers=headers)

    async def _replay(self, request: web.Request) -> web.Response:
        """Those who ask for the same page at once wait for the same job."""
        is_reviewed = request.match_info["page"] == "review"
        key = self._finished(request).record.id, _language(request), is_reviewed
        if key not in self._pages:
            if len(self._pages) >= _MOST_PAGES_IN_LINE:
                raise Refused("limit", Translatable("the host is busy; try again in a moment"))
            self._pages[key] = asyncio.create_task(self._replay_page(*key))
            self._pages[key].add_done_callback(lambda _task: self._pages.pop(key))
        return web.Response(text=await asyncio.shield(self._pages[key]), content_type="text/html")

    async def _replay_page(self, id: str, language: str, is_reviewed: bool) -> str:
        storage = self._lobby.storage
        saved = storage.review_path(id, language)
        if is_reviewed and saved.exists():
            return await asyncio.to_thread(saved.read_text, "utf-8")
        try:
            page = await self._writers[is_reviewed].run(
                jobs.replay, storage.log_path(id), is_reviewed
            )
        except WorkerError:
            raise Refused("failed", Translatable("the coach could not answer; try again")) from None
        if is_reviewed and storage.has(id):
            with suppress(CommandError):
                await asyncio.to_thread(write_whole, saved, page)
        return page

    def _finished(self, request: web.Request) -> HostedTable:
        table = self._lobby.find(request.match_info["id"])
        if table.status != OVER:
            raise Refused("not-now", Translatable("the log is secret until the game is over"))
        return table

    def _check_key(self, request: web.Request) -> None:
        if self._lobby_key and not is_key(request.query.get("key"), self._lobby_key):
            raise Refused("key", _NO_KEY)

    # Sockets. A page cannot read why a handshake failed, so most refusals come after it.

    async def _lobby_socket(self, request: web.Request) -> web.WebSocketResponse:
        lobby = self._lobby

        def greet(connection: Connection, _hello: Data) -> None:
            self._check_key(request)
            lobby.connections.append(connection)
            connection.send(lobby.message())

        def leave(connection: Connection) -> None:
            with suppress(ValueError):
                lobby.connections.remove(connection)

        return await self._serve(request, greet, partial(lobby_requests.answer, lobby), leave)

    async def _table_socket(self, request: web.Request) -> web.WebSocketResponse:
        found: list[HostedTable] = []

        def greet(connection: Connection, hello: Data) -> None:
            found.append(self._lobby.find(request.match_info["id"]))
            table_requests.greet(found[0], connection, hello)

        async def answer(connection: Connection, kind: str, data: Data) -> Data | None:
            return await table_requests.answer(self._lobby, found[0], connection, kind, data)

        def leave(connection: Connection) -> None:
            for table in found:
                table.dismiss(connection)

        return await self._serve(request, greet, answer, leave)

    async def _serve(
        self,
        request: web.Request,
        greet: Callable[[Connection, Data], None],
        answer: Answer,
        leave: Callable[[Connection], None],
    ) -> web.WebSocketResponse:
        if len(self._connections) >= protocol.MAX_CONNECTIONS:
            raise Refused("limit", Translatable("the host is busy; try again in a moment"))
        connection = Connection(request)
        self._connections.add(connection)
        try:
            try:
                socket = await connection.serve(greet, answer)
            finally:
                leave(connection)
            await connection.finish()
            return socket
        finally:
            self._connections.remove(connection)


def _language(request: web.Request) -> str:
    accepted = request.headers.get("Accept-Language", "").split(",")
    tags = [request.query.get("lang", ""), *[tag.partition(";")[0] for tag in accepted]]
    return next(filter(None, map(language_of, tags)), ENGLISH)


def _app_page() -> web.Response:
    headers = {"Content-Security-Policy": _POLICY}
    return web.Response(text=app_page(), content_type="text/html", headers=headers)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
