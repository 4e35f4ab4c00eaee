"""Benchmarks of what it costs to ask a bot: in our process, isolated, and over the protocol."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, per_cpu_second
from pr_cli import Game, View
from pr_cli.seats.base import Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.seats.loop import play_game
from pr_cli.seats.seating import open_seats
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.table import Table

PLAYERS = 4
NODE_BOT = """
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "decide") console.log(message.legal[0]);
});
"""
PYTHON_BOT = "def choose(view):\n    return view.rng.choice(view.legal)\n"


def choose(view: View) -> str:
    return view.rng.choice(view.legal)


def bare_games(games: int = 300) -> int:
    """Play `games` random games on a plain `Game`, and return their number."""
    for seed in range(games):
        game = Game(PLAYERS, seed)
        while not game.over:
            game.play(choose(game.view(game.seat)))
    return games


def looped_games(seats: list[Seat], logging: bool, games: int = 300) -> int:
    """Play `games` games between `seats` through the real game loop, and return their number.

    With `logging`, the log's text is made too, but not written.
    """
    for seed in range(games):
        lines: list[str] = []
        table = Table(Game(PLAYERS, seed), logged=logging)
        play_game(table, seats, log=lines.append if logging else None)
        "".join(lines)
    return games


def decisions_of_first(seats: list[Seat], games: int = 10) -> int:
    """Play `games` games between `seats`, and return how many decisions the first seat made."""
    stopwatches = [Stopwatch()]
    for seed in range(games):
        play_game(Table(Game(PLAYERS, seed), logged=False), seats, stopwatches=stopwatches)
    return stopwatches[0].decisions


def milliseconds_a_decision(seat: str) -> float:
    """Return this process's CPU time per decision of the bot `seat`, against `random` bots.

    The cost of the whole game is included, and that of the bot's own process is not.
    """
    with open_seats(
        parse_seats([seat, *["random"] * (PLAYERS - 1)]), Conditions(isolate=True)
    ) as seats:
        return 1000 / per_cpu_second(partial(decisions_of_first, seats))[0]


def child_cpu_seconds(job: Callable[[], object]) -> float:
    """Call `job`, and return the CPU time of the child processes that ended meanwhile."""
    before = os.times()
    job()
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def measure() -> Iterator[Row]:
    with open_seats(parse_seats([choose] * PLAYERS), Conditions()) as seats:
        jobs = [partial(looped_games, seats, logging) for logging in (False, True)]
        bare, looped, logged = per_cpu_second(bare_games, *jobs)
    yield Row("game loop, four random Python bots", 100 * looped / bare, "% of a bare loop")
    yield Row("game loop with log lines", 100 * logged / looped, "% of that", "at least 70")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "bot.js").write_text(NODE_BOT)
        (folder / "bot.py").write_text(PYTHON_BOT)
        node = f"cmd:node {shlex.quote(str(folder / 'bot.js'))}"
        cost = milliseconds_a_decision(node) if shutil.which("node") else "no node"
        yield Row("a Node bot's decision", cost, "ms of our CPU", "at most 0.3")
        cost = milliseconds_a_decision(str(folder / "bot.py"))
        yield Row("an isolated Python bot's decision", cost, "ms of our CPU")

        def pr_cli(*arguments: str) -> None:
            command = [sys.executable, "-P", "-m", "pr_cli", *arguments]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)

        pr_cli("new-bot", "starter.py")
        seconds = child_cpu_seconds(partial(pr_cli, "check-bot", "starter.py"))
        yield Row("check-bot on a starter bot", seconds, "CPU-seconds", "under 5")
