"""Short logs with a known mistake, for the tests of practice."""

import json
import os
from pathlib import Path

from support.logs import game_log, saved

# Ben has the last role. As trader he wins, and as captain he lets Ann ship 8 barrels.
_ANN = {"vp": 20, "goods": {"corn": 8}, "city": ["wharf"], "colonists": {"wharf": 1}}
_TAKEN = ["settler", "mayor", "builder", "craftsman", "prospector"]
RIGHT, WRONG = "role trader", "role captain"


def last_role(doubloons=0):
    """The position. Each number of doubloons gives another."""
    ben = {"vp": 24, "goods": {"sugar": 2}, "doubloons": doubloons}
    return {"ending": ["vp"], "taken": _TAKEN, "players": [_ANN, ben]}


def seated(log, *seats):
    """The text `log` with other seats, spelled as in `Ann=human` or `easy`."""
    first, rest = log.split("\n", 1)
    data = [{"name": each.split("=")[0], "spec": each.split("=")[-1]} for each in seats]
    return json.dumps({**json.loads(first), "seats": data}) + "\n" + rest


def blunder(seats=("easy", "human"), doubloons=0, **options):
    """The log of a game in which the second seat takes the captain and loses."""
    moves = [WRONG, "ship sugar 4", "wharf corn"]
    return seated(game_log("ab", position=last_role(doubloons), moves=moves, **options), *seats)


def logged(*logs):
    """Write `logs` to pr-logs/, each later than the one before, and return their paths."""
    Path("pr-logs").mkdir(exist_ok=True)
    first = len(list(Path("pr-logs").iterdir())) + 1
    paths = [saved(f"pr-logs/game-{n}.jsonl", log) for n, log in enumerate(logs, first)]
    for time, path in enumerate(paths, first):
        os.utime(path, (time, time))
    return paths
