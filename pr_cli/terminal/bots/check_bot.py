"""The body of `check-bot`, which plays a few games to find the faults of one bot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from difflib import SequenceMatcher
from itertools import count, islice
from textwrap import indent
from typing import NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.house import seats_named
from pr_cli.api.outcome import Forfeit
from pr_cli.api.rules import Rules
from pr_cli.api.seeds import derived_seed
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
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.text.results.standings import FORFEITS_NOTE
from pr_cli.util.errors import CheckError
from pr_cli.util.output import print_line, print_notice, warn
from pr_cli.util.spelling import nearest, quoted, suggestion
from pr_cli.util.tables import table
from pr_cli.util.text import command_line, operand, plural, safe, seat_label

_RIVALS = ("random", "greedy")
_MAX_FAULTS = 3
_UNKNOWN_WORDS_SHOWN = 5


class _Trial(NamedTuple):
    """One game to play, with the bot in `seat` and the shipped bot `rival` in every other seat."""

    number: int
    seed: int
    players: int
    rival: str
    seat: int


def check_bot(
    seat: str,
    games: int,
    players: int | None,
    seed: int,
    log_path: str | None,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Play up to `games` games with the bot `seat`, and print its faults and results.

    If `players` is None, every number of players is tried. Raise `CheckError` if the bot faults.
    """
    sizes = [size for size in SETUPS if size >= seats_named(rules.house)]
    rivals = [shipped(rival) for rival in _RIVALS for _ in range(max(SETUPS) - 1)]
    specs = list(map(hashed, parse_seats([*rivals, seat])))
    with (
        open_seats(specs, conditions) as seats,
        create_log(log_path) if log_path else nullcontext() as log,
    ):
        check = _Check(list(zip(specs, seats, strict=True)), rules, conditions, log)
        try:
            for trial in islice(_trials([players] if players else sizes, seed), games):
                check.play(trial)
                if check.has_seen_enough:
                    break
        finally:
            check.report()
    played = plural(check.games, "game")
    if check.faults:
        raise CheckError(f"{specs[-1].name}: {plural(len(check.faults), 'fault')} in {played}")
    print_line(f"\n{safe(specs[-1].name)}: no faults in {played}")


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


class _Check:
    """The games that have been played to check a bot. `seated` has the rivals, and then the bot."""

    def __init__(
        self,
        seated: list[tuple[SeatSpec, Seat]],
        rules: Rules,
        conditions: Conditions,
        log: LogWriter | None,
    ) -> None:
        *self._rivals, self._bot = seated
        self._rules = rules
        self._conditions = conditions
        self._log = log
        self._stopwatch = Stopwatch()
        self._results: defaultdict[tuple[str, int], Standings] = defaultdict(Standings)
        self._decisions = self._left_to_auto = 0
        self._unknown_words: dict[str, None] = {}
        self.games = 0
        self.faults: list[Forfeit] = []

    @property
    def has_seen_enough(self) -> bool:
        """Return whether to stop early: after a few faults, or one timeout, which is slow."""
        timed_out = any(fault.kind == "timeout" for fault in self.faults)
        return timed_out or len(self.faults) >= _MAX_FAULTS

    def play(self, trial: _Trial) -> None:
        seated = [each for each in self._rivals if each[0].name == trial.rival][: trial.players - 1]
        seated.insert(trial.seat, self._bot)
        specs, seats = zip(*seated, strict=True)
        game = Game(trial.players, trial.seed, self._rules)
        played, lines = Table(game), list[str]()
        stopwatches = [self._stopwatch if each is self._bot else Stopwatch() for each in seated]
        outcome = play_game(played, seats, log=lines.append, stopwatches=stopwatches)
        if self._log:
            first = game_line(game, specs, files=[seat.files for seat in seats])
            self._log.write(first + "".join(lines))
        self._decisions += played.decisions[trial.seat]
        self._left_to_auto += played.left_to_auto[trial.seat]
        self._unknown_words |= dict.fromkeys(played.unknown_words)
        self.games += 1
        sides = tuple(["bot" if each is self._bot else "rival" for each in seated])
        self._results[trial.rival, trial.players].add(trial.seed, sides, outcome)
        for fault in outcome.faults:
            self._print_fault(trial, specs, fault)
            self.faults.append(fault)

    def _print_fault(self, trial: _Trial, specs: Sequence[SeatSpec], fault: Forfeit) -> None:
        who = seat_label(fault.seat, specs[fault.seat].name)
        moves = plural(fault.moves, "move")
        print_line(f"Game {trial.number}: {who} forfeits ({fault.kind}) after {moves}")
        is_known = any(fault.message == earlier.message for earlier in self.faults)
        print_line(
            indent("(as above)" if is_known else safe(fault.message, multiline=True), "    ")
        )
        if self._log:
            moment = ("--game", trial.number, "--move", fault.moves)
            replay = command_line("replay", operand(self._log.path), *moment)
            print_line(safe(f"  To see the table: {replay}"))
        again = rerun_command(specs, trial.seed, self._rules, self._conditions)
        print_line(safe(f"  To play it again: {again}") + "\n")

    def report(self) -> None:
        """Print the results so far, with warnings and the time that the bot takes."""
        rows = []
        for rival, players in sorted(self._results, key=lambda k: (_RIVALS.index(k[0]), k[1])):
            sides = {row["name"]: row for row in self._results[rival, players].data()["standings"]}
            bot = sides["bot"]
            shares = [f"{share:.0%}" for share in (bot["win_rate"], 1 / players)]
            scores = [f"{side['mean_score']:.1f}" for side in (bot, sides["rival"])]
            rows.append((rival, players, bot["games"], *shares, *scores, bot["faults"]))
        if rows:
            headers = ("against", "players", "games", "won", "par", "score", "theirs", "faults")
            print_line(table(rows, headers) + (f"\n{FORFEITS_NOTE}" if self.faults else ""))
        if self._decisions:
            share = self._left_to_auto / self._decisions
            print_line(f"Left to auto: {share:.0%} of its decisions outside the mayor phase.")
        for words in islice(self._unknown_words, _UNKNOWN_WORDS_SHOWN):
            warn(_unknown_in_fill(words))
        if decisions := self._stopwatch.decisions:
            mean, longest = self._stopwatch.total / decisions, self._stopwatch.longest
            times = f"{duration(mean)} on average, {duration(longest)} at most"
            print_notice(f"Time a move: {times}, over {plural(decisions, 'decision')}")
