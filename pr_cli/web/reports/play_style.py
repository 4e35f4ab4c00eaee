"""Statistics on how each bot plays: its scores, the roles it picks and the buildings it buys.

Only totals and a few example games are kept, so memory does not grow with the number of games.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from itertools import takewhile

import attrs

from pr_cli.arena.stats.intervals import WIN, WinRate
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.core.components import ROLE_NAMES
from pr_cli.logs.games import LoggedGame
from pr_cli.web.reports.examples import Examples, Source

STAGES = ("Early", "Middle", "Late")
_MIN_DEALS_FOR_A_TREND = 10


class WinTally:
    """A count of the `seats` that a bot played in some set of games, and of its wins in them.

    The games of one deal are not independent, so the interval of the win rate is worked out by
    deal. Seats that are added one after another with the same seed count as one deal.
    """

    def __init__(self) -> None:
        self.seats = self._won = self._deals = 0
        self._earlier_deals = WinRate()
        self._seed: int | None = None
        self._won_in_deal = self._seats_in_deal = 0

    def add(self, seed: int, won: int) -> None:
        """Count one seat of the deal with this `seed`. `won` is its share of a win, out of WIN."""
        if seed != self._seed:
            self._earlier_deals = self._wins()
            self._seed, self._won_in_deal, self._seats_in_deal = seed, 0, 0
            self._deals += 1
        self.seats += 1
        self._seats_in_deal += 1
        self._won += won
        self._won_in_deal += won

    @property
    def rate(self) -> float:
        """Return the wins per seat, from 0 to 1."""
        return self._won / (self.seats * WIN)

    def trend(self, usual: float) -> str:
        """Return "above" or "below" if the win rate clearly differs from `usual`, and else ""."""
        low, high = self._wins().interval()
        if self._deals < _MIN_DEALS_FOR_A_TREND or low <= usual <= high or self.rate == usual:
            return ""
        return "above" if self.rate > usual else "below"

    def _wins(self) -> WinRate:
        """Return the wins by deal, including the deal that is still being added."""
        wins = copy(self._earlier_deals)
        if self._seats_in_deal:
            wins.add_deal(self._won_in_deal, self._seats_in_deal)
        return wins


@attrs.define
class PlayStyle:
    """The totals of one bot. Moves that its stand-in made after a fault are not counted.

    `by_seat` is keyed by the number of players and the seat. `roles` has the bot's picks in each of
    the STAGES of a game. `completed` covers the games that it did not forfeit. For each building,
    `offered` counts the games in which it was in play, `bought` covers those in which the bot
    bought it, and `buying_rounds` is the sum of the rounds of those purchases.

    Buildings are counted only in completed games. In a forfeited game the bot had no time to buy
    the late buildings, and could not win with the early ones.
    """

    scores: Counter[float] = attrs.Factory(Counter)
    by_seat: defaultdict[tuple[int, int], WinTally] = attrs.Factory(lambda: defaultdict(WinTally))
    roles: list[Counter[str]] = attrs.Factory(lambda: [Counter() for _ in STAGES])
    completed: WinTally = attrs.Factory(WinTally)
    offered: Counter[str] = attrs.Factory(Counter)
    bought: defaultdict[str, WinTally] = attrs.Factory(lambda: defaultdict(WinTally))
    buying_rounds: Counter[str] = attrs.Factory(Counter)
    examples: Examples = attrs.Factory(Examples)


def add_game(bots: Sequence[PlayStyle], source: Source) -> None:
    """Add the finished game of `source` to `bots`, which has the totals of the bot in each seat."""
    game, outcome = source.game, source.game.outcome.as_earned()
    offered, bought = _buildings_in_play(game), game.bought()
    for seat, bot in enumerate(bots):
        won = WIN // len(outcome.winners) if seat in outcome.winners else 0
        bot.scores[outcome.scores[seat]] += 1
        bot.by_seat[len(bots), seat].add(game.deal_seed, won)
        bot.examples.add_finish(source, seat)
        if seat not in outcome.forfeits:
            bot.completed.add(game.deal_seed, won)
            bot.offered.update(offered)
            bot.buying_rounds.update(bought[seat])
            for building in bought[seat]:
                bot.bought[building].add(game.deal_seed, won)
    for fault in outcome.faults:
        bots[fault.seat].examples.add_fault(source, fault)
    _add_roles(bots, game)


def style_rows(bots: Collection[PlayStyle]) -> dict[str, Sequence[str]]:
    """Return the stages, roles and buildings that the tables about `bots` need, in game order."""
    picked = {role for bot in bots for stage in bot.roles for role in stage}
    offered = {building for bot in bots for building in bot.offered}
    return {
        "stages": STAGES,
        "roles": [role for role in ROLE_NAMES if role in picked],
        "buildings": [building for building in BUILDING_IDS if building in offered],
    }


def _buildings_in_play(game: LoggedGame) -> list[str]:
    """Return the buildings that were for sale in `game`, after its draft if it had one."""
    picks = list(takewhile(lambda logged: logged.move.verb in ("reveal", "draft"), game.moves))
    return list(game.after(len(picks)).view(0).supply.buildings)


def _add_roles(bots: Sequence[PlayStyle], game: LoggedGame) -> None:
    """Count the roles that each of `bots` picked in `game` before any fault, by stage."""
    own_moves = [len(game.moves)] * len(bots)
    for fault in reversed(game.faults):
        own_moves[fault.seat] = fault.moves
    for made, (round, seat, move, _) in enumerate(game.moves):
        if move.role and made < own_moves[seat]:
            stage = (round - 1) * len(STAGES) // game.outcome.rounds
            bots[seat].roles[stage][move.role.removesuffix("-2")] += 1
