"""Running a match: games come back in order, and go to the log and the standings."""

import signal
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import islice
from typing import Any, Final

from pr_cli.api.rules import Rules
from pr_cli.arena.executors.batches import Executor, play_in_order
from pr_cli.arena.executors.local import MAX_JOBS, open_local_executor
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.plan import Plan, plan_match, whole_number
from pr_cli.arena.results import Results
from pr_cli.logs.lines import match_line
from pr_cli.logs.writer import LogWriter, create_log
from pr_cli.util.files import FilePath
from pr_cli.util.signals import intercepting_endings
from pr_cli.util.text import plural

_TOO_MANY_FAULTS: Final = 10  # games, if they are also more than half of the bot's


class Match:
    """`faulted` counts each bot's games with a fault in this run; `stopped` says why it gave up."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.results = Results(plan.settings())
        self.faulted: Counter[str] = Counter()
        self.stopped: str | None = None
        self._played: Counter[str] = Counter()

    @property
    def games(self) -> int:
        """How many are finished, those of an earlier run included."""
        return self.results.standings.games

    @property
    def is_over(self) -> bool:
        return self.games == self.plan.games or self.results.decided or self.stopped is not None

    def play(
        self, executor: Executor, log: LogWriter | None, observe: Callable[[PlayedGame], None]
    ) -> None:
        """Play what is left. However it ends, the results are those of the log's whole games."""
        if self.is_over:
            return
        fixtures = islice(self.plan.fixtures(), self.games, None)
        for run in play_in_order(executor, fixtures, self.games + 1, self.plan.games):
            with _uninterrupted():
                for played in run:
                    # A write for each game keeps a gzip log's bytes the same for any batches.
                    if log:
                        log.write(played.lines)
                    self._count(played)
                    observe(played)
                    if self.is_over:
                        return

    def _count(self, played: PlayedGame) -> None:
        names = self.plan.names(played.fixture)
        self.results.add(played.fixture.seed, names, played.outcome)
        self._played.update(set(names))
        for name in dict.fromkeys([names[fault.seat] for fault in played.outcome.faults]):
            self.faulted[name] += 1
            faulted, games = self.faulted[name], self._played[name]
            if faulted >= _TOO_MANY_FAULTS and 2 * faulted > games and not self.is_over:
                self.stopped = (
                    f"{name} keeps faulting ({faulted} of its {games} games), so the match was "
                    f"stopped after {self.games:,} of {self.plan.games:,} games"
                )


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C, so that no game is half counted. A second one gets through."""
    held: list[int] = []

    def hold(_usual: object, number: int, _frame: object) -> None:
        if held:
            raise KeyboardInterrupt
        held.append(number)

    with intercepting_endings(hold):
        yield
    for number in held:
        signal.raise_signal(number)


def begin_log(plan: Plan, path: FilePath) -> LogWriter:
    with ExitStack() as stack:
        log = stack.enter_context(create_log(path))
        log.write(match_line(plan.settings()))
        stack.pop_all()
    return log


def run_match(
    seats: Iterable[object],
    *,
    games: int,
    players: int | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    jobs: int | None = None,
    position: Mapping[str, Any] | None = None,
    log: FilePath | None = None,
) -> dict[str, Any]:
    """Play a match, and return what `pr-cli match --format json` prints.

    A seat is a spelling, as on the command line, or a function of a view. One that cannot be
    imported by name, such as a lambda, runs in this process alone. Faults are counted and warned
    of; anything else that is wrong raises ValueError.
    """
    plan = plan_match(
        seats, games=games, players=players, seed=seed, rules=rules, position=position
    )
    jobs = None if jobs is None else whole_number(jobs, "jobs", 1, MAX_JOBS)
    match = Match(plan)
    first_faults: dict[str, str] = {}
    replayed: list[int] = []

    def observe(played: PlayedGame) -> None:
        number = played.fixture.number
        for fault in played.outcome.faults:
            name = plan.names(played.fixture)[fault.seat]
            first_faults.setdefault(name, f"game {number} ({fault.kind}): {fault.message}")
        if played.replayed and not played.outcome.faults:
            replayed.append(number)

    with (
        open_local_executor(RunSettings(plan, logged=log is not None), jobs) as executor,
        nullcontext() if log is None else begin_log(plan, log) as writer,
    ):
        match.play(executor, writer, observe)
    # Warnings may be set to raise, so they wait until nothing can be lost.
    messages = [
        f"{name} faulted in {plural(match.faulted[name], 'game')}, first in {fault}"
        for name, fault in first_faults.items()
    ]
    for message in filter(None, [*messages, *map(lost_worker, replayed), match.stopped]):
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return match.results.data()


def lost_worker(game: int) -> str:
    return f"game {game} lost its worker, and was played again in isolation with no fault"
