"""Small positions, and moves in the public notation, so that a test reads like its rule."""

import pytest

from pr_cli import Game, IllegalMove
from pr_cli.core.formats import NEWEST_FORMAT

GOODS = ("corn", "indigo", "sugar", "tobacco", "coffee")
TILES = (*GOODS, "quarry", "forest")
NEW_BUILDINGS = (
    *("aqueduct", "forest-house", "black-market", "storehouse", "guesthouse", "trading-post"),
    *("church", "small-wharf", "lighthouse", "specialty-factory", "library", "union-hall"),
    *("cloister", "statue"),
)
NOBLE_BUILDINGS = (
    *("land-office", "chapel", "hunting-lodge", "zoning-office", "royal-supplier", "villa"),
    *("jeweler", "royal-garden"),
)
# These leave one space of a city free.
ELEVEN_SPACES = (
    *("guild-hall", "residence", "fortress", "small-indigo-plant", "small-sugar-mill"),
    *("indigo-plant", "sugar-mill", "tobacco-storage"),
)


def player(*active, empty=(), colonists=(), nobles=(), island=(), **keys):
    """A player of a position, who owns every building and tile that is named or worked.

    An `active` building has one colonist. `island` holds tiles beyond those with a worker.
    """
    colonists = {**dict.fromkeys(active, 1), **dict(colonists)}
    nobles, island, city = dict(nobles), dict(island), list(empty)
    for place, count in [*colonists.items(), *nobles.items()]:
        if place in TILES:
            island[place] = island.get(place, 0) + count
        elif place != "san-juan" and place not in city:
            city.append(place)
    return {"city": city, "island": island, "colonists": colonists, "nobles": nobles, **keys}


def barrels(**goods):
    """A player who owns only these barrels."""
    return {"goods": goods}


def ships(**cargo):
    """The ships of three players, loaded from the smallest up: `ships(corn=2)`."""
    loads = zip((4, 5, 6), cargo.items(), strict=False)
    return [{"size": size, "good": good, "load": load} for size, (good, load) in loads]


def held(counts):
    """Counts without their zeros."""
    return {name: count for name, count in counts.items() if count}


class Scenario:
    """A game from a position. It reads as a `Game`, and beyond that as P1's `View`.

    Seats not given own nothing. The buildings owned or named `in_play` are in play, and the nobles
    come with their buildings.
    """

    def __init__(self, *players, seats=3, in_play=(), rules=(), seed=1, **keys):
        named = {*in_play, *(name for owner in players for name in owner.get("city", ()))}
        nobles = bool(named & set(NOBLE_BUILDINGS)) or any(p.get("nobles") for p in players)
        rules = {"buildings": sorted(named), "nobles": nobles, **dict(rules)}
        everyone = [*players, *[{}] * (seats - len(players))]
        position = {"format": NEWEST_FORMAT, "rules": rules, "players": everyone, **keys}
        self.game = Game.from_position(position, seed=seed)

    def __getattr__(self, name):
        return getattr(self.game if hasattr(Game, name) else self.game.view(0), name)

    def play(self, *moves):
        """A move may name the seat that has to be deciding: "P2: pass"."""
        for move in moves:
            seat, _, text = move.rpartition(": ")
            assert seat in ("", self.turn), f"{move}, but {self.turn} decides among {self.legal}"
            self.game.play(text)
        return self

    def refusal(self, move):
        with pytest.raises(IllegalMove) as caught:
            self.game.play(move)
        return str(caught.value)

    def each(self, key):
        """One key of every player, such as "vp"."""
        return [owner[key] for owner in self.game.position()["players"]]

    @property
    def turn(self):
        return f"P{self.game.seat + 1}"

    @property
    def asks(self):
        """Who decides what: "P2 captain"."""
        return f"{self.turn} {self.game.decision}"

    @property
    def workers(self):
        """How many colonists and nobles each player has."""
        sorts = zip(self.each("colonists"), self.each("nobles"), strict=True)
        return [sum(colonists.values()) + sum(nobles.values()) for colonists, nobles in sorts]

    p1 = property(lambda self: self.game.view(0).me)
    p2 = property(lambda self: self.game.view(1).me)
    p3 = property(lambda self: self.game.view(2).me)
