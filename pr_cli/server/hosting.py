"""One run of `pr-cli host`: locking its folder, opening its port, printing links and serving."""

import asyncio
import json
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import attrs
from aiohttp import web
from aiohttp.http import HttpProcessingError

from pr_cli.api.rules import Rules, write_rules
from pr_cli.seats.loading.spec import parse_seat
from pr_cli.server import jobs, protocol
from pr_cli.server.addresses import Addresses
from pr_cli.server.hosted_table import OVER, HostedTable
from pr_cli.server.lobby import Lobby
from pr_cli.server.protocol import OPEN, Refused
from pr_cli.server.record import Holder, Record, Settings
from pr_cli.server.routes import Routes
from pr_cli.server.storage import Storage
from pr_cli.server.webhook import Webhook
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.language import _, translated
from pr_cli.util.output import print_line, print_notice, warn
from pr_cli.util.spelling import quoted

# A player could try every smaller seed, and pick out the right one by the tiles seen so far.
_MIN_SAFE_SEED = 2**40
_OPEN_FILES_NEEDED = 2 * protocol.MAX_CONNECTIONS + protocol.MAX_TABLES
_WRITER_THREADS = 32  # they mostly wait for the disk
_KEEPALIVE_SECONDS = 30.0
_SHUTDOWN_SECONDS = 1.0


class Hosting(NamedTuple):
    """The options of `pr-cli host`. `bind` is the address to listen on; `port` 0 means any."""

    folder: Path
    bind: str
    port: int
    public_url: str | None
    rules: Rules
    seed: int | None
    opens_browser: bool
    webhook_url: str | None


def table_of(
    spellings: Sequence[str], rules: Rules, seed: int | None, settings: Settings
) -> Record:
    """Return the record of the table that a command line asks for.

    `spellings` are its seat arguments. The table starts as soon as it is full. Raise InputError if
    the seats or the rules cannot be used.
    """
    seats = tuple(map(_holder, spellings))
    bots = [seat and f"{seat.name}={seat.bot}" for seat in seats]
    command = json.dumps([bots, write_rules(rules), seed, settings.timer, settings.help])
    try:
        return Record(rules, seats, attrs.evolve(settings, auto_start=True), seed, command)
    except ValueError as error:
        raise InputError(str(error)) from None


def _holder(spelling: str) -> Holder | None:
    """Return the shipped bot that the seat argument `spelling` names, or None for an open seat."""
    if spelling.strip().lower() in (OPEN, "human"):
        return None
    spec = parse_seat(spelling)
    if spec.kind != "shipped":
        raise InputError(
            f"a hosted seat is open or a shipped bot; leave it open for {quoted(spelling)}, "
            "which can then take it with `pr-cli join`"
        )
    jobs.bot_code(spec.spec)
    return Holder(spec.name, bot=spec.spec)


def host(hosting: Hosting, wanted: Record | None) -> None:
    """Run the server with the options in `hosting`, until a signal stops it.

    `wanted` is the table that the command line asks for, if it names any seats.
    """
    if hosting.seed is not None and hosting.seed < _MIN_SAFE_SEED:
        warn(_("a player can find so small a seed by trying, and then knows the tiles to come"))
    storage = Storage(hosting.folder)
    with storage.held():
        last = storage.host_file()
        with _listen(hosting, last.port) as listener:
            os.umask(0o077)  # the files hold keys and seeds
            _raise_open_file_limit()
            logging.getLogger("aiohttp.server").addFilter(_is_worth_logging)
            ip, port = listener.getsockname()[:2]
            if port != last.port:
                storage.save_host_file(last._replace(port=port))
            addresses = Addresses(hosting.bind, ip, port, hosting.public_url)
            key = None if addresses.is_private else last.lobby_key
            asyncio.run(_serve(hosting, wanted, storage, listener, addresses, key))


def _is_worth_logging(entry: logging.LogRecord) -> bool:
    """Return False if aiohttp's log `entry` is only about a request that was not valid HTTP.

    That happens whenever someone opens a link with https, and is not worth a traceback.
    """
    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError))


