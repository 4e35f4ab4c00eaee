"""The HTTP and WebSocket routes of a host, and the checks that every request goes through."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from pr_cli.server import client_requests, protocol
from pr_cli.server.addresses import Addresses
from pr_cli.server.coaching.practice import Practice
from pr_cli.server.coaching.reviews import Reviews
from pr_cli.server.connection import Answer, Connection, Greet, Later
from pr_cli.server.garbage import Collector
from pr_cli.server.hosted_table import OVER, HostedTable
from pr_cli.server.keys import is_key
from pr_cli.server.lobby import Lobby
from pr_cli.server.protocol import BUSY, Data, Refused
from pr_cli.server.replay_pages import ReplayPages
from pr_cli.util.language import (
    ENGLISH,
    Translatable,
    in_language,
    language_of,
    page_catalog,
    translated,
)
from pr_cli.web.page import render
from pr_cli.web.table.hosted import FILES, app_page

_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
)
_SECONDS_BETWEEN_REFRESHES = 1  # of the page that shows a review's progress
# The HTTP status for the code of a refusal. Any other code gives 403.
_STATUS = {"no-table": 404, "damaged": 410, "limit": 503, "failed": 500}


class Routes:
    """The request handlers of one host. The lobby is open to all if `lobby_key` is None."""

    def __init__(self, lobby: Lobby, addresses: Addresses, lobby_key: str | None) -> None:
        self._lobby = lobby
        self._addresses = addresses
        self._lobby_key = lobby_key
        self._connections: set[Connection] = set()
        self._collector = Collector()
        self._replays = ReplayPages(lobby.storage, lobby.pools.replays)
        self._reviews = Reviews(lobby.storage, lobby.pools.reviews)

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
            "practice": self._lobby_page,
            "practice/socket": self._practice_socket,
            "catalog": self._catalog,
            "static/{name:.+}": self._static,
            table: self._table_page,
            f"{table}/": _without_last_slash,
            f"{table}/socket": self._table_socket,
            f"{table}/log": self._log,
            f"{table}/replay": self._replay,
            f"{table}/review": self._review,
        }
        # The public path goes in as a regular expression of ASCII escapes. aiohttp would
        # percent-encode a plain path, and then fail to match it with a request's decoded path.
        public = "".join(f"\\U{ord(character):08x}" for character in self._addresses.path[1:])
        for root in ["/", *([f"/{{root:{public}}}"] if public else [])]:
            app.add_routes([web.get(root + path, handler) for path, handler in handlers.items()])
        if public:
            without_slash = public.removesuffix(f"\\U{ord('/'):08x}")
            app.router.add_get(f"/{{root:{without_slash}}}", _with_last_slash)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._shut_down)
        return app

    @web.middleware
    async def _check_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse `request` if its Host or Origin is not ours, and else pass it to `handler`.

        The handler runs in the visitor's language. If it raises Refused, or there is no such
        address, the answer is a page that says so.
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
                return self._error_page(request, _STATUS.get(refusal.code, 403), refusal)
            except web.HTTPNotFound:
                reason = Translatable("there is no such page here; is the link complete?")
                return self._error_page(request, 404, Refused("no-table", reason))

    def _error_page(self, request: web.Request, status: int, refusal: Refused) -> web.Response:
        """Return the page that gives `refusal` as the answer to `request`, and has links to go on.

        The links are relative, so that they work under any path behind a proxy.
        """
        root = self._addresses.path if request.path.startswith(self._addresses.path) else "/"
        home = "../" * request.rel_url.path_safe.removeprefix(root).count("/") or "./"
        has_table = "id" in request.match_info and refusal.code not in ("no-table", "damaged")
        page = render(
            "hosted/error.html",
            ["hosted/page.css"],
            [],
            reason=translated(refusal),
            home=home,
            table=request.match_info["id"] if has_table else None,
            may_pass=status >= 500,
        )
        return web.Response(status=status, text=page, content_type="text/html")

    async def _shut_down(self, _app: web.Application) -> None:
        """Drop every connection, and cancel the pages that are being made."""
        for connection in self._connections:
            connection.drop()
        await self._replays.close()
        await self._reviews.close()

    # Pages and files.

    async def _lobby_page(self, _request: web.Request) -> web.Response:
        """Send the page of the lobby or of practice. Only their sockets ask for any key."""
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
        """Send the replay of a finished table."""
        page = await self._replays.page(self._finished_table(request).record.id)
        return web.Response(text=page, content_type="text/html")

    async def _review(self, request: web.Request) -> web.Response:
        """Send the replay of a finished table with the coach's review, once that has been made.

        Until then a browser gets a page that shows the progress, and that reloads itself.
        """
        record = self._finished_table(request).record
        if (page := await self._reviews.saved(record)) is None:
            review = self._reviews.under_way(record)
            if "text/html" in request.headers.get("Accept", "") and not review.page.done():
                page = render("hosted/reviewing.html", ["hosted/page.css"], [], review=review)
                headers = {"Refresh": str(_SECONDS_BETWEEN_REFRESHES)}
                return web.Response(
                    status=202, text=page, content_type="text/html", headers=headers
                )
            page = await asyncio.shield(review.page)
        return web.Response(text=page, content_type="text/html")

    def _finished_table(self, request: web.Request) -> HostedTable:
        """Return the table that `request` names. Raise Refused unless its game is over."""
        table = self._lobby.find(request.match_info["id"])
        if table.status != OVER:
            raise Refused("not-now", Translatable("the log is secret until the game is over"))
        return table

    # WebSockets. A browser does not tell a script why a handshake failed, so most refusals are
    # sent as a message after the handshake.

    async def _lobby_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve the WebSocket of a client in the lobby, which gets the list of tables."""
        lobby = self._lobby

        async def greet(connection: Connection, _hello: Data) -> None:
            has_key = not self._lobby_key or is_key(request.query.get("key"), self._lobby_key)
            client_requests.greet_in_lobby(lobby, connection, has_key)

        def leave(connection: Connection) -> None:
            with suppress(ValueError):
                lobby.connections.remove(connection)

        return await self._serve(
            request, greet, partial(client_requests.answer_in_lobby, lobby), leave
        )

    async def _table_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve the WebSocket of a client at the table that `request` names."""
        found: list[HostedTable] = []

        async def greet(connection: Connection, hello: Data) -> None:
            found.append(self._lobby.find(request.match_info["id"]))
            await client_requests.greet(found[0], connection, hello)

        async def answer(connection: Connection, kind: str, data: Data) -> Data | Later | None:
            return await client_requests.answer_at_table(
                self._lobby, found[0], connection, kind, data
            )

        def leave(connection: Connection) -> None:
            for table in found:
                table.dismiss(connection)

        return await self._serve(request, greet, answer, leave)

    async def _practice_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve the WebSocket of a visitor who practises the mistakes of their own games."""
        practice = Practice(self._lobby.storage, self._lobby.pools)
        return await self._serve(request, practice.greet, practice.answer, lambda _connection: None)

    async def _serve(
        self,
        request: web.Request,
        greet: Greet,
        answer: Answer,
        leave: Callable[[Connection], None],
    ) -> web.WebSocketResponse:
        """Serve `request` as a WebSocket until it closes, unless there are too many already.

        `greet` and `answer` are passed to `Connection.serve`. `leave` is always called at the end,
        even if the client was never greeted.
        """
        if len(self._connections) >= protocol.MAX_CONNECTIONS:
            raise Refused("limit", BUSY)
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
            self._collector.count_closed(len(self._connections))


def _language(request: web.Request) -> str:
    """Return the visitor's language: the first that we have in `?lang=` and Accept-Language.

    The default is English.
    """
    accepted = request.headers.get("Accept-Language", "").split(",")
    tags = [request.query.get("lang", ""), *[tag.partition(";")[0] for tag in accepted]]
    return next(filter(None, map(language_of, tags)), ENGLISH)


async def _without_last_slash(request: web.Request) -> web.Response:
    """Send the visitor of a table's link with a slash at its end on to that table."""
    return _redirect(request, f"../{request.match_info['id']}")


async def _with_last_slash(request: web.Request) -> web.Response:
    """Send the visitor of the lobby's link without the slash at its end on to the lobby."""
    return _redirect(request, f"./{request.rel_url.raw_name}/")


def _redirect(request: web.Request, path: str) -> web.Response:
    """Return the answer that sends `request` on to the relative `path`, with the same query."""
    query = request.rel_url.raw_query_string
    return web.Response(status=302, headers={"Location": f"{path}?{query}" if query else path})


def _app_page() -> web.Response:
    headers = {"Content-Security-Policy": _CONTENT_SECURITY_POLICY}
    return web.Response(text=app_page(), content_type="text/html", headers=headers)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
