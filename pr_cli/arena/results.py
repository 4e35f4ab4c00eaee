"""The results that `match` and `score` both report, so that a match and its log cannot disagree."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pr_cli.api.outcome import Outcome
from pr_cli.arena.faults import FaultList
from pr_cli.arena.stats.sequential_test import SequentialTest
from pr_cli.arena.stats.standings import Standings
from pr_cli.core.rng import MAX_SEED
from pr_cli.util.fields import Field


class Results:
    """The standings of some games. Those of one match also have its seed, faults and verdict."""

    def __init__(self, match: Mapping[str, Any] | None) -> None:
        """Start with no games. `match` is the data of a log's `match` line, or None."""
        self.standings = Standings()
        self.faults = FaultList()
        # A fault is listed under its game's number, which only a match with its seats defines.
        self._lists_faults = match is not None and "seats" in match
        self._seed: int | None = None
        self._test: SequentialTest | None = None
        # A missing or invalid setting only leaves out the seed or the verdict.
        with suppress(ValueError):
            if match is not None:
                self._seed = Field(match.get("seed")).integer(0, MAX_SEED)
                first, second = Field(match.get("until_decided")).items()
                self._test = SequentialTest(first.text(), second.text())

    @property
    def decided(self) -> bool:
        """Whether the sequential test of `--until-decided` has reached a verdict."""
        return self._test is not None and self._test.verdict != "undecided"

    def add(self, seed: int, names: tuple[str, ...], outcome: Outcome) -> None:
        """Count a finished game of the deal `seed`, with `names` by seat, that had `outcome`."""
        self.standings.add(seed, names, outcome)
        if outcome.faults:
            self.faults.add(self.standings.games, names, outcome.faults)
        if self._test:
            self._test.add_game(names, outcome.winners)

    def forget_match(self) -> None:
        """Drop the seed, the faults and the verdict, as games from outside the match will come."""
        self._lists_faults = False
        self._seed = self._test = None

    def data(self) -> dict[str, Any]:
        """Return the results as `--format json` prints them."""
        data = self.standings.data()
        if self._seed is not None:
            data["seed"] = self._seed
        if self._lists_faults:
            data["faults"] = self.faults.entries
        if self._test:
            data["verdict"] = self._test.verdict
            data["compared"] = [self._test.first, self._test.second]
        return data
