"""Monte Carlo tree search, short enough to copy and change.

Each playout guesses the order of the hidden tiles, and follows the most promising choices through
the positions in the tree. It adds the first new position to the tree, and estimates who will win
from there. The bot makes the choice that was tried most often.
"""

from math import inf, sqrt
from time import perf_counter

from pr_cli import Game, Move, View

DEFAULT_PLAYOUTS = 400
EXPLORATION = 0.08  # the weight of the bonus for choices that have been tried little
GREEDY_ROUNDS = 2  # how far `estimate` plays on
# How many ways to place all colonists are tried. One colonist a move would make the tree too deep.
PLACEMENTS = 4
DECISIONS_AHEAD = 40  # One decision may take the time left divided by this.

Choice = Move | tuple[Move, ...]


class Node:
    """A position in the tree, with its `choices`.

    `visits` counts how often each choice was tried, and `totals` sums the chances of winning that
    it gave the seat that decides here.
    """

    def __init__(self, game: Game) -> None:
        self.choices: list[Choice] = [*(game.placements(PLACEMENTS) or game.legal)]
        self.visits = dict.fromkeys(self.choices, 0)
        self.totals = dict.fromkeys(self.choices, 0.0)

    def most_promising(self) -> Choice:
        """Return an untried choice, or else the best on average, with a bonus for few visits."""
        visits, bonus = self.visits, EXPLORATION * sqrt(sum(self.visits.values()))
        return max(visits, key=lambda c: (self.totals[c] + bonus) / visits[c] if visits[c] else inf)


def estimate(game: Game) -> list[float]:
    """Return each seat's chance of winning `game`, which is played on in the process.

    The result is the mean of the network's estimates now and after some greedy play. Both are often
    wrong, but not in the same way.
    """
    now = game.evaluate()
    game.playout(policy="greedy", rounds=GREEDY_ROUNDS)
    return [(first + later) / 2 for first, later in zip(now, game.evaluate(), strict=True)]


def explore(game: Game, tree: dict[bytes, Node]) -> list[float]:
    """Run one playout from `game`, add it to `tree`, and return each seat's chance of winning."""
    if game.over:
        return game.evaluate()
    node = tree.get(key := game.key())
    if node is None:
        tree[key] = Node(game)
        return estimate(game)
    seat, choice = game.seat, node.most_promising()
    game.play(choice)
    chances = explore(game, tree)
    node.visits[choice] += 1
    node.totals[choice] += chances[seat]
    return chances


class Bot:
    """Searches each decision for `playouts` playouts or `time` seconds, whichever runs out first.

    Every choice gets at least one. Without `time`, the same seed gives the same game.
    """

    def __init__(self, playouts: int | None = None, time: float | None = None) -> None:
        for name, limit in ("playouts", playouts), ("time", time):
            if limit is not None and not (type(limit) in (int, float) and 0 < limit < inf):
                raise ValueError(f"{name} must be a number above 0, not {limit!r}")
        self.playouts = playouts or (inf if time else DEFAULT_PLAYOUTS)
        self.time = time or inf

    def choose(self, view: View) -> Choice:
        deadline = perf_counter() + min(self.time, (view.time_left or inf) / DECISIONS_AHEAD)
        game = view.sample()
        root = Node(game)
        tree, played = {game.key(): root}, 0
        while len(root.choices) > 1:
            explore(view.sample(), tree)
            played += 1
            has_tried_all = played >= len(root.choices)
            if has_tried_all and (played >= self.playouts or perf_counter() >= deadline):
                break
        return max(root.choices, key=lambda choice: (root.visits[choice], root.totals[choice]))
