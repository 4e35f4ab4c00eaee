"""The history that a recorder keeps."""

import pytest

from pr_cli import Rules
from pr_cli.api.rules import starting_state
from pr_cli.core.components import COFFEE, CORN, NONE
from pr_cli.core.moves import MOVE_LIMIT
from pr_cli.core.recorder import Recorder, unpack


@pytest.mark.parametrize("move", [0, 2047, 2048, MOVE_LIMIT - 1])
@pytest.mark.parametrize(
    ("seat", "forced", "tile"), [(0, False, NONE), (4, True, COFFEE), (3, False, CORN)]
)
def test_an_entry_gives_back_what_was_noted_whatever_the_moves_number(move, seat, forced, tile):
    state, recorder = starting_state(5, 0, Rules()), Recorder(False)
    state.seat = seat
    recorder.note_move(state, move, forced)
    if tile != NONE:
        recorder.note_draw(tile)
    assert [unpack(entry) for entry in recorder.history] == [(seat, move, forced, tile)]
