"""Standings, built up from finished games. Memory grows with the bots, and not with the games."""

from collections import Counter, defaultdict
from copy import copy
from itertools import permutations
from typing import Any, Final

from pr_cli.api.outcome import Outcome
from pr_cli.arena.stats.deals import DealFinishes, DealSample, Finish
from pr_cli.arena.stats.intervals import WIN, WinRate, usual_spread
from pr_cli.arena.stats.rating_intervals import RatingIntervals
from pr_cli.arena.stats.ratings import Ratings
from pr_cli.arena.stats.win_difference import BotWinRate, win_difference
from pr_cli.core.components import ENDING_NAMES

SOURCES: Final = ("chips", "building_vp", "bonus", "nobles")
"""The sources of a score, as attributes of an `Outcome` and keys of a row."""

_DIGITS: Final = 4
_MAX_PENDING_FINISHES: Final = 1024


class _BotTotals:
    """The totals of all the seats that have one name."""

    def __init__(self) -> None:
        self.games = self.seats = self.faults = 0
        self.chips = self.building_vp = self.bonus = self.nobles = 0
        self.score = self.bid = 0.0
        self.decisions = self.left_to_auto = 0
        self.win_rate = WinRate()
        self.won_in_deal = self.seats_in_deal = 0

    def close_deal(self) -> None:
        """Add the current deal to the win rate, and start a new deal."""
        self.win_rate.add_deal(self.won_in_deal, self.seats_in_deal)
        self.won_in_deal = self.seats_in_deal = 0

    def wins_so_far(self) -> WinRate:
        """Return a copy of the win rate that includes the current, unclosed deal."""
        win_rate = copy(self.win_rate)
        if self.seats_in_deal:
            win_rate.add_deal(self.won_in_deal, self.seats_in_deal)
        return win_rate

    def row(self, wins: BotWinRate, fit: RatingIntervals) -> dict[str, Any]:
        """Return the bot's row of the standings, from its win rate `wins` and the ratings `fit`."""
        name, win_rate, low, high = wins
        rating_low, rating_high = fit.interval(name)
        return {
            "name": name,
            "games": self.games,
            "seats": self.seats,
            "win_rate": win_rate,
            "win_low": round(low, _DIGITS),
            "win_high": round(high, _DIGITS),
            "mean_score": round(self.score / self.seats, _DIGITS),
            **{key: round(getattr(self, key) / self.seats, _DIGITS) for key in SOURCES},
            "rating": _rounded_rating(fit.ratings[name]),
            "faults": self.faults,
            "rating_low": _rounded_rating(rating_low),
            "rating_high": _rounded_rating(rating_high),
            "bid": round(self.bid / self.seats, _DIGITS) or 0.0,
            "auto": round(self.left_to_auto / self.decisions, _DIGITS) if self.decisions else None,
        }


def _rounded_rating(rating: float) -> float:
    return round(rating, 1) or 0.0  # never -0.0


