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
# The fields of an `Outcome` that hold a seat's score and its sources.
_POINT_FIELDS = ("scores", "chips", "building_vp", "bonus", "nobles")


@attrs.frozen
class Forfeit:
    """A seat's forfeit of a game, through a bot's fault or a player's resignation.

    `kind` is one of FAULT_KINDS. `moves` is the number of logged moves before the decision at which
    it happened. `points` is None until `with_points` fills in the seat's score and its sources at
    that moment, in the order of `_POINT_FIELDS`.
    """

    seat: int
    kind: str
    message: str
    moves: int
    points: tuple[float, ...] | None = attrs.field(default=None, eq=False, repr=False)


class Borrowed(NamedTuple):
    """How much the bots of one game relied on pr-cli's own bots.

    `decisions` counts each seat's moves outside the mayor phase, and `auto` how many of those it
    left to `greedy`. `network` lists the seats of tournament entrants that used the shipped
    network.
    """

    decisions: tuple[int, ...]
    auto: tuple[int, ...]
    network: tuple[int, ...] = ()


def with_points(fault: Forfeit, game: Game) -> Forfeit:
    """Return `fault` with its seat's points in `game`, which stands at the moment of the fault."""
    outcome = outcome_of(game)
    return attrs.evolve(
        fault, points=tuple([getattr(outcome, key)[fault.seat] for key in _POINT_FIELDS])
    )


def after_undo(faults: Iterable[Forfeit], moves: int) -> list[Forfeit]:
    """Return `faults` as they stand after an undo that leaves only the first `moves` moves.

    No forfeit is taken back. One that came later counts as made at that point.
    """
    return [attrs.evolve(fault, moves=min(fault.moves, moves)) for fault in faults]


@attrs.frozen
class Outcome:
    """The result of a game, or its standing so far if it is not `finished`.

    `scores`, `ranks` and the sources of a score have an item for each seat. A score is the sum of
    `chips`, `building_vp`, `bonus`, `nobles` and `bid`, which is 0 or less. Ranks count from 1,
    seats that tie share the better rank, and a seat that forfeited ranks last and cannot win.
    `winners` lists seats, and `end` the conditions for the game's end that were met.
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
    # For each large building: its seat, its id, and its bonus, which is None if it has no worker.
    large_buildings: tuple[tuple[int, int, int | None], ...] = ()
    borrowed: Borrowed | None = attrs.field(default=None, eq=False)  # None if not counted
    tie_breaks: tuple[int, ...] = ()  # each seat's doubloons plus barrels

    @property
    def bid(self) -> tuple[float, ...]:
        """What each seat's bid, a house rule, adds to its score: 0 or less."""
        return self._bid or (0,) * len(self.scores)

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The seats that forfeited."""
        return tuple(sorted({fault.seat for fault in self.faults}))

    def as_earned(self) -> "Outcome":
        """Return this outcome without the points that `greedy` added in seats that had faulted."""
        if not self.faults:
            return self
        columns: dict[str, Any] = {key: list(getattr(self, key)) for key in _POINT_FIELDS}
        for fault in reversed(self.faults):
            for column, points in zip(columns.values(), fault.points or (), strict=False):
                column[fault.seat] = points
        columns = {key: tuple(column) for key, column in columns.items()}
        return attrs.evolve(self, **columns)


def _large_buildings(players: list[Player]) -> Iterator[tuple[int, int, int | None]]:
    """Yield the items of `Outcome.large_buildings` for `players`."""
    for seat, player in enumerate(players):
        for building in ids_in(player.city & LARGE):
            if CIRCLES[building]:
                is_occupied = contains(player.occupied, building)
                yield seat, building, scoring.bonus_of(player, building) if is_occupied else None


def outcome_of(
    game: Game, faults: Iterable[Forfeit] = (), borrowed: Borrowed | None = None
) -> Outcome:
    """Return the outcome of `game` as if it ended now, with the seats of `faults` ranked last.

    `borrowed`, which says how much the bots relied on pr-cli's own, is stored in the outcome as is.
    """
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
        tie_breaks=tuple(map(scoring.tie_break, players)),
    )
