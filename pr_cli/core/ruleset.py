"""All that stays the same throughout a game: a format's rulings, the options, and the figures."""

from collections.abc import Mapping
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.buildings import (
    FACTORY,
    PLACE_NAMES,
    PRINTED_COST,
    PRINTED_VP,
    UNIVERSITY,
    sets_of_buildings,
)
from pr_cli.core.components import CORN
from pr_cli.core.formats import FORMATS, Format
from pr_cli.core.player_counts import SETUPS, Setup

BID_STEPS: Final[i64] = 4  # bids are in quarter points, which add up exactly as floats too

Figures = Mapping[str, Any]  # house rules: numbers by keys such as "cost.harbor" (HOU-1)


def balancing(players: int) -> dict[str, int]:
    """Return the house rules that the option `balanced` stands for with `players` seats (BAL-1)."""
    setup = SETUPS[players]
    with_corn = [seat for seat in range(players) if setup.starting_tiles[seat] == CORN]
    return {
        "cost.factory": PRINTED_COST[UNIVERSITY],
        "cost.university": PRINTED_COST[FACTORY],
        **{f"doubloons.P{seat + 1}": setup.doubloons - 1 for seat in with_corn},
    }


def _by_place(figures: Figures, kind: str, printed: vec[i64]) -> vec[i64]:
    """Return a copy of `printed`, an array by place, with the house rules in `figures` applied.

    `kind` is the first part of the keys that apply, such as "cost" for "cost.harbor".
    """
    changed = printed[:]
    for place, name in enumerate(PLACE_NAMES):
        changed[place] = figures.get(f"{kind}.{name}", printed[place])
    return changed


def _by_seat(figures: Figures, kind: str, players: int, printed: int) -> list[Any]:
    """Return for each seat its house rule in `figures`, or `printed` if it has no such rule.

    `kind` is the first part of the keys that apply, such as "bid" for "bid.P1".
    """
    return [figures.get(f"{kind}.P{seat + 1}", printed) for seat in range(players)]


class Ruleset:
    """The options and figures of one game, with its house rules applied.

    The caller has already checked `house`. `setup` has the printed figures, so read anything that a
    house rule can change from the ruleset itself. `cost`, `vp` and `copies` are by building,
    `doubloons` and `bid_steps` by seat. `costing_up_to[n]` is the set of buildings that cost at
    most `n`.
    """

    def __init__(
        self,
        players: int,
        format: int,
        nobles: bool,
        balanced: bool,
        open_scores: bool,
        house: Figures,
    ) -> None:
        setup = SETUPS[players]
        self.players: i64 = players
        self.setup: Setup = setup
        self.format: Format = FORMATS[format]
        self.roles: i64 = setup.roles  # the set of roles on the table
        self.nobles = nobles
        self.balanced = balanced
        self.open_scores = open_scores
        self.house = house

        figures = {**balancing(players), **house} if balanced else house
        cost = _by_place(figures, "cost", PRINTED_COST)
        self.cost: vec[i64] = cost
        self.vp: vec[i64] = _by_place(figures, "vp", PRINTED_VP)
        self.copies: vec[i64] = _by_place(figures, "copies", setup.copies)
        self.doubloons = vec[i64](_by_seat(figures, "doubloons", players, setup.doubloons))
        bids = _by_seat(figures, "bid", players, 0)
        self.bid_steps = vec[i64]([int(bid * BID_STEPS) for bid in bids])
        self.chips: i64 = figures.get("supply.vp", setup.chips)
        colonists: i64 = figures.get("supply.colonists", setup.colonists)
        if nobles and self.format.replaced_colonist_stays:  # X2-3
            colonists += 1
        self.colonists: i64 = colonists  # in the supply, once the ship has its first load
        self.colonists_end_the_game = not nobles or self.format.colonists_end_nobles_games

        self.highest_cost: i64 = max([int(each) for each in cost])
        self.costing_up_to = sets_of_buildings(
            self.highest_cost + 1, lambda building, most: cost[building] <= most
        )
