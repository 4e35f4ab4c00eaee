"""Rewrite the golden logs and transcripts in tests/cli/golden. Read the diff before you commit it.

    python scripts/rewrite_golden.py

A golden game is a whole game with one human seat, which the tests play again and compare with these
files. Its `.moves` file holds what the human types. Delete that file to have `greedy` choose new
moves.
"""

import sys
import tempfile
from itertools import groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.golden import GAMES, GOLDEN, play
from support.logs import logged_games


def moves_by_greedy(name: str, log: Path) -> str:
    """Return a `.moves` file in which `greedy` chose the human's moves in the golden game `name`.

    The game is played to find them, and is logged to `log`. Each move gets a line, except that
    consecutive `place` moves share one.
    """
    play(name, "auto\n" * 1000, log)
    (game,) = logged_games(log)
    lines = []
    for (seat, verb), run in groupby(game.moves, lambda logged: (logged.seat, logged.move.verb)):
        if seat == 0:
            lines.append(("; " if verb == "place" else "\n").join(each.move for each in run))
    return "\n".join(lines) + "\n"


def main() -> None:
    for name in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            moves, log = GOLDEN / f"{name}.moves", Path(folder, "log")
            if not moves.exists():
                moves.write_bytes(moves_by_greedy(name, Path(folder, "trial")).encode())
            transcript = play(name, moves.read_text(), log)
            (GOLDEN / f"{name}.txt").write_bytes(transcript.encode())
            (GOLDEN / f"{name}.jsonl").write_bytes(log.read_bytes())


if __name__ == "__main__":
    main()
