"""A bot that searches like `champion` with a file of weights, for matches between networks."""

from pathlib import Path

from pr_cli import Move, View
from pr_cli.ai.network import Network
from pr_cli.ai.search import Search
from pr_cli.api.game import view_with_chips
from pr_cli.api.weights import SHIPPED, decode
from pr_cli.coach import advice


class Bot:
    """Searches each decision for up to `playouts` playouts, with the weights in the file `weights`.

    Unlike `champion`, it keeps no tree from one decision to the next. So match it against itself
    with the shipped weights, which are the default.
    """

    def __init__(self, weights: str = str(SHIPPED), playouts: int = 200) -> None:
        self._network = Network(decode(Path(weights).read_bytes(), weights).layers)
        self._budget = advice.Budget(playouts)

    def choose(self, view: View) -> list[Move]:
        search = Search(view_with_chips(view), self._network, 0)
        if search.actions > 1:
            advice.spend(self._budget, search, lambda most: advice.run_batch(search, most), True)
        return advice.moves_of(search, search.ranking()[0])
