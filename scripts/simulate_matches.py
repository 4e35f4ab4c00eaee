"""Check the statistics of `pr-cli match` on made-up results, for which the true figures are known.

    python scripts/simulate_matches.py [MATCHES]

The script prints how often the 95% intervals contain the true figure and how wide they are, how
often `--until-decided` names a winner among equal bots, and how soon it finds a bot that really is
better. MATCHES sets how many matches are simulated for a figure (1,000 by default, and scaled for
leagues by their size). The tests run small cases.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import comb, log10
from random import Random
from statistics import fmean, median, pstdev
from typing import NamedTuple

from tabulate import tabulate

from pr_cli.api.outcome import Outcome
from pr_cli.arena.schedule import Schedule
from pr_cli.arena.stats.intervals import WIN, WinRate, Z, usual_spread
from pr_cli.arena.stats.sequential_test import SequentialTest, Verdict
from pr_cli.arena.stats.standings import Standings

_DEALS_PER_BOT = (1, 2, 5, 10, 25, 60)


class World(NamedTuple):
    """A model of a match that makes up only the winner of each game.

    `bots` has a letter for each bot. All are equally strong, except that A wins the share `edge` of
    the games outright. The other three fields make results depend on each other. `luck` is the
    chance that one bot, drawn at random, wins all games of a deal, and `seat_luck` the chance that
    one seat does. `follower` is the chance that a game is won by whoever sits after the last of
    `bots`.
    """

    bots: str
    players: int = 4
    edge: float = 0.0
    luck: float = 0.0
    seat_luck: float = 0.0
    follower: float = 0.0

    @property
    def true_rate(self) -> float:
        """Return A's true win rate, provided that A has one seat in every game."""
        return self.edge + (1 - self.edge) / self.players

    def deals(self, rng: Random) -> Iterator[list[tuple[str, int]]]:
        """Yield deals without end. A deal lists each game's bots by seat, and its winning seat."""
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


def _wins_of_a(games: list[tuple[str, int]]) -> int:
    """Return how many of `games` A won, with each win counted as `WIN`."""
    return WIN * sum(names[winner] == "A" for names, winner in games)


def coverage(world: World, deals: int, matches: int, by_game: bool = False) -> float:
    """Return the share of `matches` matches in which A's interval contains its true win rate.

    Each match has `deals` deals from `world`. With `by_game`, the games of a deal are wrongly
    treated as independent, for comparison.
    """
    rng, covered = Random(1), 0
    for _ in range(matches):
        rate = WinRate()
        for deal in islice(world.deals(rng), deals):
            for games in [[game] for game in deal] if by_game else [deal]:
                rate.add_deal(_wins_of_a(games), len(games))
        low, high = rate.interval(usual_spread([rate]))
        covered += low <= world.true_rate <= high
    return covered / matches


def verdicts_of(world: World, deals: int, matches: int) -> list[tuple[Verdict, int]]:
    """Return the sequential test's verdict on A against B, and the games it took, for each match.

    There are `matches` matches in `world`. Each stops at a verdict, or after `deals` deals.
    """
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
    """Return how often A's interval excludes an even share of the wins at some point of a match.

    The interval is checked after each of `deals` deals, in `matches` matches in `world`. Among
    equal bots, this is how often a user who keeps looking would name a false winner.
    """
    rng, found = Random(3), 0
    for _ in range(matches):
        rate = WinRate()
        for deal in islice(world.deals(rng), deals):
            rate.add_deal(_wins_of_a(deal), len(deal))
            low, high = rate.interval(usual_spread([rate]))
            if not low <= 1 / world.players <= high:
                found += 1
                break
    return found / matches


