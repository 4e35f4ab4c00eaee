"""Benchmark of a host under load: 200 tables with four browser pages each, over loopback.

The main figure is a move's echo: the time from sending it until every page at its table has heard
of it. It is measured with one move at a time, and then under load, when every table makes a move a
second and a champion thinks at one more table. The load is then repeated while 30 hints wait.

A second host plays 2,000 short games to their end, to see whether its memory grows.
"""

import asyncio
import gc
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import aiohttp
import psutil

from benchmarks.timing import Row
from pr_cli import Game, Rules
from pr_cli.logs.lines import game_line
from pr_cli.server.keys import new_key
from pr_cli.server.protocol import Data
from pr_cli.server.record import Holder, Record, Settings
from pr_cli.server.storage import Storage
from pr_cli.table.table import Table

TABLES, PLAYERS = 200, 4
LOAD_SECONDS, IDLE_SECONDS, PING_SECONDS = 20, 25, 25
MIN_MOVES_LEFT = 2 * LOAD_SECONDS + 5
HINTS = 30
GAMES, WARM_UP_GAMES, GAMES_AT_ONCE = 2_000, 200, 4
SHORT_GAME = {"house": {"supply.colonists": 0}}  # its first mayor phase makes the round the last
CHAMPION = "champion@playouts=200000"
# Parsing every message whole would take this process longer than it takes the host to make them.
_MESSAGE_START = re.compile(r'\{"type":"game","fresh":\w+,"question":(\d+),"deciding":(\d)')

Socket = aiohttp.ClientWebSocketResponse


def stored_table(storage: Storage, rng: Random) -> Record:
    """Save a table to `storage` at a random point of its game, and return its record.

    All its moves are `auto`. The benchmark goes on with `auto` too, so the game is known to last
    for at least `MIN_MOVES_LEFT` more replies.
    """
    holders = tuple([Holder(f"player {seat}", new_key()) for seat in range(PLAYERS)])
    record = Record(Rules(), holders, Settings(), has_started=True)
    table = Table(Game(PLAYERS, rng.getrandbits(48)))
    lines = [game_line(table.game, holders)]
    while not table.game.over:
        lines.append(table.play(table.game.seat, "auto"))
    storage.save(record)
    storage.log_path(record.id).write_text(
        "".join(lines[: rng.randrange(1, len(lines) - MIN_MOVES_LEFT)])
    )
    return record


class Page:
    """A stand-in for a player's browser page, on an open WebSocket.

    `question` is the number of the table's current question, and `deciding` the seat that has to
    answer it. `has_news` is set whenever a message about the game arrives.
    """

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.question = self.deciding = 0
        self.has_news = asyncio.Event()

    async def read(self) -> None:
        """Follow the host's messages until the socket closes."""
        async for frame in self.socket:
            if start := _MESSAGE_START.match(frame.data):
                self.question, self.deciding = map(int, start.groups())
                self.has_news.set()

    async def keep_pinging(self, delay: float) -> None:
        """Wait `delay` seconds, and then ping the host as often as a real page does."""
        await asyncio.sleep(delay)
        while True:
            await self.socket.send_json({"type": "ping"})
            await asyncio.sleep(PING_SECONDS)


async def echo_milliseconds(pages: list[Page]) -> float:
    """Make a move at the table of `pages`, and return the time until all of them have it."""
    mover = pages[pages[0].deciding]
    for page in pages:
        page.has_news.clear()
    sent = time.perf_counter()
    await mover.socket.send_json({"type": "move", "question": mover.question, "move": "auto"})
    async with asyncio.timeout(30):
        for page in pages:
            await page.has_news.wait()
    return 1000 * (time.perf_counter() - sent)


async def move_every_second(pages: list[Page], start: float) -> list[float]:
    """Make a move a second at the table of `pages` from time `start`, and return the echoes."""
    times = []
    for second in range(LOAD_SECONDS):
        await asyncio.sleep(start + second - time.monotonic())
        times.append(await echo_milliseconds(pages))
    return times


async def move_at_every_table(tables: list[list[Page]], rng: Random) -> list[float]:
    """Make a move a second at each of `tables`, at times spread by `rng`, and return the echoes."""
    runs = [move_every_second(pages, time.monotonic() + rng.random()) for pages in tables]
    return [each for times in await asyncio.gather(*runs) for each in times]


