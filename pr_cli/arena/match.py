"""Running a match: playing its games in order, and adding each to the log and the standings."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from itertools import islice
from typing import Any, Final

from pr_cli.arena.executors.batches import Executor, play_in_order
from pr_cli.arena.executors.runner import PlayedGame
from pr_cli.arena.expectations import Expectation
from pr_cli.arena.faults import NO_FAULTS
from pr_cli.arena.plan import Plan, plan_match
from pr_cli.arena.results import Results
from pr_cli.arena.resuming import logged_settings, plan_to_resume, resume_match
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.lines import match_line
from pr_cli.logs.reader import Warn
from pr_cli.logs.writer import LogWriter, create_log
from pr_cli.util.checks import Check, raise_failures
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath
from pr_cli.util.signals import deferrable_endings
from pr_cli.util.text import plural

# The default numbers of games. Both are multiples of 120, after which two to five bots have sat in
# every order equally often.
GAMES: Final = 600
GAMES_UNTIL_DECIDED: Final = 12_000
_MIN_FAULTED_GAMES_TO_STOP: Final = 10


def faults_mostly(faulted: int, games: int) -> bool:
    """Return whether `faulted`, a bot's games with a fault, are more than half of its `games`."""
    return 2 * faulted > games


def keeps_faulting(faulted: int, games: int) -> bool:
    """Return whether a bot with a fault in `faulted` of its `games` is too broken to play on."""
    return faulted >= _MIN_FAULTED_GAMES_TO_STOP and faults_mostly(faulted, games)


class Match:
    """A match in progress: its plan, and the results so far.

    `faulted` counts, by name, the games of this run in which a bot faulted. `stopped` is the
    message that says why the match was given up, or None.
    """

    # The indexes of bots that are there only to be measured against. They may fault in every game,
    # or else no one could show that a change has mended them.
    baselines: tuple[int, ...] = ()

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.results = Results(plan.settings())
        self.faulted: Counter[str] = Counter()
        self.stopped: str | None = None
        self._played: Counter[str] = Counter()

    @property
    def games(self) -> int:
        """The number of finished games, including those of an earlier run."""
        return self.results.standings.games

    @property
    def is_over(self) -> bool:
        return self.games == self.plan.games or self.results.decided or self.stopped is not None

    def play(
        self, executor: Executor, log: LogWriter | None, observe: Callable[[PlayedGame], None]
    ) -> None:
        """Play the remaining games on `executor`, write each to `log`, and pass it to `observe`.

        Even after an error or Ctrl-C, the results count exactly the games that are whole in the
        log.
        """
        with deferrable_endings() as uninterrupted:  # so that no game is half counted
            for run in self._runs(executor):
                with uninterrupted():
                    for played in run:
                        # A write for each game keeps a gzip log's bytes the same for any batches.
                        if log:
                            log.write(played.lines)
                        self.count_played(played)
                        observe(played)
                        if self.is_over:
                            return

    def _runs(self, executor: Executor) -> Iterator[list[PlayedGame]]:
        """Play the remaining games on `executor`, and yield them in order, a few at a time."""
        if not self.is_over:
            fixtures = islice(self.plan.fixtures(), self.games, None)
            yield from play_in_order(executor, fixtures, self.games + 1, self.plan.games)

    def count_logged(self, game: LoggedGame) -> None:
        """Add `game`, which an earlier run finished and logged, to the results."""
        self.results.add(game.seed, tuple(game.names), game.outcome)

    def check_faults(self) -> Check:
        """Return the check that no bot faulted in this run. Games of earlier runs do not count."""
        if not self.faulted:
            return Check(NO_FAULTS, True, "no bot faulted in this run")
        counts = [f"{name} faulted in {plural(n, 'game')}" for name, n in self.faulted.items()]
        message = self.stopped or "; ".join(counts)
        return Check(NO_FAULTS, False, message, self.results.faults.text())

    def count_played(self, played: PlayedGame) -> None:
        """Add `played` to the results, and stop the match if one of its bots keeps faulting."""
        names = self.plan.names(played.fixture)
        self.results.add(played.fixture.seed, names, played.outcome)
        self._played.update(set(names))
        bots = {
            names[fault.seat]: played.fixture.seating[fault.seat] for fault in played.outcome.faults
        }
        for name, bot in bots.items():
            self.faulted[name] += 1
            faulted, games = self.faulted[name], self._played[name]
            if keeps_faulting(faulted, games) and bot not in self.baselines and not self.is_over:
                self.stopped = (
                    f"{name} keeps faulting ({faulted} of its {games} games), so the match was "
                    f"stopped after {self.games:,} of {self.plan.games:,} games"
                )


def plan_for(
    seats: Iterable[object],
    log: FilePath | None,
    resume: bool,
    *,
    games: object,
    seed: object,
    until_decided: bool,
    **table: Any,
) -> Plan:
    """Return the plan for a new match of `seats`, or with `resume` for the match in `log`.

    If `games` or `seed` is None, it comes from the resumed log, or else gets its default. With
    `until_decided`, the match stops once one of its first two different bots proves the stronger,
    and `games` has another default, `GAMES_UNTIL_DECIDED`. `table` has the other keywords of
    `plan_match`, such as `players`, `rules` and `position`.

    Raise InputError if the log is of a different match.
    """
    if resume and log is None:
        raise InputError("--resume needs the --log FILE of the match")
    earlier = logged_settings(log) if resume and log is not None else None
    if games is None:
        games = earlier.games if earlier else GAMES_UNTIL_DECIDED if until_decided else GAMES
    seed = earlier.seed if earlier and seed is None else seed
    plan = plan_match(seats, games=games, seed=seed, until_decided=until_decided, **table)
    return plan_to_resume(plan, earlier)


def open_match_log(
    match: Match, path: FilePath | None, resume: bool, warn: Warn
) -> AbstractContextManager[LogWriter | None]:
    """Return a context manager that gives a writer for the log `path`, or None for no path.

    With `resume`, the games already in the log are added to `match`. Call this after the bots have
    loaded, so that a bot that fails to load leaves no log behind.

    `warn` is called with each warning about the resumed log, such as an incomplete last line.
    """
    if path is None:
        return nullcontext()
    if resume:
        return resume_match(match.plan, path, match.results, match.count_logged, warn)
    with ExitStack() as stack:
        log = stack.enter_context(create_log(path))
        log.write(match_line(match.plan.settings()))
        stack.pop_all()
    return log


def lost_worker(game: int) -> str:
    """Return the warning that game number `game` had to be played again."""
    return f"game {game} lost its worker process, and was played again"


def check_expectations(expectations: Sequence[Expectation], results: Results) -> None:
    """Raise CheckError, with each unmet expectation, if `results` miss any of `expectations`."""
    raise_failures([expectation.check(results) for expectation in expectations])


def match_data(results: Results, expectations: Sequence[Expectation]) -> dict[str, Any]:
    """Return what `match --format json` prints: `results`, and the outcome of any `expectations`.

    Without expectations it is the same as what `score` prints for the match's log.
    """
    outcomes = [expectation.check(results).data() for expectation in expectations]
    return results.data() | ({"expect": outcomes} if outcomes else {})
