"""The body of `check-bot`, which plays a few games to find the faults of one bot."""

import json
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from difflib import SequenceMatcher
from itertools import count, islice
from textwrap import indent
from typing import Any, NamedTuple

import attrs

from pr_cli.api.game import Game
from pr_cli.api.house import seats_named
from pr_cli.api.outcome import Forfeit
from pr_cli.api.rules import Rules
from pr_cli.api.seeds import derived_seed
from pr_cli.arena.faults import NO_FAULTS, FaultList
from pr_cli.arena.repeatability import GAMES_REPLAYED, find_difference
from pr_cli.arena.stats.standings import Standings
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.player_counts import SETUPS
from pr_cli.logs.lines import game_line
from pr_cli.logs.writer import LogWriter, create_log
from pr_cli.seats.base import Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.code_hash import hashed
from pr_cli.seats.loading.spec import SeatSpec, parse_seats, shipped
from pr_cli.seats.loop import play_game
from pr_cli.seats.seating import open_seats
from pr_cli.seats.stopwatch import Stopwatch, duration
from pr_cli.table.table import Table
from pr_cli.terminal.bots.ci_files import CiFiles, Report, reporting
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.text.results.standings import FORFEITS_NOTE
from pr_cli.util.checks import Check
from pr_cli.util.output import print_line, print_notice, warn
from pr_cli.util.spelling import nearest, quoted, suggestion
from pr_cli.util.tables import table
from pr_cli.util.text import command_line, operand, plural, safe, seat_label

_RIVALS = ("random", "greedy")
_MAX_FAULTS = 3
_UNKNOWN_WORDS_SHOWN = 5
_INDEPENDENT = "independent games"  # the name of the check that earlier games change no move
_PYTHON_ADVICE = """\
The bot keeps something from one game to the next, so its results vary with
--jobs. Look for a global or class variable that is never reset, or a random
generator of its own. Keep such state on `self` in a class Bot, and draw from
view.rng. If the bot is meant to learn from game to game, give it an on_result."""
_PROGRAM_ADVICE = """\
Its results vary with --jobs. Unless it is meant to learn from game to game,
reset its state at each `start` message."""
_UNREPEATABLE_ADVICE = """\
It may depend on the time or on an unseeded random generator. That is allowed,
but --seed does not repeat its games."""

_Seated = tuple[SeatSpec, Seat]


class CheckRequest(NamedTuple):
    """The options that `check-bot` takes with and without `--positions`. `seat` spells the bot."""

    seat: str
    seed: int
    conditions: Conditions
    output_format: str
    ci_files: CiFiles

    def say(self, text: str) -> None:
        """Print `text`, which is for people, unless stdout is reserved for JSON."""
        if self.output_format == "table":
            print_line(text)

    def conclude(self, data: dict[str, Any], report: Report) -> None:
        """Print `data` and the checks of `report` as JSON, if that format was asked for."""
        if self.output_format == "json":
            print_line(json.dumps(data | {"checks": [check.data() for check in report.checks]}))


class _Trial(NamedTuple):
    """One game to play, with the bot in `seat` and the shipped bot `rival` in every other seat."""

    number: int
    seed: int
    players: int
    rival: str
    seat: int


def check_bot(
    request: CheckRequest, games: int, players: int | None, log_path: str | None, rules: Rules
) -> None:
    """Play up to `games` games with the bot of `request`, and print its faults and results.

    If `players` is None, every number of players is tried. Raise `CheckError` if the bot faults, or
    if its moves depend on earlier games.
    """
    sizes = [size for size in SETUPS if size >= seats_named(rules.house)]
    rivals = [shipped(rival) for rival in _RIVALS for _ in range(max(SETUPS) - 1)]
    specs = list(map(hashed, parse_seats([*rivals, request.seat])))
    bot = specs[-1]
    with reporting(request.ci_files, f"check-bot {bot.name}", [bot], log_path) as report:
        with (
            open_seats(specs, request.conditions) as seats,
            create_log(log_path) if log_path else nullcontext() as log,
        ):
            run = _Run(list(zip(specs, seats, strict=True)), rules, request, log)
            try:
                for trial in islice(_trials([players] if players else sizes, request.seed), games):
                    run.play(trial)
                    if run.has_seen_enough:
                        break
            finally:
                report.output = run.results_text()
                if report.output:
                    request.say(report.output)
                run.print_notices()
        report.checks.append(run.check_faults())
        if not run.faults.entries:
            report.checks.append(run.check_independence())
        request.conclude(run.data(), report)
    request.say(f"\n{safe(report.checks[0].message)}")


