"""Running a tuning: a match whose results choose the parameters for its later games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import fmean, median
from typing import Any, Final, NamedTuple

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.arena.compare.comparison import Comparison
from pr_cli.arena.compare.field import final_margin
from pr_cli.arena.compare.plan import NEW, OLD
from pr_cli.arena.executors.batches import Executor, play_in_order
from pr_cli.arena.executors.runner import PlayedGame
from pr_cli.arena.match import Match
from pr_cli.arena.schedule import Fixture
from pr_cli.arena.tuning.plan import TuningPlan
from pr_cli.arena.tuning.ranges import Interval
from pr_cli.arena.tuning.search import Search, Setting
from pr_cli.logs.games import LoggedGame
from pr_cli.seats.loading.spec import with_parameters
from pr_cli.util.errors import InputError

_FAULT_PENALTY: Final = 1e9  # points, which put a setting that faulted behind all that did not
_MAX_FAULTS_IN_A_ROW: Final = 50
# What a run reports of its check, out of `Comparison.data`.
_CHECK_KEYS: Final = (
    *("verdict", "difference", "low", "high", "games", "margin", "final_margin"),
    *("new", "old", "against", "field", "players", "seed"),
)


class Generation(NamedTuple):
    """A finished generation: its games' mean final margin, and the best setting so far."""

    number: int
    final_margin: float
    best: Setting


class Tuning(Match):
    """A match of a `TuningPlan`, which feeds its games first to the search and then to the check.

    `report` is called with each generation that is finished in this run.
    """

    plan: TuningPlan
    baselines = (OLD,)

    def __init__(self, plan: TuningPlan, report: Callable[[Generation], None]) -> None:
        super().__init__(plan)
        self._report = report
        self._search = Search(plan.ranges, plan.defaults, plan.budget.population, plan.seed)
        self._check = Comparison(plan.check)
        # By the index of a setting in this generation: its final margins, and its faults.
        self._margins: defaultdict[int, list[float]] = defaultdict(list)
        self._faults: Counter[int] = Counter()
        self._search_faults = 0
        self._faults_in_a_row = 0
        self._first_to_fault: Setting | None = None

    def _runs(self, executor: Executor) -> Iterator[list[PlayedGame]]:
        """Yield the remaining games in order. Each list has to be counted before the next is asked.

        No game is handed to `executor` until all the generations before its own have been counted.
        """
        size = self.plan.budget.generation_games
        while not self.is_over:
            first = self.games + 1
            last = (self.games // size + 1) * size if self._is_searching else self.plan.games
            fixtures = islice(self.plan.fixtures_from(first), last - self.games)
            yield from play_in_order(executor, map(self._with_setting, fixtures), first, last)

    @property
    def _is_searching(self) -> bool:
        return self._search.generations < self.plan.budget.generations

    def _with_setting(self, fixture: Fixture) -> Fixture:
        """Return `fixture`, a game of this generation or the check, with the bot's parameters."""
        if self._is_searching:
            candidates = self._search.candidates
            return fixture._replace(parameters=candidates[(fixture.number - 1) % len(candidates)])
        return fixture._replace(parameters=self._search.best) if NEW in fixture.seating else fixture

    def count_logged(self, game: LoggedGame) -> None:
        """Add `game` of an earlier run. Raise InputError if it had another setting than is due."""
        fixture = self._with_setting(next(self.plan.fixtures_from(game.number)))
        setting = fixture.parameters
        if setting and game.seats[fixture.seating.index(NEW)].spec != self._spelling(setting):
            raise InputError(
                f"cannot resume: game {game.number} of the log has another setting than the search "
                "chooses, as happens with another version of cmaes or NumPy"
            )
        super().count_logged(game)
        if self._is_searching:
            self._add_to_search(fixture, game.outcome)
        else:
            self._check.count_logged(attrs.evolve(game, number=self._check.games + 1))

    def count_played(self, played: PlayedGame) -> None:
        if not self._is_searching:
            super().count_played(played)
            self._check.count_played(played)
            return
        # The search has to get past settings on which the bot faults, so only a rival's faults
        # count as in a match.
        outcome, seat = played.outcome, played.fixture.seating.index(NEW)
        of_rivals = tuple([fault for fault in outcome.faults if fault.seat != seat])
        super().count_played(played._replace(outcome=attrs.evolve(outcome, faults=of_rivals)))
        self._faults_in_a_row = self._faults_in_a_row + 1 if seat in outcome.forfeits else 0
        if self._faults_in_a_row == _MAX_FAULTS_IN_A_ROW:
            self.stopped = (
                f"{self.plan.bots[OLD].name} faulted in {_MAX_FAULTS_IN_A_ROW} games in a row, "
                "whatever its setting, so the search was stopped"
            )
        if generation := self._add_to_search(played.fixture, outcome):
            self._report(generation)

    def _add_to_search(self, fixture: Fixture, outcome: Outcome) -> Generation | None:
        """Score the setting of `fixture` by `outcome`. Return its generation if that is over."""
        budget, seat = self.plan.budget, fixture.seating.index(NEW)
        candidate = (fixture.number - 1) % budget.population
        self._margins[candidate].append(final_margin(outcome, seat))
        if seat in outcome.forfeits:
            self._faults[candidate] += 1
            self._search_faults += 1
            self._first_to_fault = self._first_to_fault or self._search.candidates[candidate]
        if fixture.number % budget.generation_games:
            return None
        margins = list(map(fmean, self._margins.values()))
        self._search.advance(self._scores(margins))
        self._margins.clear()
        self._faults.clear()
        return Generation(self._search.generations, fmean(margins), self._search.best)

    def _scores(self, margins: list[float]) -> list[float]:
        """Return how far each of the settings' mean `margins` is above the median of its group."""
        group_of, groups = self.plan.budget.group_of, defaultdict(list)
        for candidate, margin in enumerate(margins):
            groups[group_of(candidate)].append(margin)
        return [
            margin - median(groups[group_of(candidate)]) - _FAULT_PENALTY * self._faults[candidate]
            for candidate, margin in enumerate(margins)
        ]

    def _spelling(self, setting: Setting) -> str:
        return with_parameters(self.plan.bots[NEW], setting).spec

    def data(self) -> dict[str, Any]:
        """Return the run as `--format json` prints it."""
        plan, best, check = self.plan, self._search.best, self._check.data()
        return {
            "best": best,
            "seat": self._spelling(best),
            "defaults": dict(plan.defaults),
            "default_seat": plan.bots[OLD].spec,
            "ranges": {name: str(values) for name, values in plan.ranges.items()},
            "at_limit": [
                name
                for name, values in plan.ranges.items()
                if isinstance(values, Interval) and best[name] in (values.low, values.high)
            ],
            "finished": self.games == plan.games,
            "games": self.games,
            "generations": self._search.generations,
            "faults": self._search_faults,
            "first_to_fault": self._first_to_fault and self._spelling(self._first_to_fault),
            "seed": plan.seed,
            "check": {key: check[key] for key in _CHECK_KEYS} if self._check.pairs else None,
        }
