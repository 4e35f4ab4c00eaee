"""Choosing the bots for a tournament's next deal, from the seed and the deals that count so far."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from random import Random

from pr_cli.api.seeds import derived_seed


class Draw:
    """A tally of how often the bots have played and met, from which each deal's bots are drawn.

    `games` has the number of games of each name.
    """

    def __init__(self, names: Iterable[str], players: int, seed: int) -> None:
        self.games = dict.fromkeys(sorted(names), 0)
        self._players = players
        self._seed = seed
        self._meetings: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, line_up: Sequence[str]) -> None:
        """Count a deal of the bots in `line_up`, played from every rotation."""
        table = set(line_up)
        for name in table:
            self.games[name] += self._players
            self._meetings[name].update(table)

    def line_up(self, deal: int, first: str | None = None) -> tuple[str, ...]:
        """Return the names, by seat, for deal number `deal`.

        The bots with the fewest games are chosen, with ties broken by lot. The table is built
        around `first`, which is by default the bot with the fewest games of all.

        By that rule alone, several late entrants would meet only each other, and their ratings
        would say nothing about the rest. So a bot that has met `first` clearly more often than the
        average is chosen last.
        """
        rng = Random(derived_seed("table", self._seed, deal))
        lot = {name: rng.random() for name in self.games}
        first = first or min(lot, key=lambda name: (self.games[name], lot[name]))
        met, others = self._meetings[first], [name for name in lot if name != first]
        usual = 1.25 * sum(met[name] for name in others) / len(others) + 1
        others.sort(key=lambda name: (max(met[name], usual), self.games[name], lot[name]))
        table = list(islice(cycle([first, *others]), self._players))
        # A bot with several seats gets them side by side, so that no rotation repeats a seating.
        order = {name: rng.random() for name in table}
        return tuple(sorted(table, key=order.__getitem__))