def _trials(sizes: Sequence[int], seed: int) -> Iterator[_Trial]:
    """Yield games without end, for each rival and each number of players in `sizes` in turn.

    Each time that the list starts over, the bot moves on by one seat.
    """
    numbers = count(1)
    for lap in count():
        for turn, rival in enumerate(_RIVALS):
            for players in sizes:
                number = next(numbers)
                seat = (lap + turn * (players // 2)) % players
                yield _Trial(number, derived_seed("check", seed, number), players, rival, seat)


def _unknown_in_fill(words: str) -> str:
    """Return the warning for `words`, a word of `fill` that is no id and any word before it."""
    word = words.rpartition("-")[2]
    # "coffee-roster" is one slip, but in "corn-cofee" only the second word is meant.
    meant = max((word, words), key=lambda text: _likeness(text, nearest(text, PLACE_NAMES)))
    return f"`fill` skipped {quoted(meant)}, which is no id{suggestion(meant, PLACE_NAMES)}"


def _likeness(text: str, name: str | None) -> float:
    return SequenceMatcher(None, text, name or "").ratio()


def _at_table(trial: _Trial, seated: Sequence[_Seated]) -> list[_Seated]:
    """Return the bots of `trial` by seat. `seated` has all the rivals, and then the bot."""
    *rivals, bot = seated
    at_table = [each for each in rivals if each[0].name == trial.rival][: trial.players - 1]
    at_table.insert(trial.seat, bot)
    return at_table


class _Run:
    """The games that have been played to check a bot. `seated` has the rivals, and then the bot."""

    def __init__(
        self, seated: list[_Seated], rules: Rules, request: CheckRequest, log: LogWriter | None
    ) -> None:
        self._seated = seated
        self._spec, self._seat = seated[-1]
        self._rules = rules
        self._request = request
        self._log = log
        self._stopwatch = Stopwatch()
        self._results: defaultdict[tuple[str, int], Standings] = defaultdict(Standings)
        self._decisions = self._left_to_auto = 0
        self._unknown_words: dict[str, None] = {}
        self._trials: list[_Trial] = []
        self._last_games: deque[str] = deque(maxlen=GAMES_REPLAYED)  # the log's lines of each
        self._fault_texts: list[str] = []
        self.faults = FaultList()

    @property
    def has_seen_enough(self) -> bool:
        """Return whether to stop early: after a few faults, or one timeout, which is slow."""
        kinds = [fault["kind"] for fault in self.faults.entries]
        return "timeout" in kinds or len(kinds) >= _MAX_FAULTS

    def play(self, trial: _Trial) -> None:
        """Play and log the game `trial`, add it to the results, and print its faults."""
        specs, seats = zip(*_at_table(trial, self._seated), strict=True)
        game = Game(trial.players, trial.seed, self._rules)
        played, lines = Table(game), list[str]()
        stopwatches = [self._stopwatch if seat is self._seat else Stopwatch() for seat in seats]
        outcome = play_game(played, seats, log=lines.append, stopwatches=stopwatches)
        self._trials.append(trial)
        self._last_games.append("".join(lines))
        if self._log:
            first = game_line(game, specs, files=[seat.files for seat in seats])
            self._log.write(first + self._last_games[-1])
        self._decisions += played.decisions[trial.seat]
        self._left_to_auto += played.left_to_auto[trial.seat]
        self._unknown_words |= dict.fromkeys(played.unknown_words)
        sides = tuple(["bot" if seat is self._seat else "rival" for seat in seats])
        self._results[trial.rival, trial.players].add(trial.seed, sides, outcome)
        for fault in outcome.faults:
            self._fault_texts.append(self._fault_text(trial, fault))
            self._request.say(self._fault_texts[-1])
            self.faults.add(trial.number, [spec.name for spec in specs], [fault])

    def check_faults(self) -> Check:
        """Return the check that no game had a fault."""
        count = len(self.faults.entries)
        found = plural(count, "fault") if count else "no faults"
        message = f"{self._spec.name}: {found} in {plural(len(self._trials), 'game')}"
        return Check(NO_FAULTS, not count, message, "\n".join(self._fault_texts))

    def check_independence(self) -> Check:
        """Play some games again, and return the check that earlier games do not change the moves.

        Call this after the bot's seat has been closed. Only a Python bot with no `on_result` can
        fail, since any other may mean to learn from the results that it is given.
        """
        name = self._spec.name
        if self._seat.has_on_result:
            return Check(_INDEPENDENT, True, f"not checked, since {name} has on_result")
        if len(self._trials) == 1:
            return Check(_INDEPENDENT, True, "not checked, since there was only one game")
        last_games = dict(enumerate(self._last_games, len(self._trials) - len(self._last_games)))
        found = find_difference(last_games, self._play_afresh)
        if found is None:
            return Check(_INDEPENDENT, True, f"{name} repeats its moves when it is loaded afresh")
        trial = self._trials[found.game]
        place = f"move {found.number} of game {trial.number}"
        if not found.is_repeatable:
            message = (
                f"{name} is not repeatable: with the same seed, {place} was `{found.later}` and "
                f"also `{found.alone}`"
            )
            warn(f"{message}\n{_UNREPEATABLE_ADVICE}")
            return Check(_INDEPENDENT, True, message, _UNREPEATABLE_ADVICE)
        message = (
            f"the moves of {name} depend on earlier games: {place} is `{found.alone}` when it is "
            f"loaded afresh, but `{found.later}` after other games"
        )
        if self._spec.kind == "cmd":
            warn(f"{message}\n{_PROGRAM_ADVICE}")
            return Check(_INDEPENDENT, True, message, _PROGRAM_ADVICE)
        details = f"{_PYTHON_ADVICE}\n  To play game {trial.number} alone: {self._rerun(trial)}"
        self._request.say(f"\n{safe(details, multiline=True)}")
        return Check(_INDEPENDENT, False, message, details)

    def data(self) -> dict[str, Any]:
        """Return the results as `--format json` prints them, except for the checks."""
        auto = round(self._left_to_auto / self._decisions, 4) if self._decisions else None
        return {
            "bot": self._spec.name,
            "games": len(self._trials),
            "seed": self._request.seed,
            "results": self._rows(),
            "auto": auto,
            "faults": self.faults.entries,
        }

    def results_text(self) -> str:
        """Return the table of the results so far, and the share of decisions left to `auto`."""
        rows = [
            (
                *(row["against"], row["players"], row["games"]),
                *(f"{share:.0%}" for share in (row["win_rate"], 1 / row["players"])),
                *(f"{row[key]:.1f}" for key in ("mean_score", "rivals_score")),
                row["faults"],
            )
            for row in self._rows()
        ]
        headers = ("against", "players", "games", "won", "par", "score", "theirs", "faults")
        lines = [table(rows, headers)] if rows else []
        if self.faults.entries:
            lines.append(FORFEITS_NOTE)
        if self._decisions:
            share = self._left_to_auto / self._decisions
            lines.append(f"Left to auto: {share:.0%} of its decisions outside the mayor phase.")
        return "\n".join(lines)

    def print_notices(self) -> None:
        """Print to stderr the warnings about `fill`, and the time that the bot takes."""
        for words in islice(self._unknown_words, _UNKNOWN_WORDS_SHOWN):
            warn(_unknown_in_fill(words))
        if decisions := self._stopwatch.decisions:
            mean, longest = self._stopwatch.total / decisions, self._stopwatch.longest
            times = f"{duration(mean)} on average, {duration(longest)} at most"
            print_notice(f"Time a move: {times}, over {plural(decisions, 'decision')}")

    def _rows(self) -> list[dict[str, Any]]:
        """Return the bot's results as JSON data, with a row for each rival and size of table."""
        rows = []
        for rival, players in sorted(self._results, key=lambda k: (_RIVALS.index(k[0]), k[1])):
            sides = {row["name"]: row for row in self._results[rival, players].data()["standings"]}
            own = {key: sides["bot"][key] for key in ("games", "win_rate", "mean_score", "faults")}
            theirs = sides["rival"]["mean_score"]
            rows.append({"against": rival, "players": players, **own, "rivals_score": theirs})
        return rows

    def _play_afresh(self, games: Sequence[int]) -> str:
        """Load the bot anew, play the `games` with these indexes, and return the last one's log."""
        specs = [spec for spec, _ in self._seated]
        conditions = attrs.evolve(self._request.conditions, quiet=True)
        with open_seats(specs, conditions) as seats:
            seated = list(zip(specs, seats, strict=True))
            for game in games:
                trial, lines = self._trials[game], list[str]()
                played = Table(Game(trial.players, trial.seed, self._rules))
                play_game(played, [seat for _, seat in _at_table(trial, seated)], log=lines.append)
        return "".join(lines)

    def _rerun(self, trial: _Trial) -> str:
        specs = [spec for spec, _ in _at_table(trial, self._seated)]
        return rerun_command(specs, trial.seed, self._rules, self._request.conditions)

    def _fault_text(self, trial: _Trial, fault: Forfeit) -> str:
        """Return the lines that show `fault` in the game `trial`, with commands to look into it."""
        who = seat_label(fault.seat, _at_table(trial, self._seated)[fault.seat][0].name)
        moves = plural(fault.moves, "move")
        is_known = any(fault.message == earlier["message"] for earlier in self.faults.entries)
        lines = [
            f"Game {trial.number}: {who} forfeits ({fault.kind}) after {moves}",
            indent("(as above)" if is_known else fault.message, "    "),
        ]
        if self._log:
            moment = ("--game", trial.number, "--move", fault.moves)
            replay = command_line("replay", operand(self._log.path), *moment)
            lines.append(f"  To see the table: {replay}")
        lines.append(f"  To play it again: {self._rerun(trial)}\n")
        return safe("\n".join(lines), multiline=True)
