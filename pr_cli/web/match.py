"""The report on a match: who wins, and how each bot plays."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from math import floor
from typing import NamedTuple

from pr_cli.arena.stats.standings import Standings
from pr_cli.logs.fingerprint import fingerprint
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.row_names import RowNames
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.web.charts import ticks
from pr_cli.web.examples import Source
from pr_cli.web.page import render
from pr_cli.web.play_style import PlayStyle, add_game, style_rows
from pr_cli.web.setups import Setups

_MOST_BARS = 50


class Spread(NamedTuple):
    """A histogram. A bar's height is a share of the tallest bar of any bot."""

    bars: list[tuple[int, int, float]]  # the lowest score, the seats, the height
    lowest: float
    median: float
    highest: float


class Spreads(NamedTuple):
    by_bot: dict[str, Spread]
    bar_width: int
    axis: list[tuple[float, int]]


def match_page(games: Iterable[tuple[str, LoggedGame]]) -> str:
    """The page for these games, each with the name of its log. They are read once."""
    standings, setups, row_names = Standings(), Setups(), RowNames(warn)
    styles: defaultdict[str, PlayStyle] = defaultdict(PlayStyle)
    seen: set[int] = set()
    unfinished = copies = 0
    for log, game in games:
        if not game.outcome.finished:
            unfinished += 1
            continue
        names = row_names.of(game, log)
        if (identity := fingerprint(game, names)) in seen:
            copies += 1
        else:
            seen.add(identity)
            standings.add(game.seed, names, game.outcome)
            add_game([styles[name] for name in names], Source(log, game))
            setups.add(game)
    if not styles:
        raise InputError("none of the games is finished; to see one of them, add --game K")
    data = standings.data()
    bots = {row["name"]: styles[row["name"]] for row in data["standings"]}
    return render(
        "match.html",
        ["match.css"],
        ["copy.js"],
        **data,
        **style_rows(bots.values()),
        bots=bots,
        setups=setups,
        unfinished=unfinished,
        copies=copies,
        spreads=_spreads({name: bot.scores for name, bot in bots.items()}),
    )


def _spreads(scores: dict[str, Counter[float]]) -> Spreads:
    """Histograms on one scale. The fraction that a bid leaves is dropped."""
    low, high = floor(min(map(min, scores.values()))), floor(max(map(max, scores.values())))
    width = (high - low) // _MOST_BARS + 1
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
    """The lower of two middle scores, found without listing them all."""
    scores = sorted(counts)
    up_to = list(accumulate(counts[score] for score in scores))
    return scores[bisect_left(up_to, counts.total() / 2)]
