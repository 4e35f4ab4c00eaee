"""The MCP server and its tools. A tool's docstring is the description that the model reads."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from inspect import getdoc
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations
from pydantic import Field

from pr_cli import __version__
from pr_cli.api.rules import Rules
from pr_cli.core.rng import MAX_SEED
from pr_cli.mcp.joined_game import JoinedGame
from pr_cli.mcp.local_game import LocalGame
from pr_cli.mcp.seated import Seated
from pr_cli.seats.loading.spec import SHIPPED
from pr_cli.text.rulebook.pages import explain
from pr_cli.util.errors import UnfinishedError
from pr_cli.util.spelling import quoted
from pr_cli.util.styles import COMPACT

_INSTRUCTIONS = """Play the board game Puerto Rico. The most victory points (VP) win.
Call start_game or join_table, then answer each question with move until the game is over. A reply
tells what has happened since the last, and lists your legal moves; forced ones are made for you.
[x] is a circle with a colonist, [N] with a noble, and [.] an empty one."""


class _Tools:
    """The tools, which play one game at a time and handle one call at a time."""

    def __init__(self, name: str, seed: int | None, folder: Path) -> None:
        self._name = name
        self._seed = seed
        self._folder = folder
        self._game: Seated | None = None
        self._lock = asyncio.Lock()

    async def start_game(
        self,
        opponents: Annotated[
            tuple[str, ...], Field(description=f"1 to 4 of: {', '.join(SHIPPED)}")
        ] = ("medium", "medium", "medium"),
        seat: Annotated[int, Field(description="Your place in the first round, from 1")] = 1,
        buildings: Annotated[str, Field(description="base, draft or random")] = "base",
        nobles: bool = False,
        balanced: bool = False,
        open_scores: bool = False,
    ) -> str:
        """Start a game against bots. It ends any game that you are in."""
        async with self._call():
            rules = Rules(buildings, nobles, balanced, open_scores)
            game = LocalGame(opponents, seat, rules, self._name, self._seed, self._folder)
            if self._seed is not None:
                self._seed = (self._seed + 1) % (MAX_SEED + 1)
            return await self._enter(game)

    async def join_table(self, link: str) -> str:
        """Take a seat at a hosted table, by the link that you were given. It ends any other game.

        The same link gets the same seat again.
        """
        async with self._call():
            game = JoinedGame(link)
            await game.sit(self._name)
            return await self._enter(game)

    async def look(self) -> str:
        """See the whole table, and your question again. At a hosted table, wait for one."""
        async with self._call():
            game = self._current()
            await game.wait()
            return game.report(with_board=True)

    async def move(
        self,
        question: Annotated[int, Field(description="The number of the question you answer")],
        move: Annotated[str, Field(description="As listed, before the colon: 'role builder'")],
        note: Annotated[str, Field(description="Your reason, for the log alone")] = "",
    ) -> str:
        """Answer your question. A refused move says why, and costs nothing.

        Join your moves of one phase with ';', as in 'place corn; place harbor'. 'keep' puts your
        colonists back where they stood. 'auto' lets a simple bot decide, or place all the rest.
        """
        async with self._call():
            game = self._current()
            if not game.is_asked:
                raise ToolError("you have no question now; look shows how the game stands")
            if question != game.question:
                raise ToolError(f"the question is {game.question}, not {question}; look shows it")
            await game.move({"move": move, "note": note} if note else move)
            await game.wait()
            return game.report()

    async def read_rule(self, topic: str = "") -> str:
        """Read the rules on a role, a building or another topic. Omit it for an overview."""
        async with self._call():
            game = self._game
            state = game.table.state(game.seat) if game and game.table else None
            return explain(topic, state, COMPACT)

    def leave(self) -> None:
        """Leave the present game, if there is one."""
        if self._game:
            game, self._game = self._game, None
            game.leave()

    async def _enter(self, game: Seated) -> str:
        """Leave any earlier game for `game`, and return its introduction and first question."""
        self.leave()
        self._game = game
        await game.wait()
        return f"{game.introduction()}\n{game.report()}"

    def _current(self) -> Seated:
        """Return the present game, or raise a ToolError if there is no game."""
        if self._game is None:
            raise ToolError("you are in no game; start_game begins one")
        return self._game

    @asynccontextmanager
    async def _call(self) -> AsyncIterator[None]:
        """Hold the lock during one call, and turn our errors into `ToolError`.

        The SDK hides the message of any other exception from the model.
        """
        async with self._lock:
            try:
                yield
            except UnfinishedError as reason:
                self.leave()
                raise ToolError(str(reason)) from None
            except ValueError as refusal:
                raise ToolError(str(refusal)) from None


class _Server(MCPServer[Any]):
    """An MCP server whose tools refuse unknown arguments."""

    async def list_tools(self) -> list[Tool]:
        """Return the tools, with schemas that forbid any argument that they do not list."""
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = {**tool.input_schema, "additionalProperties": False}
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """Call the tool `name`, or raise ToolError if it does not take one of `arguments`.

        The SDK would drop such an argument, and start a game other than the one that was asked for.
        """
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                takes = ", ".join(known) or "none"
                raise ToolError(f"{name} has no argument {quoted(unknown[0])}; it takes {takes}")
        return await super().call_tool(name, arguments, context)


def new_server(name: str, seed: int | None, folder: Path) -> MCPServer[Any]:
    """Return a server whose model plays under `name` and logs its games in `folder`.

    The first game has `seed`, if that is given, and each later game the next number.
    """
    tools = _Tools(name, seed, folder)

    @asynccontextmanager
    async def lifespan(_server: object) -> AsyncIterator[None]:
        try:
            yield
        finally:
            tools.leave()

    server = _Server(
        "pr-cli",
        instructions=_INSTRUCTIONS,
        version=__version__,
        log_level="WARNING",
        lifespan=lifespan,
    )
    for tool in tools.start_game, tools.join_table, tools.look, tools.move, tools.read_rule:
        hints = ToolAnnotations(read_only_hint=tool in (tools.look, tools.read_rule))
        server.add_tool(tool, description=getdoc(tool), annotations=hints, structured_output=False)
    return server
