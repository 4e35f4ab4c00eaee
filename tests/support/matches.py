"""Bots and helpers for the tests of matches."""

import json

from support.commands import PR_CLI, started

# Three rounds at most, so that a game is quick even on the interpreted core.
ENDGAME = {"round": 98, "players": [{"doubloons": 9, "island": {"corn": 1}}] * 3}

BOTS = {
    "buyer": """
def choose(view):
    builds = [move for move in view.legal if move.verb == "build" or move == "role builder"]
    return builds[-1] if builds else view.legal[0]
""",
    "miser": """
def choose(view):
    return view.legal[-1]
""",
    "dicer": """
import random

def choose(view):
    return random.choice(view.legal)
""",
    # Runs `act` at each decision of the seat `seat`, so in every third game.
    "trouble": """
import os, signal, time

def choose(view, act, seat=1):
    if seat in (view.seat, "any"):
        globals()[act]()
    return view.legal[0]

def fail():
    raise RuntimeError("no idea")

def leave():
    os._exit(7)

def interrupt():
    raise KeyboardInterrupt

def end_a_helper():
    if (helper := os.fork()) == 0:
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(600)
    os.waitpid(helper, 0)

def chatter():
    print("thinking")
    os.write(1, b"still thinking\\n")

def stubborn():
    while True:
        try:
            time.sleep(1)
        except BaseException:
            pass

def busy_in_c():
    open("busy", "w").close()
    sum(range(10**15))

def first_time():
    try:
        os.mkdir("once")
    except FileExistsError:
        return False
    return True

def leave_once():
    if first_time():
        leave()
""",
    # Plays so many games in each process, and then waits for as long as the file `hold` is there.
    "waiter": """
import os, time

games = 0

class Bot:
    def __init__(self):
        global games
        games += 1

    def choose(self, view):
        while games > 12 and os.path.exists("hold"):
            open("waiting", "w").close()
            time.sleep(0.02)
        return view.rng.choice(view.legal)
""",
}
QUICK = ("--position", "endgame.json")


def furnish(folder):
    (folder / "endgame.json").write_text(json.dumps(ENDGAME))
    for name, code in BOTS.items():
        (folder / f"{name}.py").write_text(code)
    return folder


def rows(results):
    data = json.loads(results) if isinstance(results, str) else results
    return {row["name"]: row for row in data["standings"]}


def started_match(*arguments, cwd, **options):
    return started([*PR_CLI, "match", *arguments], cwd, **options)