class League(NamedTuple):
    """A model of a match that makes up the whole ranking of each game, for bots of two strengths.

    There are `bots` bots, numbered from 0, and the first `strong` of them are strong. A strong bot
    is `odds` times as likely as a weak one to take the best place that is left. `luck` is the
    chance that all games of a deal rank the bots in the same order.
    """

    bots: int
    strong: int
    players: int = 4
    odds: float = 3.0
    luck: float = 0.0

    def games(self, rng: Random) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...]]]:
        """Yield games without end: each one's seed, its bots by seat, and their ranks."""
        names = [str(bot) for bot in range(self.bots)]
        deal, is_lucky, order = 0, False, list[int]()
        for fixture in Schedule(names, self.players, rng.getrandbits(32)):
            if fixture.deal != deal or not is_lucky:
                order = sorted(fixture.seating, key=lambda bot: rng.expovariate(self._odds(bot)))
            if fixture.deal != deal:
                deal, is_lucky = fixture.deal, rng.random() < self.luck
            yield (
                fixture.seed,
                fixture.seating,
                tuple([1 + order.index(b) for b in fixture.seating]),
            )

    def true_rating(self, bot: int) -> float:
        """Return the true Elo rating of `bot`, on a scale where the mean of all bots is 0."""
        return 400 * log10(self.odds) * ((bot < self.strong) - self.strong / self.bots)

    def true_rate(self, bot: int) -> float:
        """Return the true win rate of `bot`, averaged over all possible sets of rivals."""
        strong = self.strong - (bot < self.strong)
        weak, rivals = self.bots - 1 - strong, self.players - 1
        own = self._odds(bot)
        return sum(
            comb(strong, n) * comb(weak, rivals - n) * own / (own + n * self.odds + rivals - n)
            for n in range(rivals + 1)
        ) / comb(self.bots - 1, rivals)

    def _odds(self, bot: int) -> float:
        return self.odds if bot < self.strong else 1.0


class Quality(NamedTuple):
    """How good a set of intervals is.

    `coverage` is the share of them that contain the true figure. `width` is their mean width
    divided by the width that the real scatter of the estimates calls for, so 1 is ideal.
    """

    coverage: float
    width: float


def _quality(errors: Sequence[tuple[float, float, float]]) -> Quality:
    """Return the quality of the intervals in `errors`, each of which comes from `_minus_truth`."""
    needed = 2 * Z * pstdev(estimate for estimate, _, _ in errors)
    width = fmean(high - low for _, low, high in errors)
    return Quality(fmean(low <= 0 <= high for _, low, high in errors), width / (needed or 1e-9))


def win_intervals(league: League, stops: Sequence[int], matches: int) -> list[list[Quality]]:
    """Return the quality of the win rates' intervals after each number of games in `stops`.

    Each stop gets a pair, for the strong bots of `league` and for its weak ones, taken over
    `matches` matches.
    """
    rng, errors = Random(4), defaultdict(list)
    truths = list(map(league.true_rate, range(league.bots)))
    for _ in range(matches):
        games = list(islice(league.games(rng), max(stops)))
        for stop in stops:
            rates: defaultdict[int, WinRate] = defaultdict(WinRate)
            for first in range(0, stop, league.players):
                deal = games[first : min(stop, first + league.players)]
                winners = [bots[ranks.index(1)] for _, bots, ranks in deal]
                for bot in deal[0][1]:
                    rates[bot].add_deal(WIN * winners.count(bot), len(deal))
            usual = usual_spread(rates.values())
            for bot, rate in rates.items():
                found = rate.rate, *rate.interval(usual)
                errors[stop, bot < league.strong].append(_minus_truth(found, truths[bot]))
    return [[_quality(errors[stop, is_strong]) for is_strong in (True, False)] for stop in stops]


