"""What `match` says on stderr: a progress bar on a terminal, faults as they come, and timings."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Final, Self

from pr_cli.api.outcome import Forfeit
from pr_cli.arena.executors.runner import PlayedGame
from pr_cli.arena.match import Match, lost_worker
from pr_cli.seats.stopwatch import duration
from pr_cli.util.output import print_notice
from pr_cli.util.text import plural

_FAULTS_SHOWN: Final = 3  # for each bot


class Progress:
    """A context in which the progress of `match` is printed.

    `how_to_see` returns the command with which a user can look into a fault.
    """

    def __init__(self, match: Match, how_to_see: Callable[[PlayedGame, Forfeit], str]) -> None:
        self._match = match
        self._how_to_see = how_to_see
        self._earlier_games = match.games
        self._began = time.perf_counter()
        self._faults: Counter[str] = Counter()
        self._decisions: Counter[str] = Counter()
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._bar: Any = None

    def __enter__(self) -> Self:
        if sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            done, total = self._match.games, self._match.plan.games
            self._bar = tqdm(initial=done, total=total, unit="game", leave=False, smoothing=0)
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def observe(self, played: PlayedGame) -> None:
        """Count the game `played` and its times, and print its faults."""
        if self._bar is not None:
            self._bar.update()
        fixture = played.fixture
        for seat, stopwatch in enumerate(played.stopwatches):
            name = self._match.plan.names(fixture)[seat]
            self._decisions[name] += stopwatch.decisions
            self._seconds[name] += stopwatch.total
        for fault in played.outcome.faults:
            self._print_fault(played, fault)
        if played.replayed:
            self._print(f"warning: {lost_worker(fixture.number)}")

    def print_timings(self) -> None:
        games, seconds = self._match.games - self._earlier_games, time.perf_counter() - self._began
        if games:
            print_notice(f"{plural(games, 'game')} in {duration(seconds)}.")
            times = [
                f"{name} {duration(self._seconds[name] / decisions)}"
                for name, decisions in sorted(self._decisions.items())
                if decisions
            ]
            print_notice(f"Time a move: {', '.join(times) or 'no move was timed'}.")

    def _print_fault(self, played: PlayedGame, fault: Forfeit) -> None:
        fixture = played.fixture
        name = self._match.plan.names(fixture)[fault.seat]
        self._faults[name] += 1
        if self._faults[name] <= _FAULTS_SHOWN:
            self._print(
                f"game {fixture.number}: P{fault.seat + 1} {name} forfeits ({fault.kind}): "
                f"{fault.message}\nTo see it: {self._how_to_see(played, fault)}\n"
            )
        elif self._faults[name] == _FAULTS_SHOWN + 1:
            self._print(f"Further faults of {name} are counted, but not shown.")

    def _print(self, message: str) -> None:
        with nullcontext() if self._bar is None else self._bar.external_write_mode(sys.stderr):
            print_notice(message)
