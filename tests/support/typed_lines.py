"""Typing lines at the prompt of a game from a small position, in the current directory."""

from pathlib import Path

from support.commands import invoke
from support.logs import saved
from support.scenario import player

RICH = {"doubloons": 4}
# After `role mayor` this player has 4 colonists to place.
OWNER = player(
    "indigo-plant",
    empty=["small-indigo-plant", "small-market"],
    island={"corn": 2},
    colonists={"indigo": 1},
)


def typed(lines, first=RICH, others=({}, {}), lang="en", **keys):
    Path("log").unlink(missing_ok=True)
    position = saved("position.json", {"players": [first, *others], **keys})
    seats = ["human"] * (1 + len(others))
    options = ["--position", position, "--seed", 1, "--log", "log", "--lang", lang]
    return invoke("play", *seats, *options, stdin=lines)
