"""A view as one array of numbers."""

import numpy as np
from numpy.typing import NDArray

from pr_cli.api.game import View, view_as_state
from pr_cli.env.encoding import cells_of
from pr_cli.env.layout import HIGHEST


def encode(view: View) -> NDArray[np.float32]:
    """What the view's seat may know, with that seat first and the others in turn order."""
    if not isinstance(view, View):
        raise TypeError("encode takes a view, such as game.view(game.seat)")
    cells = np.asarray(cells_of(view_as_state(view), view.seat), np.float32)
    return np.minimum(cells, HIGHEST, out=cells)
