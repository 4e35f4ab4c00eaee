"""Counting what each seat earns, produces and loses as a game goes on, for the coach's reasons.

The counts are read off the changes that the rules make to the acting player, so no price or
building's effect is repeated here.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core import scoring, storage, trader
from pr_cli.core.bits import contains, first, rest
from pr_cli.core.buildings import PLACE_COUNT
from pr_cli.core.components import BUILDER, CAPTAIN, CRAFTSMAN, GOOD_COUNT, NONE, PROSPECTOR
from pr_cli.core.moves import POST
from pr_cli.core.player import Player
from pr_cli.core.rounds import CHOOSE_ROLE
from pr_cli.core.state import PHASE_OVER, Observer, State, Step

# The indexes of one seat's figures. These count what has happened since the tally began.
INCOME: Final[i64] = 0  # doubloons from any source
ROLE_INCOME: Final[i64] = 1  # doubloons that lay on roles, and the prospector's
SALES_INCOME: Final[i64] = 2
PRODUCTION_INCOME: Final[i64] = 3  # doubloons that buildings pay in the craftsman's phase
DISCOUNTS: Final[i64] = 4  # the costs of the buildings bought, less the doubloons paid
SHIPPING_POINTS: Final[i64] = 5
BARRELS_PRODUCED: Final[i64] = 6
BARRELS_SPOILED: Final[i64] = 7
# These say what the seat has now.
BUILDING_POINTS: Final[i64] = 8
BONUS_POINTS: Final[i64] = 9
COLONISTS: Final[i64] = 10
NOBLES: Final[i64] = 11
# Add the id of a good to each of these.
PRODUCED: Final[i64] = 12
SPOILED: Final[i64] = PRODUCED + GOOD_COUNT
UNSOLD: Final[i64] = SPOILED + GOOD_COUNT  # turns in which the trading house refused its best good
UNSHIPPED: Final[i64] = UNSOLD + GOOD_COUNT  # captain's phases in which the ships left it some
# Add the id of a building to this. The figure is 1 if the seat owns that building.
OWNED: Final[i64] = UNSHIPPED + GOOD_COUNT
FIGURES_PER_SEAT: Final[i64] = OWNED + PLACE_COUNT


def _dearest_good(player: Player) -> i64:
    """Return the good with the highest price that `player` holds, or NONE."""
    for good in range(GOOD_COUNT - 1, -1, -1):
        if player.goods[good] > 0:
            return good
    return NONE


class Tally(Observer):
    """An observer that counts what happens to each of `players` seats."""

    def __init__(self, players: i64) -> None:
        self._figures = vec[i64]([0] * (players * FIGURES_PER_SEAT))
        # The step that was last begun, with its seat and what that seat had before it.
        self._step: Step = PHASE_OVER
        self._seat: i64 = 0
        self._doubloons: i64 = 0
        self._chips: i64 = 0
        self._city: i64 = 0
        self._goods = vec[i64]([0] * GOOD_COUNT)

    def note_move(self, state: State, move: i64, forced: bool) -> None:
        is_new_turn = state.step is not self._step or state.seat != self._seat
        self._count_step(state)
        player = state.player
        self._step, self._seat = state.step, state.seat
        self._doubloons, self._chips, self._city = player.doubloons, player.chips, player.city
        for good in range(GOOD_COUNT):
            self._goods[good] = player.goods[good]
        if state.step is trader.TRADE:
            dearest = _dearest_good(player)
            is_unsold = dearest != NONE and move != POST + dearest
            if is_unsold and not contains(trader.sellable(state, player), dearest):
                self._add(UNSOLD + dearest, 1)
        elif state.step is storage.KEEP and is_new_turn:
            for good in range(GOOD_COUNT):
                self._add(UNSHIPPED + good, min(player.goods[good], 1))

    def _add(self, figure: i64, amount: i64) -> None:
        self._figures[self._seat * FIGURES_PER_SEAT + figure] += amount

    def _count_step(self, state: State) -> None:
        """Count what the step that was last begun has changed, now that it has led to `state`."""
        step, player = self._step, state.players[self._seat]
        if step is PHASE_OVER:
            return
        self._step = PHASE_OVER
        doubloons = player.doubloons - self._doubloons
        self._add(INCOME, max(doubloons, 0))
        if step is CHOOSE_ROLE or step.role == PROSPECTOR:
            self._add(ROLE_INCOME, doubloons)
        elif step is trader.TRADE:
            self._add(SALES_INCOME, doubloons)
        elif step is storage.KEEP:
            self._count_barrels(player, SPOILED, BARRELS_SPOILED)
        elif step.role == CAPTAIN:
            self._add(SHIPPING_POINTS, player.chips - self._chips)
        elif step.role == CRAFTSMAN:
            self._add(PRODUCTION_INCOME, doubloons)
            self._count_barrels(player, PRODUCED, BARRELS_PRODUCED)
        elif step.role == BUILDER:
            built = player.city & ~self._city
            self._add(DISCOUNTS, doubloons + (state.ruleset.cost[first(built)] if built else 0))

    def _count_barrels(self, player: Player, by_good: i64, in_all: i64) -> None:
        """Add the barrels that `player` gained or lost to the figures `by_good` and `in_all`."""
        for good in range(GOOD_COUNT):
            change = player.goods[good] - self._goods[good]
            barrels = max(change, -change)
            self._add(by_good + good, barrels)
            self._add(in_all, barrels)

    def figures(self, state: State) -> list[int]:
        """Return the figures of each seat in turn, for the game that has reached `state`."""
        self._count_step(state)
        figures = self._figures[:]
        for seat in range(state.ruleset.players):
            player, start = state.players[seat], seat * FIGURES_PER_SEAT
            figures[start + BUILDING_POINTS] = scoring.building_vp(state.ruleset, player)
            figures[start + BONUS_POINTS] = scoring.bonus(player)
            figures[start + COLONISTS] = player.workers - player.nobles
            figures[start + NOBLES] = player.nobles
            city = player.city
            while city:
                figures[start + OWNED + first(city)] = 1
                city = rest(city)
        return [int(figure) for figure in figures]
