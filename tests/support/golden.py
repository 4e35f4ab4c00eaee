"""The golden games: a file of moves against `random` bots, so that tuning a bot changes nothing."""

from pathlib import Path

from support.commands import run

GOLDEN = Path(__file__).resolve().parents[1] / "cli" / "golden"
GAMES = {
    "base": "human random random --seed 1",
    "expansions": "Ann=human random random random random --seed 2 --buildings draft --nobles",
}


def play(name, moves, log, env=None):
    """Play in a fresh interpreter, and return the transcript."""
    ran = run("play", *GAMES[name].split(), "--log", log, cwd=log.parent, stdin=moves, env=env)
    assert (ran.code, ran.err) == (0, "")
    return ran.out.replace("\r\n", "\n")