class Standings:
    """The win rates, ratings and other totals of the games added so far.

    Seats with the same name share a row. Consecutive games with the same seed count as one deal.
    """

    def __init__(self) -> None:
        self.games = 0
        self._rounds = 0
        self._bots: defaultdict[str, _BotTotals] = defaultdict(_BotTotals)
        self._seed = 0  # of the current deal
        self._deal: dict[Finish, int] = {}
        self._sample = DealSample()
        self._in_deal: set[str] = set()  # the names in the current deal
        self._endings: Counter[str] = Counter()
        self._ratings = Ratings()
        self._fit: RatingIntervals | None = None
        self._games_by_size: Counter[int] = Counter()
        self._won_by_seat: Counter[tuple[int, int]] = Counter()  # by size of table, and seat
        # By pair of names: 2 for each time that the first finished ahead, and 1 for each tie.
        self._halves_ahead: Counter[tuple[str, str]] = Counter()
        # Most games repeat an earlier one's seating and ranks, so these are counted in bulk.
        self._finishes: Counter[Finish] = Counter()

    def add(self, seed: int, names: tuple[str, ...], outcome: Outcome) -> None:
        """Count a finished game of the deal `seed`, with `names` by seat, that had `outcome`."""
        outcome = outcome.as_earned()
        bots, bid, borrowed = self._bots, outcome.bid, outcome.borrowed
        if seed != self._seed:
            self._close_deal()
            self._seed = seed
        self._fit = None
        self._in_deal.update(names)
        self.games += 1
        self._rounds += outcome.rounds
        for ending in outcome.end:
            self._endings[ending] += 1
        for name in set(names):
            bots[name].games += 1
        for seat, name in enumerate(names):
            bot = bots[name]
            bot.seats += 1
            bot.seats_in_deal += 1
            bot.score += outcome.scores[seat]
            bot.chips += outcome.chips[seat]
            bot.building_vp += outcome.building_vp[seat]
            bot.bonus += outcome.bonus[seat]
            bot.nobles += outcome.nobles[seat]
            bot.bid += bid[seat]
            if borrowed:
                bot.decisions += borrowed.decisions[seat]
                bot.left_to_auto += borrowed.auto[seat]
        for fault in outcome.faults:
            bots[names[fault.seat]].faults += 1
        for seat in outcome.winners:
            share = WIN // len(outcome.winners)
            bots[names[seat]].won_in_deal += share
            self._won_by_seat[len(names), seat] += share
        finish = names, outcome.ranks
        self._deal[finish] = self._deal.get(finish, 0) + 1
        self._finishes[finish] += 1
        if len(self._finishes) >= _MAX_PENDING_FINISHES:
            self._count_finishes()

    def data(self) -> dict[str, Any]:
        """Return the standings as JSON data, best win rate first. See docs/standings.md."""
        fit = self._fitted()
        rows = [self._bots[name].row(wins, fit) for name, wins in self.win_rates().items()]
        rows.sort(key=lambda row: (-row["win_rate"], -row["rating"], row["name"]))
        names = [row["name"] for row in rows]
        return {
            "games": self.games,
            "standings": rows,
            "head_to_head": {name: self._head_to_head(name, names) for name in names},
            "by_seat": [self._by_seat(players) for players in sorted(self._games_by_size)],
            "endings": {ending: self._endings[ending] for ending in ENDING_NAMES},
            "mean_rounds": round(self._rounds / self.games, _DIGITS) if self.games else None,
        }

    def win_rates(self) -> dict[str, BotWinRate]:
        """Return each bot's win rate with its 95% interval, by name."""
        wins = {name: bot.wins_so_far() for name, bot in self._bots.items()}
        usual = usual_spread(wins.values())
        return {
            name: BotWinRate(name, won.rate, *won.interval(usual)) for name, won in wins.items()
        }

    def win_lead(self, name: str, rival: str) -> tuple[float, float]:
        """Return the 95% interval of the win rate of `name` minus that of `rival`.

        Both bots must have played.
        """
        rates = self.win_rates()
        return win_difference(rates[name], rates[rival], self._sampled_deals())

    def rating_lead(self, name: str, rival: str) -> tuple[float, float]:
        """Return the 95% interval of the rating of `name` minus that of `rival`.

        Both bots must have played.
        """
        return self._fitted().lead(name, rival)

    def is_rated_clearly_above(self, name: str, rival: str) -> bool:
        """Return whether the 95% interval of the rating lead of `name` over `rival` is above 0.

        That can be true although the two bots' own intervals overlap.
        """
        return self.rating_lead(name, rival)[0] > 0

    def _close_deal(self) -> None:
        """Add the current deal to its bots' win rates and to the sample, and start a new deal."""
        while self._in_deal:
            self._bots[self._in_deal.pop()].close_deal()
        if self._deal:
            self._sample.add(self._seed, self._deal)
            self._deal.clear()

    def _sampled_deals(self) -> list[DealFinishes]:
        """Return the sample of deals, with the current, unclosed deal taken into account."""
        sample = copy(self._sample)
        if self._deal:
            sample.add(self._seed, self._deal)
        return list(sample)

    def _fitted(self) -> RatingIntervals:
        """Return the ratings, which are fitted again only after a game has been added."""
        if self._fit is None:
            self._count_finishes()
            deals = {name: bot.wins_so_far().deals for name, bot in self._bots.items()}
            self._fit = RatingIntervals(self._ratings, deals, self._sampled_deals())
        return self._fit

    def _count_finishes(self) -> None:
        """Count the games waiting in `_finishes` into the ratings and the other totals of ranks.

        Those totals are the head-to-head counts and the number of games of each table size.
        """
        for (names, ranks), times in self._finishes.items():
            self._games_by_size[len(names)] += times
            self._ratings.add(names, ranks, times)
            for (name, rank), (rival, place) in permutations(zip(names, ranks, strict=True), 2):
                self._halves_ahead[name, rival] += times * ((rank < place) + (rank <= place))
        self._finishes.clear()

    def _head_to_head(self, name: str, names: list[str]) -> dict[str, float]:
        """Return the share of meetings in which `name` finished ahead of each of `names`.

        A tie counts as half. Bots that `name` never met are left out.
        """
        halves = self._halves_ahead
        met = {rival: halves[name, rival] + halves[rival, name] for rival in names if rival != name}
        return {rival: round(halves[name, rival] / n, _DIGITS) for rival, n in met.items() if n}

    def _by_seat(self, players: int) -> dict[str, Any]:
        """Return the number of games with `players` seats, and each seat's win rate in them."""
        games = self._games_by_size[players]
        rates = [self._won_by_seat[players, seat] / (WIN * games) for seat in range(players)]
        return {"players": players, "games": games, "win_rate": [round(r, _DIGITS) for r in rates]}
