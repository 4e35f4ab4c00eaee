"""What `match` and `score` both report, so that a match and its log cannot disagree."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pr_cli.api.outcome import Outcome
from pr_cli.arena.stats.sequential_test import SequentialTest
from pr_cli.arena.stats.standings import Standings
from pr_cli.core.rng import MAX_SEED
from pr_cli.util.fields import Field


class Results:
    """The standings, and for the games of one match its seed and any verdict."""

    def __init__(self, match: Mapping[str, Any] | None) -> None:
        """`match` holds the settings of a log's `match` line."""
        self.standings = Standings()
        self._seed: int | None = None
        self._test: SequentialTest | None = None
        # The games speak for themselves, so an edited line costs only what it would have added.
        with suppress(ValueError):
            if match is not None:
                self._seed = Field(match.get("seed")).integer(0, MAX_SEED)
                first, second = Field(match.get("until_decided")).items()
                self._test = SequentialTest(first.text(), second.text())

    @property
    def decided(self) -> bool:
        return self._test is not None and self._test.verdict != "undecided"

    def add(self, seed: int, names: tuple[str, ...], outcome: Outcome) -> None:
        self.standings.add(seed, names, outcome)
        if self._test:
            self._test.add_game(names, outcome.winners)

    def forget_match(self) -> None:
        """Games from elsewhere are to follow, of which the seed and the verdict say nothing."""
        self._seed = self._test = None

    def data(self) -> dict[str, Any]:
        data = self.standings.data()
        if self._seed is not None:
            data["seed"] = self._seed
        if self._test:
            data["verdict"] = self._test.verdict
            data["compared"] = [self._test.first, self._test.second]
        return data
