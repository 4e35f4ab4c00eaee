"""Each bot's mean money, output and points by round, beside those of the winners of its games.

Games differ in length, so a round's mean covers only the games that reached that round. The bot and
the winners are averaged over the same games, so the gap between them is always a fair one. A line
stops at the last round that at least half of the bot's games reached, since later means would
describe only the long games. A separate last point has the means at the end of all the games.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pr_cli.logs.games import LoggedGame
from pr_cli.logs.rounds import Progress, SeatRound, mean_progress, play_rounds
from pr_cli.web.charts import Chart, line_chart, ticks

_TITLES = {"doubloons": "Money", "output": "Output", "score": "Points"}
_LAST_ROUND_AT = 0.87  # as a share of a chart's width, which leaves room for the games' end


class Means(NamedTuple):
    """The mean figures of a `bot` and of the `winners`, in the games that reached `round`.

    `round` is None for the means at the end of all the bot's games. `seats` is the number of seats
    that the bot had in those games.
    """

    round: int | None
    seats: int
    bot: Progress
    winners: Progress


class BotRounds(NamedTuple):
    """One bot's `means`, of which the last is for the games' end, and its `charts` by title.

    Each chart has two lines, the bot's and the winners', with a point for each of `means`.
    """

    means: list[Means]
    charts: dict[str, Chart]


class RoundCharts(NamedTuple):
    """The charts of every bot, on the same scales. `axis` has each label's x and its round."""

    by_bot: dict[str, BotRounds]
    axis: list[tuple[float, int]]


class _Sums:
    """The sums from which one `Means` is worked out."""

    def __init__(self) -> None:
        self.seats = 0
        self._bot, self._winners = [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]

    def add(self, row: SeatRound, winners: Progress) -> None:
        self.seats += 1
        self._bot[0] += row.doubloons
        self._bot[1] += row.output
        self._bot[2] += row.score
        self._winners[0] += winners.doubloons
        self._winners[1] += winners.output
        self._winners[2] += winners.score

    def means(self, round: int | None) -> Means:
        bot = Progress(*[total / self.seats for total in self._bot])
        winners = Progress(*[total / self.seats for total in self._winners])
        return Means(round, self.seats, bot, winners)


class RoundTally:
    """The running totals of every bot by round. A bot that has two seats in a game counts twice."""

    def __init__(self) -> None:
        # By the bot's name, and then by round, with None for the end of the game.
        self._sums: defaultdict[str, defaultdict[int | None, _Sums]]
        self._sums = defaultdict(lambda: defaultdict(_Sums))

    def add(self, game: LoggedGame, names: Sequence[str]) -> None:
        """Count the finished `game` for the bots in `names`, except for those that forfeited it."""
        forfeits = game.outcome.forfeits
        bots = {seat: self._sums[name] for seat, name in enumerate(names) if seat not in forfeits}
        if not bots:
            return
        for seats in play_rounds(game.start(), game.moves):
            winners = mean_progress(seats, game.outcome.winners)
            for seat, sums in bots.items():
                sums[seats[seat].round].add(seats[seat], winners)
        for seat, sums in bots.items():
            sums[None].add(seats[seat], winners)

    def charts(self, names: Sequence[str]) -> RoundCharts:
        """Return the charts of the bots in `names`, without any that forfeited all their games."""
        means = {name: _shown_means(self._sums[name]) for name in names if name in self._sums}
        everyones = [each for own in means.values() for each in own]
        rounds = [each.round for each in everyones if each.round is not None]
        first, last = min(rounds, default=1), max(rounds, default=1)

        def x_of(round: int | None) -> float:
            return 1 if round is None else _LAST_ROUND_AT * (round - first) / max(last - first, 1)

        def chart(own: list[Means], figure: int) -> Chart:
            values = [side[figure] for each in everyones for side in (each.bot, each.winners)]
            samples = [(x_of(each.round), (each.bot[figure], each.winners[figure])) for each in own]
            return line_chart(samples, max(values), min(values))

        titles = [_TITLES[figure] for figure in Progress._fields]
        by_bot = {
            name: BotRounds(own, {title: chart(own, at) for at, title in enumerate(titles)})
            for name, own in means.items()
        }
        return RoundCharts(by_bot, [(x_of(round), round) for round in ticks(first, last)])


def _shown_means(sums: Mapping[int | None, _Sums]) -> list[Means]:
    """Return the means of the rounds that half of a bot's games reached, and then of their end."""
    rounds = sorted(round for round in sums if round is not None)
    common = [round for round in rounds if 2 * sums[round].seats >= sums[None].seats]
    return [sums[round].means(round) for round in (*common, None)]
