"""A real `pr-cli host` on loopback, and clients that speak its protocol with no help from ours."""

import asyncio
import functools
import json
import shutil
from contextlib import ExitStack, asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path

import aiohttp
from support.commands import PR_CLI, PYTHON, started

from pr_cli.server.storage import Storage

SEED = 2**50 + 7
PATIENCE = 30  # seconds
SHORT = {"house": {"supply.colonists": 8}}  # rules for a game of a few rounds
SHORTEST = {"house": {"supply.colonists": 0}}  # the first mayor phase makes the round the last
_WITH_LIMITS = (
    "from pr_cli.server import protocol; vars(protocol).update({!r});"
    "from pr_cli.cli.main import main; main()"
)


class Host:
    """`link` is the last line that it printed, and `url` the address of its lobby less any key."""

    def __init__(self, folder, *arguments, limits=None, **options):
        """`limits` take the place of constants of the protocol."""
        self.folder = folder
        program = [*PYTHON, "-c", _WITH_LIMITS.format(limits)] if limits else PR_CLI
        self._command = [*program, "host", "--port", 0, "--dir", folder, *arguments]
        self._options = options
        self._stack = ExitStack()

    def start(self):
        self.process = self._stack.enter_context(started(self._command, **self._options))
        self.lines = []
        while not (self.lines and self.lines[-1].startswith("http")):
            self.lines.append(self.process.stdout.readline().strip())
            assert self.lines[-1], self.process.stderr.read()
        self.link = self.lines[-1]
        self.url = self.link[: self.link.rindex("/") + 1]
        self.maker = "".join(self.lines[:-1]).partition("#maker=")[2][:32]
        return self

    def kill(self):
        """As `kill -9` does, which leaves its workers to end by themselves. Returns its stderr."""
        self.process.kill()
        errors = self.process.stderr.read()
        self._stack.close()
        return errors

    def log(self, link=None):
        return self.folder / f"{(link or self.link)[-16:]}.jsonl"


@contextmanager
def hosting(folder, *arguments, **options):
    host = Host(folder, *arguments, **options)
    try:
        yield host.start()
    finally:
        errors = "" if host.process.stderr.closed else host.kill()
    assert "Traceback" not in errors, errors


def stored(host, link):
    """The record that `host` has saved for the table at `link`."""
    return Storage(host.folder).record(link[-16:])


def in_loop(test):
    """Run a test that is a coroutine."""

    @functools.wraps(test)
    def run(*arguments, **keywords):
        return asyncio.run(test(*arguments, **keywords))

    return run


class Client:
    """`heard` has every message, and `last` the latest of each type."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.last = {}
        self._ids = count(1)

    async def read(self):
        frame = await self.socket.receive(PATIENCE)
        if frame.type != aiohttp.WSMsgType.TEXT:
            raise ConnectionError(frame)
        message = json.loads(frame.data)
        self.heard.append(message)
        self.last[message["type"]] = message
        return message

    async def until(self, kind, condition=lambda _message: True):
        while not (kind in self.last and condition(self.last[kind])):
            await self.read()
        return self.last[kind]

    async def ask(self, kind, /, **fields):
        id = next(self._ids)
        await self.socket.send_json({"type": kind, "id": id, **fields})
        while (message := await self.read()).get("id") != id:
            pass
        return message

    async def do(self, kind, /, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "done", answer
        return answer

    async def refusal(self, kind, /, **fields):
        return (await self.ask(kind, **fields)).get("code")

    async def turn(self):
        """The game's message once this client is asked, or the game is over."""
        return await self.until("game", lambda game: game["asked"] or game["result"])

    async def move(self, move):
        return await self.do("move", question=(await self.turn())["question"], move=move)

    async def play_out(self):
        while not (await self.turn())["result"]:
            await self.move("auto")
        return self.last["game"]["result"]

    @property
    def chat(self):
        chats = [message for message in self.heard if message["type"] == "chat"]
        return [line["text"] for chat in chats for line in chat["lines"]]


@asynccontextmanager
async def clients():
    """Gives a function that connects to a link, and sits down if it is given a name."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:

        async def connect(link, name=None, **hello):
            address, _, query = link.partition("?")
            socket = await session.ws_connect(f"{address.rstrip('/')}/socket?{query}")
            sockets.append(socket)
            await socket.send_json({"type": "hello", "protocol": 1, "client": "person", **hello})
            client = Client(socket)
            await client.read()
            if name:
                client.key = (await client.do("sit", name=name))["key"]
            return client

        async def create(url, *seats, **settings):
            lobby = await connect(url)
            made = await lobby.do("create", seats=seats, **{"pace": 0, "rules": SHORT, **settings})
            await lobby.socket.close()
            return url.partition("?")[0] + made["table"], made["maker"]

        sockets = []
        connect.create, connect.session = create, session
        try:
            yield connect
        finally:
            for socket in sockets:
                await socket.close()


def new_table(host, *seats, **settings):
    """The link of a table that starts when it is full."""

    async def create():
        async with clients() as connect:
            return (await connect.create(host.url, *seats, auto_start=True, **settings))[0]

    return asyncio.run(create())


# One building is worth the game, so the first seat's `BLUNDER` is one by any weights.
PRIZE = {"house": {"supply.colonists": 0, "vp.hacienda": 30, "copies.hacienda": 1}}
BLUNDER, BEST = "build small-market", "build hacienda"
PRACTICE_SAMPLE = Path(__file__).parents[1] / "server" / "sample" / "practice"


def with_practice_sample(folder):
    """Copy a reviewed game with one exercise to `folder`. Return its id and its player's key."""
    shutil.copytree(PRACTICE_SAMPLE, folder, dirs_exist_ok=True)
    [id] = Storage(PRACTICE_SAMPLE).ids()
    return {"id": id, "key": Storage(folder).record(id).seats[0].key}
