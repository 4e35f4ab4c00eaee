"""Who sits at a tournament's next deal. That depends only on the deals that count so far."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from random import Random

from pr_cli.api.seeds import derived_seed


class Draw:
    def __init__(self, names: Iterable[str], players: int, seed: int) -> None:
        self.games = dict.fromkeys(sorted(names), 0)
        self._players = players
        self._seed = seed
        self._meetings: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, line_up: Sequence[str]) -> None:
        """A deal, played from every rotation."""
        table = set(line_up)
        for name in table:
            self.games[name] += self._players
            self._meetings[name].update(table)

    def line_up(self, deal: int, first: str | None = None) -> tuple[str, ...]:
        """Those who have played least, by lot; `first` sits in any case.

        Several late entrants would then meet only each other, and their ratings would say nothing
        of the rest. So whoever has met the first of them clearly more than others have must wait.
        """
        rng = Random(derived_seed("table", self._seed, deal))
        lot = {name: rng.random() for name in self.games}
        first = first or min(lot, key=lambda name: (self.games[name], lot[name]))
        met, others = self._meetings[first], [name for name in lot if name != first]
        usual = 1.25 * sum(met[name] for name in others) / len(others) + 1
        others.sort(key=lambda name: (max(met[name], usual), self.games[name], lot[name]))
        table = list(islice(cycle([first, *others]), self._players))
        # Where there are too few to fill it, twins sit side by side, so that no rotation repeats.
        order = {name: rng.random() for name in table}
        return tuple(sorted(table, key=order.__getitem__))
