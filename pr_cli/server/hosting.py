"""One run of `host`: the folder, the port, the table of the command line, and the links."""

import asyncio
import gc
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
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.language import _, translated
from pr_cli.util.output import print_line, print_notice, warn
from pr_cli.util.spelling import quoted

_SMALL_SEEDS = 2**40  # the tiles of one game single out a seed, and so many can be tried
_OPEN_FILES = 2 * protocol.MAX_CONNECTIONS + protocol.MAX_TABLES
_WRITERS = 32  # threads, which mostly wait for the disk
_YOUNG_COLLECTIONS_TO_A_FULL = 1_000
_IDLE_HTTP = 30.0  # seconds
_SHUTDOWN = 1.0


class Hosting(NamedTuple):
    folder: Path
    bind: str
    port: int
    public_url: str | None
    rules: Rules
    seed: int | None
    opens_browser: bool


def table_of(
    spellings: Sequence[str], rules: Rules, seed: int | None, settings: Settings
) -> Record:
    """The table that a command line asks for."""
    seats = tuple(map(_holder, spellings))
    bots = [seat and f"{seat.name}={seat.bot}" for seat in seats]
    command = json.dumps([bots, write_rules(rules), seed, settings.timer, settings.help])
    try:
        return Record(rules, seats, attrs.evolve(settings, auto_start=True), seed, command)
    except ValueError as error:
        raise InputError(str(error)) from None


def _holder(spelling: str) -> Holder | None:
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
    """Serve until told to end."""
    if hosting.seed is not None and hosting.seed < _SMALL_SEEDS:
        warn(_("a player can find so small a seed by trying, and then knows the tiles to come"))
    storage = Storage(hosting.folder)
    with storage.held():
        last = storage.host_file()
        with _listen(hosting, last.port) as listener:
            os.umask(0o077)  # the files hold keys and seeds
            _allow_open_files()
            logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
            ip, port = listener.getsockname()[:2]
            if port != last.port:
                storage.save_host_file(last._replace(port=port))
            addresses = Addresses(hosting.bind, ip, port, hosting.public_url)
            key = None if addresses.is_private else last.lobby_key
            asyncio.run(_serve(hosting, wanted, storage, listener, addresses, key))


def _is_our_fault(entry: logging.LogRecord) -> bool:
    """Bytes that are no HTTP, as from a link opened with https, are not worth a traceback."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError))


def _make_full_collections_rare() -> None:
    """With hundreds of tables one stops them all for 0.1 s, and finds next to nothing."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _YOUNG_COLLECTIONS_TO_A_FULL)


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(OSError, ValueError):
                most = _OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _listen(hosting: Hosting, last_port: int) -> socket.socket:
    """If any port will do, that of the last run is tried first, which keeps the links."""
    family = socket.AF_INET6 if ":" in hosting.bind else socket.AF_INET
    takes_both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listen = partial(socket.create_server, family=family, dualstack_ipv6=takes_both)
    try:
        if hosting.port == 0:
            with suppress(OSError):
                return listen((hosting.bind, last_port))
        return listen((hosting.bind, hosting.port))
    except (OSError, TypeError) as error:  # the second for what cannot be a name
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
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_WRITERS))
    ending = asyncio.Event()
    if sys.platform != "win32":
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, ending.set)
    lobby = Lobby(storage, hosting.rules, None if wanted else hosting.seed)
    runner = web.AppRunner(
        Routes(lobby, addresses, key).application(),
        access_log=None,
        keepalive_timeout=_IDLE_HTTP,
        shutdown_timeout=_SHUTDOWN,
    )
    await runner.setup()
    try:
        _make_full_collections_rare()
        lobby.take_up_tables()
        table = await _own_table(lobby, wanted) if wanted else None
        await web.SockSite(runner, listener, backlog=protocol.MAX_CONNECTIONS).start()
        own_link = _print_links(addresses.url, key, table)
        if hosting.opens_browser and _has_browser():
            threading.Thread(target=webbrowser.open, args=[own_link], daemon=True).start()
        await ending.wait()
    finally:
        await runner.cleanup()
        await lobby.close()
    print_notice(_("Stopped. The same command carries on every table."))


async def _own_table(lobby: Lobby, wanted: Record) -> HostedTable:
    for table in lobby.tables.values():
        if table.record.command == wanted.command and table.status != OVER:
            return table
    try:
        return await lobby.create(wanted)
    except Refused as refusal:
        raise InputError(translated(refusal)) from None


def _print_links(url: str, key: str | None, table: HostedTable | None) -> str:
    """The last line is the link to share. Return the one for whoever hosts."""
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
    """One in a window: a text browser would take over the terminal."""
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    is_interactive = sys.stdout is not None and sys.stdout.isatty()
    return is_interactive and (has_display or sys.platform in ("darwin", "win32"))
