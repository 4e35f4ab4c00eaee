"""The HTTP and WebSocket routes of a host, and the checks that every request goes through."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from pr_cli.server import client_requests, jobs, protocol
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

_MAX_PENDING_PAGES = 8  # replays and reviews that are being made or waiting for a worker
_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
)
# The HTTP status for the code of a refusal. Any other code gives 403.
_STATUS = {"no-table": 404, "damaged": 410, "limit": 503, "failed": 500}
_NO_KEY = Translatable("the lobby needs its key: use the whole address that the host printed")


class Routes:
    """The request handlers of one host. The lobby is open to all if `lobby_key` is None."""

    def __init__(self, lobby: Lobby, addresses: Addresses, lobby_key: str | None) -> None:
        self._lobby = lobby
        self._addresses = addresses
        self._lobby_key = lobby_key
        self._connections: set[Connection] = set()
        # By whether the page has the coach's review, so that a plain replay never waits for one.
        self._page_workers = {False: Workers(1), True: Workers(1)}
        # The pages being made, by table id, language and whether they have the review.
        self._pages: dict[tuple[str, str, bool], asyncio.Task[str]] = {}

    def application(self) -> web.Application:
        """Return the aiohttp application with every route.

        Each route is served both at the root and under the path of `--public-url`, so it does not
        matter whether a proxy strips that path.
        """
        app = web.Application(
            middlewares=[self._check_request], client_max_size=protocol.MAX_MESSAGE
        )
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
        # The public path goes in as a regular expression of ASCII escapes. aiohttp would
        # percent-encode a plain path, and then fail to match it with a request's decoded path.
        public = "".join(f"\\U{ord(character):08x}" for character in self._addresses.path[1:])
        for root in ["/", *([f"/{{root:{public}}}"] if public else [])]:
            app.add_routes([web.get(root + path, handler) for path, handler in handlers.items()])
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._shut_down)
        return app

    @web.middleware
    async def _check_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse `request` if its Host or Origin is not ours, and else pass it to `handler`.

        The handler runs in the visitor's language. If it raises Refused, the answer is plain text.
        """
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

    async def _shut_down(self, _app: web.Application) -> None:
        """Drop every connection, cancel the pages being made, and end their workers."""
        for connection in self._connections:
            connection.drop()
        for task in self._pages.values():
            task.cancel()
        await asyncio.gather(*self._pages.values(), return_exceptions=True)
        for workers in self._page_workers.values():
            await workers.close()

    # Pages and files.

    async def _lobby_page(self, request: web.Request) -> web.Response:
        self._check_key(request)
        return _app_page()

    async def _table_page(self, request: web.Request) -> web.Response:
        self._lobby.find(request.match_info["id"])
        return _app_page()

    async def _catalog(self, _request: web.Request) -> web.Response:
        """Send the translations that the page's scripts need, in the visitor's language."""
        return web.json_response(page_catalog())

    async def _static(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in FILES:
            raise web.HTTPNotFound
        body, content_type = FILES[request.match_info["name"]]
        return web.Response(body=body, headers={"Content-Type": content_type})

    async def _log(self, request: web.Request) -> web.FileResponse:
        """Send the log of a finished table as a download."""
        path = self._lobby.storage.log_path(self._finished_table(request).record.id)
        saving = f'attachment; filename="{path.name}"'
        headers = {"Content-Type": "application/jsonl", "Content-Disposition": saving}
        return web.FileResponse(path, headers=headers)

    async def _replay(self, request: web.Request) -> web.Response:
        """Send the replay of a finished table, with or without the coach's review.

        Requests for a page that is already being made wait for the same job.
        """
        is_reviewed = request.match_info["page"] == "review"
        key = self._finished_table(request).record.id, _language(request), is_reviewed
        if key not in self._pages:
            if len(self._pages) >= _MAX_PENDING_PAGES:
                raise Refused("limit", Translatable("the host is busy; try again in a moment"))
            self._pages[key] = asyncio.create_task(self._replay_page(*key))
            self._pages[key].add_done_callback(lambda _task: self._pages.pop(key))
        return web.Response(text=await asyncio.shield(self._pages[key]), content_type="text/html")

    async def _replay_page(self, id: str, language: str, is_reviewed: bool) -> str:
        """Return the replay of the table `id`, made by a worker.

        A page that `is_reviewed` takes long to make, so it is cached on disk for each `language`.
        """
        storage = self._lobby.storage
        saved = storage.review_path(id, language)
        if is_reviewed and saved.exists():
            return await asyncio.to_thread(saved.read_text, "utf-8")
        try:
            page = await self._page_workers[is_reviewed].run(
                jobs.replay, storage.log_path(id), is_reviewed
            )
        except WorkerError:
            raise Refused("failed", Translatable("the coach could not answer; try again")) from None
        if is_reviewed and storage.has(id):
            with suppress(CommandError):
                await asyncio.to_thread(write_whole, saved, page)
        return page

    def _finished_table(self, request: web.Request) -> HostedTable:
        """Return the table that `request` names. Raise Refused unless its game is over."""
        table = self._lobby.find(request.match_info["id"])
        if table.status != OVER:
            raise Refused("not-now", Translatable("the log is secret until the game is over"))
        return table

    def _check_key(self, request: web.Request) -> None:
        """Raise Refused if the lobby has a key and `request` does not give it."""
        if self._lobby_key and not is_key(request.query.get("key"), self._lobby_key):
            raise Refused("key", _NO_KEY)

    # WebSockets. A browser does not tell a script why a handshake failed, so most refusals are
    # sent as a message after the handshake.

    async def _lobby_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve the WebSocket of a client in the lobby, which gets the list of tables."""
        lobby = self._lobby

        def greet(connection: Connection, _hello: Data) -> None:
            self._check_key(request)
            lobby.connections.append(connection)
            connection.send(lobby.message())

        def leave(connection: Connection) -> None:
            with suppress(ValueError):
                lobby.connections.remove(connection)

        return await self._serve(
            request, greet, partial(client_requests.answer_in_lobby, lobby), leave
        )

    async def _table_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve the WebSocket of a client at the table that `request` names."""
        found: list[HostedTable] = []

        def greet(connection: Connection, hello: Data) -> None:
            found.append(self._lobby.find(request.match_info["id"]))
            client_requests.greet(found[0], connection, hello)

        async def answer(connection: Connection, kind: str, data: Data) -> Data | None:
            return await client_requests.answer_at_table(
                self._lobby, found[0], connection, kind, data
            )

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
        """Serve `request` as a WebSocket until it closes, unless there are too many already.

        `greet` and `answer` are passed to `Connection.serve`. `leave` is always called at the end,
        even if the client was never greeted.
        """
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
    """Return the visitor's language: the first that we have in `?lang=` and Accept-Language.

    The default is English.
    """
    accepted = request.headers.get("Accept-Language", "").split(",")
    tags = [request.query.get("lang", ""), *[tag.partition(";")[0] for tag in accepted]]
    return next(filter(None, map(language_of, tags)), ENGLISH)


def _app_page() -> web.Response:
    headers = {"Content-Security-Policy": _CONTENT_SECURITY_POLICY}
    return web.Response(text=app_page(), content_type="text/html", headers=headers)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
