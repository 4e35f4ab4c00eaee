"""Kill a host twenty times at random moments, and check that no announced move is lost."""

import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.kills import survive_kills

KILLS = 20

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        moves = survive_kills(Path(folder), KILLS, Random())
    print(f"{KILLS} kills in {moves:,} moves: none was lost, and every client found its way back.")
