"""Check the verdicts and intervals of `compare` by simulation: python scripts/simulate_compare.py

No game is played. Each pair's difference in wins is drawn so that its mean is a known gap, and so
that a known share of the pairs have different winners. Every run stops as `compare` would.
"""

import sys
from collections import Counter
from random import Random
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

from pr_cli.arena.compare.plan import MARGIN, MAX_GAMES
from pr_cli.arena.stats.paired_test import PairedWins, Verdict

_PLAYERS = 4
_GAPS = (0.0, 0.01, -0.01, -0.03, -0.08)
# The share of the pairs that only one of the two wins: close versions, and unrelated bots.
_DISCORDANT_SHARES = (0.1, 0.375)
# How much of the gap falls on each seat, since a change may help in one seat and hurt in another.
_SEAT_SHIFTS = (0.015, -0.015, 0.01, -0.01)


class Run(NamedTuple):
    verdict: Verdict
    games: int
    covers_the_gap: bool


def simulated(gap: float, discordant: float, rng: Random, limit: int = MAX_GAMES) -> Run:
    """Return one run in which NEW wins `gap` more, and a share `discordant` of the pairs differ."""
    wins, games = PairedWins(), 0
    verdict: Verdict = "undecided"
    while verdict == "undecided" and games < limit:
        for shift in _SEAT_SHIFTS:
            draw = rng.random()
            wins.add(1 if draw < (discordant + gap + shift) / 2 else -1 if draw < discordant else 0)
        games += _PLAYERS
        verdict = wins.verdict(MARGIN / 100)
    low, high = wins.interval()
    return Run(verdict, games, low <= gap <= high)


def main(runs: int) -> None:
    """Print the verdicts of `runs` runs for each gap and each share of discordant pairs."""
    rng, rows = Random(1), []
    verdicts = ("better", "worse", "same", "undecided")
    for discordant in _DISCORDANT_SHARES:
        for gap in _GAPS:
            found = [simulated(gap, discordant, rng) for _ in range(runs)]
            counts = Counter[str](run.verdict for run in found)
            shares = [counts[verdict] for verdict in verdicts]
            shares.append(sum(run.covers_the_gap for run in found))
            cells = [f"{count / runs:.1%}" for count in shares]
            games = median(run.games for run in found)
            rows.append([f"{gap * 100:+g}", f"{discordant:.0%}", *cells, f"{games:,.0f}"])
    headers = ("true gap", "discordant", *verdicts, "gap in interval", "median games")
    print(tabulate(rows, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
