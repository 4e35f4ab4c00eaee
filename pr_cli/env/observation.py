"""Observations and masks as NumPy arrays."""

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8
from numpy.typing import NDArray

from pr_cli.api.game import Game, View, live_state, shown_state
from pr_cli.core.state import State
from pr_cli.env.actions import ACTIONS
from pr_cli.env.encoding import Rows, cells_of, with_mask
from pr_cli.env.layout import SIZE


def cells_in(rows: Rows) -> NDArray[np.uint8]:
    """Return the observations in `rows`, one to a row, without copying them."""
    return np.asarray(rows.cells).reshape(-1, SIZE)


def masks_in(rows: Rows) -> NDArray[np.int8]:
    """Return a copy of the masks in `rows`, as the int8 that `Discrete.sample` asks for."""
    return np.asarray(rows.masks).view(np.int8).reshape(-1, len(ACTIONS)).copy()


def observation_of(state: State, seat: int, viewer: int) -> NDArray[np.float32]:
    return np.asarray(cells_of(state, seat, viewer), np.float32)


def mask_of(game: Game, seat: int) -> NDArray[np.int8]:
    """Return 1 for each action that `seat` may take in `game`: all 0 unless it is to decide."""
    if seat != game.seat:
        return np.zeros(len(ACTIONS), np.int8)
    return np.asarray(with_mask(vec[u8](), live_state(game)), np.int8)


def encode(view: View) -> NDArray[np.float32]:
    """Return the observation for `view`: only what its seat may know.

    That seat comes first, and the others follow in turn order.
    """
    if not isinstance(view, View):
        raise TypeError("encode takes a view, such as game.view(game.seat)")
    return observation_of(shown_state(view), view.seat, view.seat)
