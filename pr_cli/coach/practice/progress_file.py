"""The file that holds a player's progress, which docs/practice.md describes.

Each change reads the file anew under a lock, and replaces it whole. So two sessions can share the
file, and a kill leaves either the old content or the new. A file that cannot be read is never
written.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import attrs

from pr_cli.api.game import Game
from pr_cli.api.notation import IllegalMove
from pr_cli.api.position.steps import DECISIONS
from pr_cli.coach.levels import LADDER
from pr_cli.coach.practice.exercises import DAYS_TO_WAIT, Exercise
from pr_cli.coach.practice.progress import Progress
from pr_cli.coach.practice.record import GameSummary
from pr_cli.core.rounds import CHOOSE_ROLE
from pr_cli.util.errors import InputError
from pr_cli.util.fields import Field
from pr_cli.util.files import FilePath, TextFile
from pr_cli.util.language import _
from pr_cli.util.locks import lock_beside
from pr_cli.util.whole_files import write_whole

FORMAT = 1

_KEYS = ("format", "games", "exercises", "learned", "logs")
_DECISIONS = tuple(dict.fromkeys(step.decision for step in (CHOOSE_ROLE, *DECISIONS)))
_MAX_SIZE = 50_000_000  # characters; a game takes about 200
_MAX_POINTS = 100_000


class ProgressFile:
    """The progress that is kept in the file `path`, which need not exist yet."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)

    def read(self) -> Progress:
        """Return the progress, or raise InputError if the file is damaged or of a newer format."""
        if not self.path.exists():
            return Progress()
        try:
            data = TextFile(self.path).json(_MAX_SIZE)
            try:
                return progress_from(data)
            except ValueError as error:
                raise InputError(f"{self.path}: {error}") from None
        except InputError as error:
            advice = _(
                "The file is left as it is. To practise without it, name another with --file."
            )
            raise InputError(f"{error}\n{advice}") from None

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        """Yield the progress, and store what the block has changed in it unless the block fails."""
        with lock_beside(self.path):
            progress = self.read()
            before = progress_text(progress)
            yield progress
            if (text := progress_text(progress)) != before:
                write_whole(self.path, text)


def progress_text(progress: Progress) -> str:
    """Return `progress` as JSON, with a line for each item of its lists."""
    lists: dict[str, list[Any]] = {
        "games": [{"id": id, **attrs.asdict(game)} for id, game in progress.games.items()],
        "exercises": [attrs.asdict(exercise) for exercise in progress.exercises.values()],
        "learned": sorted(progress.learned),
        "logs": [{"stamp": stamp, "games": games} for stamp, games in progress.logs.items()],
    }
    encode = json.JSONEncoder(separators=(",", ":"), default=date.isoformat).encode
    parts = [
        f'"{key}": [' + ",".join([f"\n  {encode(item)}" for item in items]) + "\n]"
        for key, items in lists.items()
    ]
    return ",\n".join([f'{{"format": {FORMAT}', *parts]) + "}\n"


def progress_from(data: object) -> Progress:
    """Return the progress in the JSON value `data`, or raise a ValueError that names the place."""
    if isinstance(data, dict):  # a newer format may have keys that we do not know
        Field(data.get("format"), "format").format_up_to(FORMAT, FORMAT)
    fields = Field(data).record(_KEYS)
    fields["format"].format_up_to(FORMAT)
    games = dict(map(_game, fields["games"].items()))
    exercises = map(_exercise, fields["exercises"].items())
    logs = [each.record(("stamp", "games")) for each in fields["logs"].items()]
    ids = {log["stamp"].text(): _texts(log["games"]) for log in logs}
    return Progress(
        games,
        {exercise.id: exercise for exercise in exercises},
        set(_texts(fields["learned"])),
        # If a user has deleted a game, its log has to be read again.
        {stamp: found for stamp, found in ids.items() if all(id in games for id in found)},
    )


def _texts(field: Field) -> list[str]:
    return [item.text() for item in field.items()]


def _game(field: Field) -> tuple[str, GameSummary]:
    """Return the id and the summary of the game in `field`."""
    id, level, won, costs = field.record(("id", "level", "won", "costs")).values()
    entries = costs.entries(_DECISIONS, "decision").items()
    return id.text(), GameSummary(
        LADDER[level.id(LADDER, "level")] if level.given else None,
        won.flag() if won.given else None,
        {_DECISIONS[index]: _points(cost) for index, cost in entries} if costs.given else None,
    )


def _points(field: Field) -> float:
    value = field.value
    if not isinstance(value, int | float) or not 0 <= value <= _MAX_POINTS:
        field.expected("a number of points")
    return float(value)


def _day(field: Field) -> date:
    text = field.text()
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        field.expected("a day such as 2025-12-31")


def _exercise(field: Field) -> Exercise:
    """Return the exercise in `field`, once its position and its trap have been tried."""
    keys = ("position", "names", "trap", "game", "due", "streak")
    position, names, trap, game, due, streak = field.record(keys).values()
    if not isinstance(position.value, dict):
        position.expected("a position")
    try:
        players = Game.from_position(position.value, 0).players
    except ValueError as error:
        position.refuse(str(error))
    if len(names.items()) != players:
        names.expected(f"{players} names")
    exercise = Exercise(
        position.value,
        tuple(_texts(names)),
        tuple(_texts(trap)),
        game.text() if game.given else None,
        _day(due) if due.given else None,
        streak.integer(0, len(DAYS_TO_WAIT) - 1, 0),
    )
    try:
        exercise.decision_of(exercise.trap)
    except IllegalMove as refusal:
        trap.refuse(str(refusal))
    return exercise
