"""Reading a log. Every move is played again, and every result is worked out anew and compared."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice

import attrs

from pr_cli.api.notation import IllegalMove
from pr_cli.api.outcome import Forfeit, Outcome, after_undo, outcome_of, with_points
from pr_cli.api.rules import format_of
from pr_cli.logs.games import GameSetup, LoggedGame, LoggedMatch, LoggedMove
from pr_cli.logs.layouts import JsonLines, lines_in
from pr_cli.logs.line_parser import LogLine
from pr_cli.logs.lines import CACHED_MOVE_LINES, result_data
from pr_cli.util.errors import CheckError, InputError
from pr_cli.util.files import PADDING, FilePath, TextFile, why_not_json
from pr_cli.util.spelling import quoted
from pr_cli.util.text import plural

Warn = Callable[[str], None]

# The same few thousand move lines make up nearly all of any log, and parsing one takes ten times as
# long as playing it.
_MOVE_BY_LINE: dict[str, LoggedMove] = {}
_MAX_CACHED_LINE_LENGTH = 160


class _Replay:
    """The game whose lines are being read, with its moves and faults so far."""

    def __init__(self, setup: GameSetup) -> None:
        self.setup = setup
        self.moves: list[LoggedMove] = []
        self.faults: list[Forfeit] = []
        try:
            self.game = setup.start()
        except ValueError as error:
            key = "rules" if setup.position is None else "position"
            raise ValueError(f"{key}: {error}") from None
        if self.game.players != len(setup.seats):
            raise ValueError(f"{len(setup.seats)} seats for {self.game.players} players")
        if format_of(self.game.rules) != format_of(setup.rules):
            raise ValueError("format: it is not that of the position")
        if self.game.rules != setup.rules:
            raise ValueError("rules: they are not those of the position")

    def play(self, logged: LoggedMove) -> None:
        """Make the move `logged`, or raise CheckError if the game is at another seat or round."""
        game = self.game
        round, seat, move, _ = logged
        if game.seat != seat or game.round != round:
            now = "over" if game.over else f"at seat {game.seat} in round {game.round}"
            raise CheckError(f"a move of seat {seat} in round {round}, but the game is {now}")
        game.play(move)
        self.moves.append(logged)

    def undo(self, count: int) -> None:
        """Take back the last `count` moves, by playing the others again from the start."""
        if count > len(self.moves):
            raise CheckError(f"an undo of {count} moves, but only {len(self.moves)} were made")
        del self.moves[-count:]
        self.faults = after_undo(self.faults, len(self.moves))
        self.game = self.setup.start()
        for logged in self.moves:
            self.game.play(logged.move)
        self.faults = [
            with_points(fault, self.game) if fault.moves == len(self.moves) else fault
            for fault in self.faults
        ]

    def verified(self, result: LogLine) -> Outcome:
        """Return the game's outcome, or raise CheckError if the line `result` states another."""
        if not self.game.over:
            raise CheckError(f"a result, but the moves stop in round {self.game.round}")
        outcome = outcome_of(self.game, self.faults, result.borrowed(self.game.players))
        for key, value in result_data(outcome).items():
            stated = result.data.get(key)
            if stated != value and key != "type":
                raise CheckError(
                    f"the result has {key} {quoted(stated)}, but the moves give {value}"
                )
        return outcome

    def unfinished(self) -> Outcome:
        """Return the outcome so far of a game that has no `result` line."""
        return attrs.evolve(outcome_of(self.game, self.faults), finished=False)


