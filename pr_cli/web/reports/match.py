"""The report on a match: who wins, and how each bot plays."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from math import floor
from typing import Any, NamedTuple

from pr_cli.arena.stats.standings import Standings
from pr_cli.logs.fingerprint import fingerprint
from pr_cli.logs.game_kinds import GameKind, kind_of
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.row_names import RowNames
from pr_cli.text.results.game_kinds import kind_line
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.web.charts import ticks
from pr_cli.web.page import render
from pr_cli.web.reports.by_round import RoundTally
from pr_cli.web.reports.examples import Source
from pr_cli.web.reports.play_style import PlayStyle, add_game, style_rows
from pr_cli.web.reports.setups import Setups

_MAX_BARS = 50


class Spread(NamedTuple):
    """The histogram of one bot's final scores.

    A bar's height is the share of the bot's games in it, scaled so that the tallest bar of any bot
    is 1.
    """

    bars: list[tuple[int, int, float]]  # each bar's lowest score, count and height
    lowest: float
    median: float
    highest: float


class Spreads(NamedTuple):
    """Every bot's histogram, on one scale.

    `bar_width` is how many scores a bar covers. `axis` has each label's place, as a share of the
    width, and its score.
    """

    by_bot: dict[str, Spread]
    bar_width: int
    axis: list[tuple[float, int]]


class _Tally:
    """The running totals of the finished games of one kind."""

    def __init__(self) -> None:
        self._standings, self._setups, self._rounds = Standings(), Setups(), RoundTally()
        self._styles: defaultdict[str, PlayStyle] = defaultdict(PlayStyle)
        self._seen: set[int] = set()
        self._copies = 0

    def add(self, source: Source, names: tuple[str, ...]) -> None:
        """Count the game of `source` for the bots in `names`, unless it repeats an earlier one."""
        game = source.game
        if (identity := fingerprint(game, names)) in self._seen:
            self._copies += 1
        else:
            self._seen.add(identity)
            self._standings.add(game.deal_seed, names, game.outcome)
            add_game([self._styles[name] for name in names], source)
            self._setups.add(game)
            self._rounds.add(game, names)

    def data(self) -> dict[str, Any]:
        """Return everything that the template shows about these games."""
        data = self._standings.data()
        bots = {row["name"]: self._styles[row["name"]] for row in data["standings"]}
        return {
            **data,
            **style_rows(bots.values()),
            "bots": bots,
            "setups": self._setups,
            "round_charts": self._rounds.charts(list(bots)),
            "copies": self._copies,
            "spreads": _spreads({name: bot.scores for name, bot in bots.items()}),
        }


def match_page(games: Iterable[tuple[str, LoggedGame]]) -> str:
    """Return the HTML report on `games`, with a separate part for each kind of game.

    Each game comes with the name of its log, and `games` is iterated only once. Unfinished games
    are only counted. Raise InputError if no game is finished.
    """
    row_names = RowNames(warn)
    tallies: defaultdict[GameKind, _Tally] = defaultdict(_Tally)
    unfinished = 0
    for log, game in games:
        if game.outcome.finished:
            tallies[kind_of(game)].add(Source(log, game), row_names.of(game, log))
        else:
            unfinished += 1
    if not tallies:
        raise InputError("none of the games is finished; to see one of them, add --game K")
    kinds = [{"kind": kind_line(kind), **tally.data()} for kind, tally in tallies.items()]
    names = dict.fromkeys(name for kind in kinds for name in kind["bots"])
    return render(
        "reports/match.html",
        ["reports/report.css"],
        ["reports/copy.js"],
        kinds=kinds,
        names=names,
        unfinished=unfinished,
    )


def _spreads(scores: dict[str, Counter[float]]) -> Spreads:
    """Return the histograms for `scores`, which has how often each bot got each score.

    A score with a fraction, which a bid can cause, is rounded down to find its bar.
    """
    low, high = floor(min(map(min, scores.values()))), floor(max(map(max, scores.values())))
    width = (high - low) // _MAX_BARS + 1
    starts = range(low, high + 1, width)
    binned = {name: [0] * len(starts) for name in scores}
    for name, counts in scores.items():
        for score, seats in counts.items():
            binned[name][(floor(score) - low) // width] += seats
    tallest = max(max(bins) / sum(bins) for bins in binned.values())
    by_bot = {}
    for name, counts in scores.items():
        full = counts.total() * tallest
        bars = [
            (start, seats, seats / full) for start, seats in zip(starts, binned[name], strict=True)
        ]
        by_bot[name] = Spread(bars, min(counts), _median(counts), max(counts))
    span = len(starts) * width
    axis = [((tick - low + 0.5) / span, tick) for tick in ticks(low, high)]
    return Spreads(by_bot, width, axis)


def _median(counts: Counter[float]) -> float:
    """Return the median of the scores in `counts`, or the lower one if two are in the middle."""
    scores = sorted(counts)
    up_to = list(accumulate(counts[score] for score in scores))
    return scores[bisect_left(up_to, counts.total() / 2)]
