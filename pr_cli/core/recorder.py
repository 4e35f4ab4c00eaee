"""Recording the moves of a game, from which histories and events are made.

Every move of a game at a table is recorded, and few entries are ever read. So an entry of the
history is one integer rather than an object, and `unpack` reads it when it is needed. The seat, the
forced flag and the tile have a fixed number of low bits, which are checked at import. The move has
all the bits above them, so new verbs need no change here. Entries are never stored on disk, so the
layout is free to change.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.components import NONE, TILE_COUNT
from pr_cli.core.moves import REVEAL
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.state import Observer, State
from pr_cli.core.visibility import EVERYONE, seen_state

# The fields of a history entry, from the lowest bit up. The move comes last, so it has no limit.
_SEAT_MASK: Final = 7
_FORCED_SHIFT: Final = 3
_TILE_SHIFT: Final = 4  # the id of the tile drawn plus 1, or 0 for none
_TILE_MASK: Final = 15
_MOVE_SHIFT: Final = 8

assert max(SETUPS) - 1 <= _SEAT_MASK, "a seat does not fit its field of a history entry"
assert TILE_COUNT <= _TILE_MASK, "a tile does not fit its field of a history entry"


def unpack(entry: int) -> tuple[int, int, bool, int]:
    """Return the fields of the history entry `entry`.

    They are the seat, the move, whether the move was forced, and the tile that it drew or NONE.
    """
    return (
        entry & _SEAT_MASK,
        entry >> _MOVE_SHIFT,
        entry >> _FORCED_SHIFT & 1 == 1,
        (entry >> _TILE_SHIFT & _TILE_MASK) - 1,
    )


class Snapshot:
    """The state just before `move`, or before a step that had no move (`move` is then NONE).

    Compare it with the next snapshot, or with the live state, to see what the move or step did.
    """

    def __init__(self, before: State, move: i64, forced: bool) -> None:
        self.before = before
        self.move = move
        self.forced = forced


class Recorder(Observer):
    """An observer that keeps the players' moves in `history`, forced ones included.

    With `takes_snapshots` it also keeps a `Snapshot` before every move and every step without one.
    """

    def __init__(self, takes_snapshots: bool) -> None:
        self._takes_snapshots = takes_snapshots
        self.history: list[int] = []
        # The moves that seats chose, and a `reveal` for each tile turned up. Playing these keeps
        # a copy of the game in step.
        self.inputs: list[int] = []
        self.snapshots: list[Snapshot] = []
        self.tiles_turned_up: i64 = 0

    def note_move(self, state: State, move: i64, forced: bool) -> None:
        if move != NONE and not state.step.is_chance:
            flag: i64 = 1 if forced else 0
            self.history.append(move << _MOVE_SHIFT | flag << _FORCED_SHIFT | state.seat)
            if not forced:
                self.inputs.append(move)
        if self._takes_snapshots:
            self.snapshots.append(Snapshot(seen_state(state, EVERYONE), move, forced))

    def note_tile_turned_up(self, tile: i64) -> None:
        self.inputs.append(REVEAL + tile)
        self.tiles_turned_up += 1

    def note_draw(self, tile: i64) -> None:
        self.history[-1] |= int((tile + 1) << _TILE_SHIFT)
