"""How a game came out, or how it stands if it is unfinished."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, get_args

import attrs

from pr_cli.api.game import Game, game_as_seen
from pr_cli.core import scoring
from pr_cli.core.bits import contains, ids_in
from pr_cli.core.buildings import CIRCLES, LARGE
from pr_cli.core.player import Player
from pr_cli.core.visibility import EVERYONE

FaultKind = Literal["error", "illegal", "timeout", "crash"]
RESIGNED = "resigned"  # a player's own choice, at a hosted table
FAULT_KINDS: tuple[str, ...] = (*get_args(FaultKind), RESIGNED)
_POINTS = ("scores", "chips", "building_vp", "bonus", "nobles")


@attrs.frozen
class Forfeit:
    """A seat's fault. `moves` is how many logged moves led to the decision that it failed.

    `points` are the seat's score and its sources at that moment, once `with_points` has added them.
    """

    seat: int
    kind: str
    message: str
    moves: int
    points: tuple[float, ...] | None = attrs.field(default=None, eq=False, repr=False)


class Borrowed(NamedTuple):
    """How much of their play the bots of one game have borrowed from pr-cli's own.

    By seat, `decisions` counts its moves outside the mayor phase, and `auto` those that it left to
    `greedy`. `network` lists the seats of entrants that used the shipped network.
    """

    decisions: tuple[int, ...]
    auto: tuple[int, ...]
    network: tuple[int, ...] = ()


def with_points(fault: Forfeit, game: Game) -> Forfeit:
    """Return `fault` with the points that its seat has in `game`, which is at that fault."""
    outcome = outcome_of(game)
    return attrs.evolve(fault, points=tuple([getattr(outcome, key)[fault.seat] for key in _POINTS]))


def after_undo(faults: Iterable[Forfeit], moves: int) -> list[Forfeit]:
    """A forfeit stands when only so many moves are left, and then counts as made there."""
    return [attrs.evolve(fault, moves=min(fault.moves, moves)) for fault in faults]


@attrs.frozen
class Outcome:
    """Tuples go by seat, but `winners`, `end` and `faults`.

    A score is the sum of `chips`, `building_vp`, `bonus`, `nobles` and `bid`, which is 0 or less.
    Ranks count from 1, seats that tie share the better rank, and a seat that faulted ranks last
    and cannot win.
    """

    finished: bool
    scores: tuple[float, ...]
    winners: tuple[int, ...]
    ranks: tuple[int, ...]
    rounds: int
    end: tuple[str, ...]
    chips: tuple[int, ...]
    building_vp: tuple[int, ...]
    bonus: tuple[int, ...]
    nobles: tuple[int, ...]
    faults: tuple[Forfeit, ...]
    _bid: tuple[float, ...] = ()  # empty if no seat has one
    # The seat, the building, and its bonus, which is None if it has no worker.
    large_buildings: tuple[tuple[int, int, int | None], ...] = ()
    borrowed: Borrowed | None = attrs.field(default=None, eq=False)  # if that was counted

    @property
    def bid(self) -> tuple[float, ...]:
        return self._bid or (0,) * len(self.scores)

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The seats that faulted."""
        return tuple(sorted({fault.seat for fault in self.faults}))

    def as_earned(self) -> "Outcome":
        """Return this outcome without the points that `greedy` added in seats that had faulted."""
        if not self.faults:
            return self
        columns: dict[str, Any] = {key: list(getattr(self, key)) for key in _POINTS}
        for fault in reversed(self.faults):
            for column, points in zip(columns.values(), fault.points or (), strict=False):
                column[fault.seat] = points
        columns = {key: tuple(column) for key, column in columns.items()}
        return attrs.evolve(self, **columns)


def _large_buildings(players: list[Player]) -> Iterator[tuple[int, int, int | None]]:
    for seat, player in enumerate(players):
        for building in ids_in(player.city & LARGE):
            if CIRCLES[building]:
                is_occupied = contains(player.occupied, building)
                yield seat, building, scoring.bonus_of(player, building) if is_occupied else None


def outcome_of(
    game: Game, faults: Iterable[Forfeit] = (), borrowed: Borrowed | None = None
) -> Outcome:
    """The outcome as if the game ended now."""
    faults = tuple(faults)
    state = game_as_seen(game, EVERYONE)
    players, ruleset = list(state.players), state.ruleset
    bids = list(ruleset.bid_steps)
    out = {fault.seat for fault in faults}
    standings = {
        seat: scoring.standing(state, seat) for seat in range(len(players)) if seat not in out
    }
    best_first = sorted(standings.values(), reverse=True)
    ranks = [
        len(players) if seat in out else 1 + best_first.index(standings[seat])
        for seat in range(len(players))
    ]
    return Outcome(
        finished=game.over,
        scores=tuple(game.scores),
        winners=tuple([seat for seat in standings if ranks[seat] == 1]),
        ranks=tuple(ranks),
        rounds=game.round,
        end=tuple(game.end),
        chips=tuple([player.chips for player in players]),
        building_vp=tuple([scoring.building_vp(ruleset, player) for player in players]),
        bonus=tuple(map(scoring.bonus, players)),
        nobles=tuple([player.nobles for player in players]),
        faults=faults,
        borrowed=borrowed,
        bid=tuple([scoring.as_points(-steps) for steps in bids]) if any(bids) else (),
        large_buildings=tuple(_large_buildings(players)),
    )
