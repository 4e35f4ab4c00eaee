"""Check the statistics of `match` on made-up results, where the truth is known.

    python scripts/simulate_matches.py [MATCHES]

prints how often the 95% intervals hold the true win rate, how often `--until-decided` names a
winner among equal bots, and how soon it finds one that is there. The tests run small cases of it.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

from pr_cli.arena.schedule import Schedule
from pr_cli.arena.stats.intervals import WIN, WinRate
from pr_cli.arena.stats.sequential_test import SequentialTest, Verdict


class World(NamedTuple):
    """Bots are letters, and all are equal but for `edge`: the games that are simply given to A.

    `luck` is how often a deal goes whole to a bot drawn by lot, `seat_luck` how often it goes whole
    to a seat, and `follower` how often a game goes to whoever sits after the last bot.
    """

    bots: str
    players: int = 4
    edge: float = 0.0
    luck: float = 0.0
    seat_luck: float = 0.0
    follower: float = 0.0

    @property
    def true_rate(self) -> float:
        """A's win rate, if it has one seat in every game."""
        return self.edge + (1 - self.edge) / self.players

    def deals(self, rng: Random) -> Iterator[list[tuple[str, int]]]:
        """For each game of a deal, the bots by seat and the seat that wins."""
        fixtures = iter(Schedule(self.bots, self.players, rng.getrandbits(32)))
        while True:
            seatings = [fixture.seating for fixture in islice(fixtures, self.players)]
            lot, lucky = rng.random(), rng.randrange(self.players)
            games = []
            for turn, seating in enumerate(seatings):
                names = "".join([self.bots[bot] for bot in seating])
                if rng.random() < self.edge:
                    winner = names.index("A")
                elif lot < self.luck:
                    winner = (lucky - turn) % self.players
                elif lot < self.luck + self.seat_luck:
                    winner = lucky
                elif rng.random() < self.follower:
                    winner = (names.index(self.bots[-1]) + 1) % self.players
                else:
                    winner = rng.randrange(self.players)
                games.append((names, winner))
            yield games


def _won(games: list[tuple[str, int]]) -> int:
    return WIN * sum(names[winner] == "A" for names, winner in games)


def coverage(world: World, deals: int, matches: int, by_game: bool = False) -> float:
    """How often A's interval holds its true rate. `by_game` takes the games as independent."""
    rng, covered = Random(1), 0
    for _ in range(matches):
        rate = WinRate()
        for deal in islice(world.deals(rng), deals):
            for games in [[game] for game in deal] if by_game else [deal]:
                rate.add_deal(_won(games), len(games))
        low, high = rate.interval()
        covered += low <= world.true_rate <= high
    return covered / matches


def verdicts_of(world: World, deals: int, matches: int) -> list[tuple[Verdict, int]]:
    """The verdict on A against B in each match, and the games that it took."""
    rng, results = Random(2), []
    for _ in range(matches):
        test, games = SequentialTest("A", "B"), 0
        for deal in islice(world.deals(rng), deals):
            for names, winner in deal:
                test.add_game(names, [winner])
            games += len(deal)
            if test.verdict != "undecided":
                break
        results.append((test.verdict, games))
    return results


def peeking(world: World, deals: int, matches: int) -> float:
    """How often a look at A's interval after every deal ever finds par outside it."""
    rng, found = Random(3), 0
    for _ in range(matches):
        rate = WinRate()
        for deal in islice(world.deals(rng), deals):
            rate.add_deal(_won(deal), len(deal))
            low, high = rate.interval()
            if not low <= 1 / world.players <= high:
                found += 1
                break
    return found / matches


def _described(world: World) -> str:
    effects = [f"{key} {value:g}" for key, value in list(world._asdict().items())[2:] if value]
    return ", ".join([f"{world.bots} at {world.players}", *effects])


def _coverage_rows(matches: int) -> Iterator[list[str]]:
    for world in (
        World("AB", 2),
        World("ABBB"),
        World("ABBB", edge=0.9),
        World("ABCD", luck=0.5),
        World("ABCD", seat_luck=0.8),
        World("ABCDE", 5, edge=0.2, luck=0.3, seat_luck=0.3),
    ):
        shares = [coverage(world, deals, matches) for deals in (5, 25, 150)]
        shares.append(coverage(world, 25, matches, by_game=True))
        yield [_described(world), *(f"{share:.1%}" for share in shares)]


def _verdict_rows(matches: int) -> Iterator[list[str]]:
    for world in (
        World("AB", 2),
        World("AB", 3),
        World("ABBB"),
        World("ABCD", luck=0.5),
        World("ABCDE", 5, follower=0.7),
        World("ABCDEF", luck=0.2, seat_luck=0.3),
        *(World("ABBB", edge=edge) for edge in (0.04, 0.0667, 0.2, 0.6)),
    ):
        results = verdicts_of(world, 3000 // world.players, matches)
        verdicts = [verdict for verdict, _ in results]
        shares = [f"{verdicts.count(verdict) / matches:.1%}" for verdict in ("better", "worse")]
        yield [_described(world), *shares, f"{median(games for _, games in results):.0f}"]


def main(matches: int = 1000) -> None:
    headers = ["95% intervals that cover", "5 deals", "25 deals", "150 deals", "25, by game"]
    print(tabulate(_coverage_rows(matches), headers), end="\n\n")
    headers = ["verdicts in 3,000 games", "better", "worse", "median games"]
    print(tabulate(_verdict_rows(matches), headers), end="\n\n")
    false_winners = peeking(World("ABBB"), 750, matches)
    print(f"Looking at an interval after every deal names a false winner in {false_winners:.1%}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