def _raise_open_file_limit() -> None:
    """Raise this process's limit on open files to what a full host needs, as far as allowed."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES_NEEDED:
            with suppress(OSError, ValueError):
                most = _OPEN_FILES_NEEDED if hard < 0 else min(_OPEN_FILES_NEEDED, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _listen(hosting: Hosting, last_port: int) -> socket.socket:
    """Return a socket that listens on the address and port of `hosting`.

    If any port will do, `last_port`, that of the previous run, is tried first, so that the links
    already shared keep working.
    """
    family = socket.AF_INET6 if ":" in hosting.bind else socket.AF_INET
    takes_both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listen = partial(socket.create_server, family=family, dualstack_ipv6=takes_both)
    try:
        if hosting.port == 0:
            with suppress(OSError):
                return listen((hosting.bind, last_port))
        return listen((hosting.bind, hosting.port))
    except (OSError, TypeError) as error:  # TypeError: `bind` cannot be encoded as a host name
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        place = f"{quoted(hosting.bind)}, port {hosting.port}"
        raise file_error("listen on", place, OSError(reason)) from None


async def _serve(
    hosting: Hosting,
    wanted: Record | None,
    storage: Storage,
    listener: socket.socket,
    addresses: Addresses,
    key: str | None,
) -> None:
    """Load the stored tables, print the links, and serve on `listener` until a signal comes.

    `wanted` is the table that the command line asks for, if any. `key` is the secret that the
    lobby's address has to include, or None if the lobby needs no key.
    """
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_WRITER_THREADS))
    ending = asyncio.Event()
    if sys.platform != "win32":
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, ending.set)
    webhook = Webhook(hosting.webhook_url, addresses.url) if hosting.webhook_url else None
    lobby = Lobby(storage, hosting.rules, None if wanted else hosting.seed, webhook)
    runner = web.AppRunner(
        Routes(lobby, addresses, key).application(),
        access_log=None,
        keepalive_timeout=_KEEPALIVE_SECONDS,
        shutdown_timeout=_SHUTDOWN_SECONDS,
    )
    await runner.setup()
    try:
        lobby.load_tables()
        table = await _find_or_create_table(lobby, wanted) if wanted else None
        await web.SockSite(runner, listener, backlog=protocol.MAX_CONNECTIONS).start()
        own_link = _print_links(addresses.url, key, table)
        if hosting.opens_browser and _has_browser():
            threading.Thread(target=webbrowser.open, args=[own_link], daemon=True).start()
        await ending.wait()
    finally:
        await runner.cleanup()
        await lobby.close()
    print_notice(_("Stopped. The same command carries on every table."))


async def _find_or_create_table(lobby: Lobby, wanted: Record) -> HostedTable:
    """Return the unfinished table that the same command line made earlier, or create `wanted`."""
    for table in lobby.tables.values():
        if table.record.command == wanted.command and table.status != OVER:
            return table
    try:
        return await lobby.create(wanted)
    except Refused as refusal:
        raise InputError(translated(refusal)) from None


def _print_links(url: str, key: str | None, table: HostedTable | None) -> str:
    """Print the links to the lobby and to `table`, and return the one for the host to open.

    The last line printed is always the link to share.
    """
    lobby = url + (f"?key={key}" if key else "")
    if table is None:
        print_line(f"{_('The lobby is open, until you press Ctrl-C:')}\n{lobby}")
        return lobby
    link = url + table.record.id
    makers = f"{link}#maker={table.record.maker_key}"
    lines = [
        _("The lobby: {link}", link=lobby),
        _("The maker's link, for you alone: {link}", link=makers),
        _("The table is open, until you press Ctrl-C. Share this link:"),
        link,
    ]
    print_line("\n".join(lines))
    return makers


def _has_browser() -> bool:
    """Return whether a person at a terminal has a desktop on which a browser can open.

    Without a desktop, `webbrowser` could start a text browser, which would take over the terminal.
    """
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    is_interactive = sys.stdout is not None and sys.stdout.isatty()
    return is_interactive and (has_display or sys.platform in ("darwin", "win32"))
