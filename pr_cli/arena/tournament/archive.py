"""What a tournament keeps in its folder from run to run: its settings, logs and timings."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from pr_cli.api.outcome import Outcome
from pr_cli.api.position.reader import stated_format, with_format
from pr_cli.arena.tournament.verdicts import FORBIDDABLE
from pr_cli.core.formats import FIRST_FORMAT, NEWEST_FORMAT
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rng import MAX_SEED
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import LogReader
from pr_cli.logs.writer import HeldLog
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.fields import Field
from pr_cli.util.files import TextFile
from pr_cli.util.whole_files import write_whole

# In format 1 the rotations of a deal have the same tiles, and in format 2 each has its own.
FORMAT: Final = 2
_FORBIDDEN_FILE: Final = "forbidden.json"
_SETTINGS_FILE: Final = "tournament.json"
_TIMES_FILE: Final = "times.json"
_LOG_NAME: Final = re.compile(r"deal-([0-9]{1,9})\.jsonl\.gz")


class BotVersion(NamedTuple):
    """One version of a bot, identified by its `name` and `code`.

    `code` is the hash of the bot's code. A shipped bot has no hash, so its spelling on the command
    line is used.
    """

    name: str
    code: str


class Deal(NamedTuple):
    """One finished deal of a tournament: a game from each rotation of the seats.

    `line_up` has the bots by seat in the first game. In each later game every bot has moved up one
    seat, and the first has gone to the last seat. `outcomes` has one for each game.
    """

    number: int
    seed: int
    line_up: tuple[BotVersion, ...]
    outcomes: Sequence[Outcome]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([bot.name for bot in self.line_up])

    def games(self) -> Iterator[tuple[tuple[str, ...], Outcome]]:
        """Yield the names by seat and the outcome of each game."""
        for turn, outcome in enumerate(self.outcomes):
            yield self.names[turn:] + self.names[:turn], outcome


class Archive:
    """The folder of a tournament, which `--out` names.

    Each deal has a log of its own that is written atomically, so a killed run leaves nothing to
    repair. The deals that count are in `logs/`, and the others in `logs/void/`. `work` is the
    folder for the entrants' copies.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self.work = folder / "work"
        self._warn = warn
        self._counted, self._void = folder / "logs", folder / "logs" / "void"
        self._paths: dict[int, Path] = {}
        self._settings = self._read_settings()

    def earlier_settings(self) -> Mapping[str, Any] | None:
        """Return the settings that the tournament was begun with, or None if it has not begun."""
        return self._settings

    @property
    def format(self) -> int:
        """The number of the tournament's format, which decides how its games are seeded.

        In format 1 all games of a deal have the same tiles, and in format 2 each has its own.
        """
        return int(self._settings["format"]) if self._settings else FORMAT

    def rules_format(self) -> int:
        """Return the number of the rules' format, which says whose rulings the games follow.

        It is that of the starting position if the tournament has one, and otherwise the newest.
        """
        position = self._settings and self._settings["position"]
        return stated_format(position) if position else NEWEST_FORMAT

    @contextmanager
    def opened(self, settings: Mapping[str, Any]) -> Iterator[None]:
        """Begin the tournament with `settings` if it is new, and lock its folder for the block.

        Raise InputError if it was begun with other settings, or if another run holds the lock.
        """
        settings = {**settings, "position": with_format(settings["position"], self.rules_format())}
        if self._settings is None:
            with suppress(FileExistsError):  # Another run has just begun it.
                text = json.dumps({"format": FORMAT, **settings}, indent=2)
                write_whole(self.folder / _SETTINGS_FILE, f"{text}\n", replace=False)
            self._settings = self._read_settings()
        earlier = self._settings or {}
        for key, value in settings.items():
            if earlier.get(key) != value:
                change = f"{key} {json.dumps(earlier.get(key))}, not {json.dumps(value)}"
                change = "another position" if key == "position" else change
                raise InputError(
                    f"the tournament in {self.folder} was begun with {change}; give the same "
                    "options again, or another --out"
                )
        with HeldLog(self.folder / _SETTINGS_FILE):
            yield

    def forbidden(self, stated: Collection[str] | None) -> list[str]:
        """Return the items of `FORBIDDABLE`, such as "network", that entrants may not use.

        `stated` has the values of `--forbid`, which are stored for later runs. If it is None, the
        stored ones hold.
        """
        path = self.folder / _FORBIDDEN_FILE
        if stated is not None:
            write_whole(path, json.dumps(sorted(stated)) + "\n")
        try:
            kept = Field(TextFile(path).json() if path.exists() else [], str(path))
            return [FORBIDDABLE[each] for each in kept.ids(FORBIDDABLE, "thing to forbid")]
        except ValueError as error:
            raise InputError(f"{error}; state --forbid again") from None

    def read_deals(self, players: int) -> list[Deal]:
        """Return all stored deals in order, each of `players` games, verified by replaying them."""
        for path in (*self._counted.glob("deal-*"), *self._void.glob("deal-*")):
            if named := _LOG_NAME.fullmatch(path.name):
                self._paths[int(named[1])] = path
        return [self._read_deal(number, players) for number in sorted(self._paths)]

    def add(self, number: int, lines: str) -> None:
        """Write `lines` as the log of deal `number`."""
        import gzip

        self._paths[number] = self._counted / f"deal-{number:05}.jsonl.gz"
        write_whole(self._paths[number], gzip.compress(lines.encode(), 6, mtime=0))

    def file_deal(self, number: int, counts: bool) -> None:
        """Move the log of deal `number` to `logs/` if it `counts`, and otherwise to `logs/void/`.

        That way `pr-cli score logs/*.gz` agrees with the standings.
        """
        old = self._paths[number]
        new = self._paths[number] = (self._counted if counts else self._void) / old.name
        try:
            if new != old:
                new.parent.mkdir(exist_ok=True)
                old.replace(new)
        except OSError as error:
            raise file_error("move", old, error) from None

    def games_of(self, number: int) -> Iterator[tuple[str, LoggedGame]]:
        """Return an iterator over the games of deal `number`, as pairs of a path and a game."""
        path = self._paths[number]
        return ((str(path), game) for game in LogReader(path, self._warn))

    def read_times(self) -> dict[BotVersion, Stopwatch]:
        """Return the bots' stored thinking times, or an empty dict if their file is unreadable.

        No result depends on the times, so their loss is not an error.
        """
        with suppress(ValueError, TypeError, OverflowError):
            rows = TextFile(self.folder / _TIMES_FILE).json()
            return {
                BotVersion(name, code): Stopwatch(int(decisions), float(total), float(longest))
                for name, code, decisions, total, longest in rows
            }
        return {}

    def write_times(self, times: Mapping[BotVersion, Stopwatch]) -> None:
        rows = [[*bot, watch.decisions, watch.total, watch.longest] for bot, watch in times.items()]
        write_whole(self.folder / _TIMES_FILE, json.dumps(rows) + "\n")

    def _read_settings(self) -> Mapping[str, Any] | None:
        """Return the checked contents of `tournament.json`, or None if there is no such file.

        Raise InputError if the folder has no such file but holds other things.
        """
        path = self.folder / _SETTINGS_FILE
        if not path.exists():
            if self.folder.exists() and (
                not self.folder.is_dir() or any(p.name[0] != "." for p in self.folder.iterdir())
            ):
                raise InputError(
                    f"{self.folder} is in use, and holds no tournament; name a new folder"
                )
            return None
        settings = TextFile(path).json()
        try:
            if not isinstance(settings, dict):
                Field(settings).expected("the settings of a tournament")
            Field(settings.get("format"), "format").format_up_to(FORMAT)
            format = Field(settings.get("format"), "format").integer(1, FORMAT, 1)
            Field(settings.get("seed"), "seed").integer(0, MAX_SEED)
            Field(settings.get("players"), "players").integer(min(SETUPS), max(SETUPS))
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None
        # Only release 1.1.0 stored a position with no format, and it took that for the first.
        position = with_format(settings.get("position"), FIRST_FORMAT)
        return settings | {"format": format, "position": position}

    def _read_deal(self, number: int, players: int) -> Deal:
        """Return deal `number`. Raise InputError unless its log has all `players` rotations."""
        advice = "delete that file, and the next run plays other games in its place"
        try:
            games = [game for _, game in self.games_of(number)]
        except ValueError as error:
            raise InputError(f"{error}; {advice}") from None
        if games and len(games) == players and all(game.outcome.finished for game in games):
            first = games[0]
            seats = zip(first.seats, first.codes, strict=True)
            line_up = tuple([BotVersion(seat.name, code or seat.spec) for seat, code in seats])
            deal = Deal(number, first.deal_seed, line_up, [game.outcome for game in games])
            if [tuple(game.names) for game in games] == [names for names, _ in deal.games()]:
                return deal
        raise InputError(f"{self._paths[number]} is not one whole deal; {advice}")
