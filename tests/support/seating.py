"""Playing games through the loop, with well and badly behaved bots."""

import json
import shlex
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from pr_cli import Game, Move, Rules
from pr_cli.api.outcome import Outcome
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.seats.loop import play_game
from pr_cli.seats.seating import open_seats
from pr_cli.table.table import Table

WINDOWS = sys.platform == "win32"
MODES = {
    "base": Rules(),
    "draft": Rules("draft", balanced=True),
    "nobles": Rules("random", nobles=True, open_scores=True),
}


class Played(NamedTuple):
    outcome: Outcome
    lines: list[dict]

    @property
    def moves(self):
        return [line["move"] for line in self.lines if line["type"] == "move"]


def unruly_bot(how, pids=None):
    return f"{Path(__file__).with_name('unruly_bot.py')}@how={how}" + (
        f",pids={json.dumps(str(pids))}" if pids else ""
    )


def unruly_program(how):
    script = str(Path(__file__).with_name("unruly_program.py"))
    return "cmd:" + shlex.join([sys.executable, "-S", "-I", script, how])


def play_with(seats, seed=1, rules=None, game=None, moves=(), faults=(), **options):
    """`moves` and `faults` are those of a game to resume."""
    lines = []
    people = [number for number, seat in enumerate(seats) if getattr(seat, "is_person", False)]
    table = Table(game or Game(len(seats), seed, rules), people=people)
    table.restore([(Move(move), None) for move in moves], faults)
    outcome = play_game(table, seats, log=lines.append, **options)
    return Played(outcome, [json.loads(line) for line in "".join(lines).splitlines()])


def play(*spellings, seed=1, rules=None, **options):
    with open_seats(parse_seats(spellings), Conditions(**options)) as seats:
        return play_with(seats, seed, rules)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