class LogReader:
    """An iterable of a log's verified games. It can be read once, and holds one game at a time.

    A line that cannot be read raises InputError, and one that does not verify CheckError. Both name
    the file and the line. A last line that is torn, which means only partly written, is left out,
    and `warn` is called with a message.
    """

    def __init__(self, file: FilePath | TextFile, warn: Warn) -> None:
        self._file = file if isinstance(file, TextFile) else TextFile(file)
        self._lines = JsonLines(self._file)  # replaced once the file's layout is known
        self._warn = warn
        self._replay: _Replay | None = None
        self._games = 0
        self._torn = False
        self.name = self._file.name
        # The last `match` line that has been read, its number, and where it is in the file.
        self._match: LogLine | None = None
        self.match_line = 0
        self.match_place = ""

    def __iter__(self) -> Iterator[LoggedGame]:
        with closing(self._file):
            yield from self._read_games()

    def checked_match(self) -> LoggedMatch | None:
        """Return the last `match` line read so far, or None if there was none.

        Games verify without that line, so only this method checks all of it.
        """
        try:
            return self._match.match(self.name) if self._match else None
        except ValueError as error:
            raise InputError(f"{self.match_place}: {error}") from None

    def _read_games(self) -> Iterator[LoggedGame]:
        number = 0
        self._lines = lines_in(self._file)
        for number, text in enumerate(self._lines, 1):
            try:
                move = _MOVE_BY_LINE.get(text)
                if move and self._replay:
                    self._replay.play(move)
                    continue
                game = self._read(text, number)
            except ValueError as error:
                raise self._located(error, number) from None
            if game:
                yield game
        if self._torn or self._file.gzip_is_torn:
            self._warn(f"{self._lines.place(number)}: the log's end is torn, and was left out")
        if self._replay:
            yield self._close(self._replay, self._replay.unfinished(), number - self._torn)

    def _read(self, text: str, number: int) -> LoggedGame | None:
        """Process `text`, the log's line `number`, and return the game that it closes, if any."""
        if not text.strip(PADDING):
            return None
        try:
            line = LogLine(text.strip(PADDING))
        except json.JSONDecodeError:
            self._torn = number == self._lines.unended and text.lstrip(PADDING)[0] == "{"
            if self._torn:
                return None
            raise
        replay = self._replay
        if line.type in ("game", "match"):
            return self._begin(line, number)
        if replay is None:
            raise ValueError(f"a {line.type} line that belongs to no game")
        if line.type == "result":
            return self._close(replay, replay.verified(line), number)
        if line.type == "move":
            replay.play(_remembered(text, line.move()))
        elif line.type == "undo":
            replay.undo(line["moves"].integer(1, 1_000_000))
        else:
            fault = line.fault(replay.game.players, len(replay.moves))
            replay.faults.append(with_points(fault, replay.game))
        return None

    def _begin(self, line: LogLine, number: int) -> LoggedGame | None:
        """Process a `game` or `match` line, and return the unfinished game before it, if any."""
        replay = self._replay
        unfinished = self._close(replay, replay.unfinished(), number - 1) if replay else None
        if line.type == "game":
            self._replay = _Replay(line.setup())
        else:
            line.format()
            self._match, self.match_line = line, number
            self.match_place = self._lines.place(number)
        return unfinished

    def _close(self, replay: _Replay, outcome: Outcome, last_line: int) -> LoggedGame:
        """End the game `replay` with `outcome` at line `last_line`, and return its record."""
        self._replay = None
        self._games += 1
        return LoggedGame(
            **attrs.asdict(replay.setup, recurse=False),
            number=self._games,
            moves=replay.moves,
            outcome=outcome,
            match=self._match.data if self._match and replay.setup.deal is not None else None,
            last_line=last_line,
        )

    def _located(self, error: ValueError, number: int) -> ValueError:
        """Return `error` as a CheckError or InputError that names the place of line `number`."""
        place = self._lines.place(number, getattr(error, "lineno", 1) - 1)
        if isinstance(error, IllegalMove):
            return CheckError(f"{place}: illegal move: {error}")
        if isinstance(error, json.JSONDecodeError):
            return InputError(f"{place}: {why_not_json(error)}")
        return (CheckError if isinstance(error, CheckError) else InputError)(f"{place}: {error}")


def _remembered(text: str, move: LoggedMove) -> LoggedMove:
    """Return `move`, and cache it for the line `text` unless that is long or has a note."""
    if move.note is None and len(text) <= _MAX_CACHED_LINE_LENGTH:
        if len(_MOVE_BY_LINE) >= CACHED_MOVE_LINES:
            _MOVE_BY_LINE.clear()
        _MOVE_BY_LINE[text] = move
    return move


def games_of(log: LogReader, is_only_log: bool, warn: Warn) -> Iterator[LoggedGame]:
    """Yield the games of `log`.

    If it has none, raise InputError if it `is_only_log` of the command, and otherwise call `warn`.
    """
    game = None
    for game in log:
        yield game
    if game is None:
        if is_only_log:
            raise InputError(f"{log.name} holds no game")
        warn(f"{log.name} holds no game")


def pick_game(log: LogReader, number: int | None) -> LoggedGame:
    """Return game `number` of `log`, counted from 1. For None, the log must hold just one game."""
    count = 0
    for game in islice(log, number or 2):
        count = game.number
    if count == 0:
        raise InputError(f"{log.name} holds no game")
    if number is None and count > 1:
        raise InputError(f"{log.name} holds several games; choose one with --game K")
    if number is not None and count < number:
        raise InputError(f"there is no game {number} in {log.name}, which holds {count}")
    return game


def check_moves(game: LoggedGame, moves: int) -> None:
    """Raise InputError if `game` has fewer than `moves` moves, which a `--move` asked for."""
    if moves > len(game.moves):
        raise InputError(
            f"there is no move {moves}: the game has {plural(len(game.moves), 'move')}"
        )
