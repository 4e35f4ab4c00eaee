"""How each bot plays, over any number of games, in memory that grows with the bots alone."""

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
_FEWEST_DEALS_FOR_A_TREND = 10


class Share:
    """So many seats, and their wins. Those in a row that have one seed are of one deal."""

    def __init__(self) -> None:
        self.seats = self._won = self._deals = 0
        self._earlier_deals = WinRate()
        self._seed: int | None = None
        self._won_in_deal = self._seats_in_deal = 0

    def add(self, seed: int, won: int) -> None:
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
        return self._won / (self.seats * WIN)

    def trend(self, usual: float) -> str:
        """Whether these seats clearly won at a rate "above" or "below" the usual one, else ""."""
        low, high = self._wins().interval()
        if self._deals < _FEWEST_DEALS_FOR_A_TREND or low <= usual <= high or self.rate == usual:
            return ""
        return "above" if self.rate > usual else "below"

    def _wins(self) -> WinRate:
        wins = copy(self._earlier_deals)
        if self._seats_in_deal:
            wins.add_deal(self._won_in_deal, self._seats_in_deal)
        return wins


@attrs.define
class PlayStyle:
    """One bot's. What its stand-in did after a fault is not counted as its choice.

    Buildings are counted only in the games that it `completed`. In a forfeited one it had no time
    to buy the later ones, and could not win with the earlier ones.
    """

    scores: Counter[float] = attrs.Factory(Counter)
    by_seat: defaultdict[tuple[int, int], Share] = attrs.Factory(lambda: defaultdict(Share))
    roles: list[Counter[str]] = attrs.Factory(lambda: [Counter() for _ in STAGES])
    completed: Share = attrs.Factory(Share)
    offered: Counter[str] = attrs.Factory(Counter)
    bought: defaultdict[str, Share] = attrs.Factory(lambda: defaultdict(Share))
    buying_rounds: Counter[str] = attrs.Factory(Counter)
    examples: Examples = attrs.Factory(Examples)


def add_game(bots: Sequence[PlayStyle], source: Source) -> None:
    """Count a finished game into the styles, which go by seat."""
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
    """The headings of the tables of roles and buildings, in the game's order."""
    picked = {role for bot in bots for stage in bot.roles for role in stage}
    offered = {building for bot in bots for building in bot.offered}
    return {
        "stages": STAGES,
        "roles": [role for role in ROLE_NAMES if role in picked],
        "buildings": [building for building in BUILDING_IDS if building in offered],
    }


def _buildings_in_play(game: LoggedGame) -> list[str]:
    picks = list(takewhile(lambda logged: logged.move.verb in ("reveal", "draft"), game.moves))
    return list(game.after(len(picks)).view(0).supply.buildings)


def _add_roles(bots: Sequence[PlayStyle], game: LoggedGame) -> None:
    own_moves = [len(game.moves)] * len(bots)
    for fault in reversed(game.faults):
        own_moves[fault.seat] = fault.moves
    for made, (round, seat, move, _) in enumerate(game.moves):
        if move.role and made < own_moves[seat]:
            stage = (round - 1) * len(STAGES) // game.outcome.rounds
            bots[seat].roles[stage][move.role.removesuffix("-2")] += 1