def comparisons(league: League, games: int, matches: int) -> dict[str, Quality]:
    """Return the quality of the intervals of ratings, and of one bot's lead over another.

    `league` plays `matches` matches of `games` games. For a sample of the bots, the lead in rating
    and in win rate is taken over the next bot, and over the bot half the list away.
    """
    rng, errors = Random(5), defaultdict(list)
    some = range(0, league.bots, 1 + league.bots // 10)
    pairs = [(bot, (bot + by) % league.bots) for bot in some for by in {1, league.bots // 2}]
    for _ in range(matches):
        standings = Standings()
        for seed, bots, ranks in islice(league.games(rng), games):
            standings.add(seed, tuple(map(str, bots)), _outcome(ranks))
        rows = {int(row["name"]): row for row in standings.data()["standings"]}
        for bot, row in rows.items():
            found = row["rating"], row["rating_low"], row["rating_high"]
            errors["rating"].append(_minus_truth(found, league.true_rating(bot)))
        for bot, rival in pairs:
            for key, lead, truth in (
                ("rating", standings.rating_lead, league.true_rating),
                ("win_rate", standings.win_lead, league.true_rate),
            ):
                found = rows[bot][key] - rows[rival][key], *lead(str(bot), str(rival))
                errors[f"{key} lead"].append(_minus_truth(found, truth(bot) - truth(rival)))
    return {kind: _quality(found) for kind, found in errors.items()}


def _minus_truth(found: tuple[float, float, float], truth: float) -> tuple[float, float, float]:
    """Subtract `truth` from `found`, which is an estimate and the two ends of its interval."""
    return found[0] - truth, found[1] - truth, found[2] - truth


def _outcome(ranks: tuple[int, ...]) -> Outcome:
    """Return the outcome of a finished game with these `ranks`, and zero for every score."""
    none = (0,) * len(ranks)
    return Outcome(True, none, (ranks.index(1),), ranks, 0, (), none, none, none, none, ())


def _described(world: World | League) -> str:
    """Return a table's label for `world`: its bots, its players and its settings that are not 0."""
    settings = world._asdict().items()
    effects = [f"{key} {v:g}" for key, v in settings if v and key not in ("bots", "players")]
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


def _cell(quality: Quality) -> str:
    return f"{quality.coverage:.1%} x{quality.width:.2f}"


def _league_rows(matches: int) -> Iterator[list[str]]:
    for shape in (
        (6, 2, 4),
        (6, 3, 5),
        (7, 3, 3),
        (12, 8, 4),
        (12, 6, 2),
        (50, 25, 4),
        (200, 40, 4),
    ):
        for odds, luck in ((3, 0), (3, 0.5), (10, 0), (1000, 0)):
            league = League(*shape, odds, luck)
            # The extra game makes the match stop in the middle of a deal.
            stops = [deals * league.bots + 1 for deals in _DEALS_PER_BOT]
            found = win_intervals(league, stops, max(1, 10 * matches // league.bots))
            for side, name in enumerate(("strong", "weak")):
                rate = f"{league.true_rate(side * league.strong):.1%}"
                yield [_described(league), name, rate, *(_cell(pair[side]) for pair in found)]


def _comparison_rows(matches: int) -> Iterator[list[str]]:
    for shape in ((2, 1, 2), (4, 2, 4), (12, 8, 4), (50, 25, 5), (200, 40, 4)):
        for odds, luck in ((1, 0), (3, 0.5), (30, 0)):
            for deals in (3, 30):
                league = League(*shape, odds, luck)
                found = comparisons(league, deals * league.bots, max(1, 3 * matches // league.bots))
                yield [_described(league), str(deals), *map(_cell, found.values())]


def main(matches: int = 1000) -> None:
    headers = ["95% intervals that cover", "5 deals", "25 deals", "150 deals", "25, by game"]
    print(tabulate(_coverage_rows(matches), headers), end="\n\n")
    headers = [
        "win rates: cover, and width",
        "bots",
        "rate",
        *(f"{n} deals" for n in _DEALS_PER_BOT),
    ]
    print(tabulate(_league_rows(matches), headers), end="\n\n")
    headers = ["cover, and width", "deals each", "rating", "rating lead", "win rate lead"]
    print(tabulate(_comparison_rows(matches), headers), end="\n\n")
    headers = ["verdicts in 3,000 games", "better", "worse", "median games"]
    print(tabulate(_verdict_rows(matches), headers), end="\n\n")
    false_winners = peeking(World("ABBB"), 750, matches)
    print(f"Looking at an interval after every deal names a false winner in {false_winners:.1%}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
