"""Running a comparison: a match that judges its games pair by pair, and stops at a verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import isfinite
from typing import Any, Final, NamedTuple

from pr_cli.api.outcome import Outcome
from pr_cli.arena.compare.divergence import Divergence, first_divergence
from pr_cli.arena.compare.field import final_margin
from pr_cli.arena.compare.plan import NEW, OLD, ComparisonPlan
from pr_cli.arena.executors.runner import PlayedGame
from pr_cli.arena.match import Match
from pr_cli.arena.schedule import Fixture
from pr_cli.arena.stats.paired_test import PairedMean, PairedWins, Verdict
from pr_cli.logs.games import LoggedGame, LoggedMove
from pr_cli.logs.line_parser import LogLine
from pr_cli.logs.lines import CACHED_MOVE_LINES

# The kind of a divergence is the id of its decision, or else one of these two.
FAULT: Final = "fault"  # a game of the pair had a fault
RIVAL: Final = "rival"  # a bot of the field moved otherwise in the same position

# Beyond these, wins say little. The first is a win rate, and the second a share of the fair one.
_WIN_RATE_IN_A_WEAK_FIELD: Final = 0.9
_SHARE_OF_PAR_IN_A_STRONG_FIELD: Final = 0.2
_MIN_GAMES_TO_JUDGE_THE_FIELD: Final = 20


class _Game(NamedTuple):
    """One game of a pair, with the wins and the final margin of the version that played it."""

    fixture: Fixture
    outcome: Outcome
    win: float
    margin: float
    moves: Iterable[LoggedMove]


class _Kind:
    """The pairs whose games first differ at one kind of decision, and what NEW gained in them."""

    def __init__(self) -> None:
        self.pairs = 0
        self.wins = self.margin = 0.0
        self.swaps: Counter[tuple[str, str]] = Counter()  # NEW's answer and OLD's
        self._extremes: dict[int, tuple[float, dict[str, Any]]] = {}  # the best and the worst pair

    def add(self, new: _Game, old: _Game, divergence: Divergence, shown: _Game) -> None:
        """Count the pair `new` and `old`. Its example would be `divergence` in the game `shown`."""
        margin = new.margin - old.margin
        self.pairs += 1
        self.wins += new.win - old.win
        self.margin += margin
        answers = {"new": "; ".join(divergence.new), "old": "; ".join(divergence.old)}
        if len(divergence.new) == len(divergence.old) == 1:
            self.swaps[answers["new"], answers["old"]] += 1
        for sign in (1, -1):
            if sign not in self._extremes or sign * margin > self._extremes[sign][0]:
                example = {"game": shown.fixture.number, "move": divergence.moves, **answers}
                self._extremes[sign] = sign * margin, example

    def data(self, all_pairs: int) -> dict[str, Any]:
        """Return the kind's part of the differences over `all_pairs` pairs, as JSON data.

        The example is the pair that gained most if the kind gained points, and else lost most.
        """
        return {
            "games": self.pairs,
            "difference": self.wins / all_pairs,
            "final_margin": self.margin / all_pairs,
            "commonest": [
                {"new": new, "old": old, "games": games}
                for (new, old), games in self.swaps.most_common(3)
            ],
            "example": self._extremes[1 if self.margin > 0 else -1][1],
        }


class Comparison(Match):
    """A match of a `ComparisonPlan`, which also keeps the differences between NEW and OLD.

    It finds where the games of a pair diverge from their log lines, so it has to be played with
    `RunSettings.logged`, even if no log is written. `faults` counts by bot the games with a fault,
    including those of an earlier run.
    """

    plan: ComparisonPlan
    baselines = (OLD,)

    def __init__(self, plan: ComparisonPlan) -> None:
        super().__init__(plan)
        self.verdict: Verdict = "undecided"
        self.pairs = 0
        self._is_judged = False
        self.faults: Counter[int] = Counter()
        self._first: _Game | None = None  # NEW's game of the pair that is under way
        self._wins, self._margins = PairedWins(), PairedMean()
        self._totals: defaultdict[tuple[int, str], float] = defaultdict(float)
        self._kinds: defaultdict[str, _Kind] = defaultdict(_Kind)

    @property
    def is_over(self) -> bool:
        return super().is_over or self._is_judged

    def count_logged(self, game: LoggedGame) -> None:
        super().count_logged(game)
        self._add(self.plan.fixture(game.number), game.outcome, game.moves)

    def count_played(self, played: PlayedGame) -> None:
        super().count_played(played)
        self._add(played.fixture, played.outcome, _moves_in(played.lines))

    def _add(self, fixture: Fixture, outcome: Outcome, moves: Iterable[LoggedMove]) -> None:
        """Count the game `fixture`, whose `moves` are read only as far as they are needed."""
        self.faults.update({fixture.seating[fault.seat] for fault in outcome.faults})
        seat = fixture.seating.index(OLD if self._first else NEW)
        win = 1 / len(outcome.winners) if seat in outcome.winners else 0.0
        game = _Game(fixture, outcome, win, final_margin(outcome, seat), moves)
        if self._first is None:
            self._first = game
        else:
            self._add_pair(self._first, game, seat)
            self._first = None

    def _add_pair(self, new: _Game, old: _Game, seat: int) -> None:
        plan = self.plan
        self.pairs += 1
        self._wins.add(new.win - old.win)
        self._margins.add(new.margin - old.margin)
        for bot, game in ((NEW, new), (OLD, old)):
            self._totals[bot, "win_rate"] += game.win
            self._totals[bot, "final_margin"] += game.margin
        self._add_divergence(new, old, seat)
        is_last = 2 * self.pairs == plan.games
        if is_last or (plan.stops_early and self.pairs % plan.players == 0):
            self._judge()

    def _judge(self) -> None:
        """Give the verdict if the wins allow one.

        Two bots that both always win have the same win rate, however much they differ. So in an
        unfit field, bots whose final margins differ stay undecided, and no more games are played.
        """
        verdict = self._wins.verdict(self.plan.margin / 100)
        self._is_judged = verdict != "undecided"
        if verdict == "same" and self._field_strength() != "fit":
            low, high = self._margins.interval()
            verdict = "same" if low <= 0 <= high else "undecided"
        self.verdict = verdict

    def _add_divergence(self, new: _Game, old: _Game, seat: int) -> None:
        """Count the pair under the kind of its first divergence, if its games differ at all."""
        found = first_divergence(self.plan.new_game(new.fixture), new.moves, old.moves)
        faults = [(fault.moves, game) for game in (new, old) for fault in game.outcome.faults]
        moves, faulted = min(faults, key=lambda fault: fault[0], default=(0, None))
        if faulted and (found is None or found.moves >= moves):
            self._kinds[FAULT].add(new, old, Divergence(moves, seat, FAULT, [], []), faulted)
        elif found:
            self._kinds[found.decision if found.seat == seat else RIVAL].add(new, old, found, new)

    def data(self) -> dict[str, Any]:
        """Return the comparison as `--format json` prints it."""
        plan, (low, high) = self.plan, self._wins.interval()
        ends = [end if isfinite(end) else None for end in self._margins.interval()]
        kinds = [{"kind": name, **kind.data(self.pairs)} for name, kind in self._kinds.items()]
        return {
            "verdict": self.verdict,
            "difference": self._wins.mean,
            "low": low,
            "high": high,
            "games": self.pairs,
            "margin": plan.margin / 100,
            "final_margin": {"difference": self._margins.mean, "low": ends[0], "high": ends[1]},
            "new": self._version_data(NEW),
            "old": self._version_data(OLD),
            "against": list(dict.fromkeys(bot.name for bot in plan.bots[OLD + 1 :])),
            "field": self._field_strength(),
            "players": plan.players,
            "seed": plan.seed,
            "divergences": sorted(kinds, key=lambda kind: -kind["games"]),
            "faults": self.results.faults.entries,
        }

    def _version_data(self, bot: int) -> dict[str, Any]:
        means = {key: self._mean(bot, key) for key in ("win_rate", "final_margin")}
        return {"name": self.plan.bots[bot].name, **means, "faults": self.faults[bot]}

    def _mean(self, bot: int, key: str) -> float:
        return self._totals[bot, key] / (self.pairs or 1)

    def _field_strength(self) -> str:
        """Return "too weak" or "too strong" if both win nearly always or never, and else "fit"."""
        rates = [self._mean(bot, "win_rate") for bot in (NEW, OLD)]
        if self.pairs < _MIN_GAMES_TO_JUDGE_THE_FIELD:
            return "fit"
        if min(rates) > _WIN_RATE_IN_A_WEAK_FIELD:
            return "too weak"
        is_strong = max(rates) < _SHARE_OF_PAR_IN_A_STRONG_FIELD / self.plan.players
        return "too strong" if is_strong else "fit"


def _moves_in(lines: str) -> Iterator[LoggedMove]:
    """Yield the moves in `lines`, the log text of one game, parsing each only when it is read."""
    return filter(None, map(_move_in, lines.splitlines()[1:-1]))


@lru_cache(maxsize=CACHED_MOVE_LINES)
def _move_in(text: str) -> LoggedMove | None:
    line = LogLine(text)
    return line.move() if line.type == "move" else None