async def connect(session: aiohttp.ClientSession, link: str, **hello: object) -> Socket:
    """Return a WebSocket to the lobby or the table at `link`, on which `hello` has been sent."""
    socket = await session.ws_connect(f"{link.rstrip('/')}/socket")
    await socket.send_json({"type": "hello", "protocol": 1, **hello})
    return socket


async def next_message(socket: Socket, *types: str) -> Data:
    """Return the next message on `socket` that has one of these `types`."""
    while (message := await socket.receive_json())["type"] not in types:
        if message["type"] in ("refused", "closed"):
            raise RuntimeError(message["message"])
    return dict(message)


async def next_turn(socket: Socket) -> Data:
    """Return the next `game` message on `socket` that has a question or the result."""
    while not ((game := await next_message(socket, "game"))["asked"] or game["result"]):
        pass
    return game


async def new_game(session: aiohttp.ClientSession, lobby: str, **settings: object) -> Socket:
    """Make a table against three `greedy`s in `lobby`, and return its player's page."""
    async with await connect(session, lobby, client="page") as socket:
        table = {"seats": ["open", *["greedy"] * (PLAYERS - 1)], "auto_start": True, "pace": 0}
        await socket.send_json({"type": "create", "name": "player", **table, **settings})
        made = await next_message(socket, "done")
    return await connect(session, lobby + made["table"], client="page", key=made["key"])


async def keep_asking_for_hints(socket: Socket) -> None:
    """Ask for a hint on the first question at `socket`, and for another whenever one comes."""
    while True:
        await socket.send_json({"type": "hint", "question": 1})
        await next_message(socket, "done")


async def bots_milliseconds(socket: Socket) -> list[float]:
    """Make a move a second at `socket`, and return the times that the bots took for their moves."""
    times: list[float] = []
    game = await next_turn(socket)
    for _second in range(LOAD_SECONDS):
        await asyncio.sleep(1)
        await socket.send_json({"type": "move", "question": game["question"], "move": "auto"})
        game = await next_message(socket, "game")
        while not game["asked"]:
            began = time.perf_counter()
            game = await next_message(socket, "game")
            times.append(1000 * (time.perf_counter() - began))
    return times


async def finish_games(session: aiohttp.ClientSession, lobby: str, count: int) -> None:
    """Play `count` short games in `lobby` to their end, a few at a time."""
    games = iter(range(count))

    async def play_games() -> None:
        for _game in games:
            async with await new_game(session, lobby, rules=SHORT_GAME) as socket:
                while not (game := await next_turn(socket))["result"]:
                    move = {"type": "move", "question": game["question"], "move": "auto"}
                    await socket.send_json(move)

    await asyncio.gather(*[play_games() for _ in range(GAMES_AT_ONCE)])


async def memory_over_games(folder: Path) -> list[Row]:
    """Return the rows on how the memory of a host in `folder` grows with its finished games."""
    async with running_host(folder) as (host, link), aiohttp.ClientSession() as session:
        await finish_games(session, link[:-16], WARM_UP_GAMES)
        before = host.memory_info().rss
        await finish_games(session, link[:-16], GAMES)
        after = host.memory_info().rss
    return [
        Row(f"the host's memory after {WARM_UP_GAMES} finished games", before / 1e6, "MB"),
        Row(f"after {GAMES:,} more", after / 1e6, "MB"),
        Row("its growth for each game", (after - before) / GAMES / 1e3, "kB", "under 2"),
    ]


@asynccontextmanager
async def running_host(folder: Path) -> AsyncIterator[tuple[psutil.Process, str]]:
    """Run a host that stores its tables in `folder`, and yield its process and a link.

    The link leads to a new table, at which a champion waits for an opponent.
    """
    arguments = ["host", CHAMPION, "open", "--port", "0", "--dir", str(folder)]
    host = await asyncio.create_subprocess_exec(
        *[sys.executable, "-P", "-m", "pr_cli", *arguments],
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        assert host.stdout
        lines = [await host.stdout.readline() for _ in range(4)]
        yield psutil.Process(host.pid), lines[-1].decode().strip()
    finally:
        host.terminate()
        await host.communicate()


def cpu_seconds(*processes: psutil.Process) -> float:
    """Return the user and system time that `processes` have used so far, added up."""
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


async def under_load(folder: Path) -> list[Row]:
    """Run the benchmark of the load with the hosts' files in `folder`, and return its rows."""
    rng = Random(0)
    tasks: list[asyncio.Task[None]] = []
    async with running_host(folder / "empty") as (host, _):
        memory_when_empty = host.memory_info().rss
    records = [stored_table(Storage(folder / "full"), rng) for _ in range(TABLES)]

    async with AsyncExitStack() as stack:
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(session)
        host, link = await stack.enter_async_context(running_host(folder / "full"))
        lobby = link[:-16]
        stack.callback(lambda: [task.cancel() for task in tasks])

        async def open_page(record: Record, holder: Holder) -> Page:
            page = Page(await connect(session, lobby + record.id, client="page", key=holder.key))
            tasks.extend(
                map(
                    asyncio.create_task,
                    [page.read(), page.keep_pinging(rng.uniform(0, PING_SECONDS))],
                )
            )
            await page.has_news.wait()
            return page

        tables = [[await open_page(r, h) for h in filter(None, r.seats)] for r in records]
        alone = []
        for pages in tables * 2:
            alone.append(await echo_milliseconds(pages))
            await asyncio.sleep(0.01)

        await asyncio.sleep(1)
        used = cpu_seconds(host)
        await asyncio.sleep(IDLE_SECONDS)
        idle_share = (cpu_seconds(host) - used) / IDLE_SECONDS

        # The opponent resigns, so `greedy` takes its seat and the champion is kept thinking.
        opponent = await connect(session, link, client="person")
        await opponent.send_json({"type": "sit", "name": "opponent"})
        await opponent.send_json({"type": "resign"})
        await asyncio.sleep(2)
        used, thought, now = cpu_seconds(host), cpu_seconds(*host.children()), time.monotonic()
        loaded = await move_at_every_table(tables, rng)
        seconds = time.monotonic() - now
        load_share = (cpu_seconds(host) - used) / seconds
        thinking_share = (cpu_seconds(*host.children()) - thought) / seconds
        memory = (host.memory_info().rss - memory_when_empty) / TABLES

        for _ in range(HINTS):
            tasks.append(asyncio.create_task(keep_asking_for_hints(await new_game(session, lobby))))
        against_bots = await new_game(session, lobby)
        await asyncio.sleep(2)
        with_hints, bots = await asyncio.gather(
            move_at_every_table(tables, rng), bots_milliseconds(against_bots)
        )
        for task in filter(asyncio.Task.done, tasks):
            task.result()  # a failed request for a hint would make the figures too good

    idle, busy, hinted = (quantiles(times, n=100) for times in (alone, loaded, with_hints))
    either = "under 5, or the line above under 50"
    return [
        Row("a move's echo on an idle host, 99th percentile", idle[98], "ms"),
        Row("under load, the median", busy[49], "ms"),
        Row("under load, 99th percentile", busy[98], "ms"),
        Row("beside the idle host", busy[98] / idle[98], "times", either),
        Row(f"with {HINTS} hints waiting too, the median", hinted[49], "ms"),
        Row("with those hints, 99th percentile", hinted[98], "ms", "under 50"),
        Row("with those hints, a move of greedy, the median", median(bots), "ms"),
        Row("with those hints, the slowest move of greedy", max(bots), "ms", "under 1,000"),
        Row("moves made under load", len(loaded) / seconds, "a second"),
        Row("the host under load", 100 * load_share, "% of a core"),
        Row("the champion meanwhile", 100 * thinking_share, "% of a core"),
        Row("memory for a table and its four pages", memory / 1e6, "MB", "under 1"),
        Row("the host while all are idle", 100 * idle_share, "% of a core", "under 2"),
    ]


def measure() -> Iterator[Row]:
    if sys.platform != "win32":
        import resource

        hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(4096, hard_limit) if hard_limit > 0 else 4096, hard_limit)
        )
    gc.disable()  # a collection in this process would be measured as the host's delay
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield from asyncio.run(under_load(Path(folder)))
    finally:
        gc.enable()
    with tempfile.TemporaryDirectory() as folder:
        yield from asyncio.run(memory_over_games(Path(folder)))
