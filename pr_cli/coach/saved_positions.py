"""Saving the positions in which a bot went wrong to a folder, and loading them to test it.

Each is a file `NAME.json`. The best move for it is in `NAME.expected`, beside it.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.notation import IllegalMove
from pr_cli.coach.advice import MAX_PLAYOUTS, Budget, best_moves
from pr_cli.coach.decisions import Decision, first_decision
from pr_cli.coach.review import Finding
from pr_cli.coach.verdicts import DEFAULT_PLAYOUTS
from pr_cli.logs.file_kinds import load_position
from pr_cli.table.table import Table
from pr_cli.text.position import position_text
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.fields import Field
from pr_cli.util.files import TextFile
from pr_cli.util.whole_files import write_whole

_EXPECTED_SUFFIX = ".expected"
_FORMAT = 1
_KEYS = ("format", "better", "playouts", "played", "lost", "log", "game", "number")
_HASH_DIGITS = 8


class SavedPosition(NamedTuple):
    """A test position. A bot's answer is compared with `best`, by searches of `playouts`."""

    path: Path
    position: dict[str, Any]
    best: Decision
    playouts: int


def save_position(folder: Path, finding: Finding, log: str, playouts: int) -> tuple[Path, bool]:
    """Save the position of `finding` in `folder`. Return its path, and whether the file is new.

    The file is named after its content, and no file is ever overwritten. `log` and `playouts` are
    recorded in the `.expected` file: where the mistake was made, and the search that found it.
    """
    game_number, before, mistake = finding
    text = position_text(before.position()) + "\n"
    digest = hashlib.sha256(text.encode()).hexdigest()[:_HASH_DIGITS]
    path = folder / f"{before.decision}-{digest}.json"
    expected = {
        "format": _FORMAT,
        "better": "; ".join(mistake.better),
        "playouts": playouts,
        "played": "; ".join(mistake.played),
        "lost": round(mistake.lost, 4),
        "log": log,
        "game": game_number,
        "number": mistake.number,
    }
    if not path.exists():
        with suppress(FileExistsError):
            beside = path.with_suffix(_EXPECTED_SUFFIX)
            write_whole(beside, json.dumps(expected, indent=2) + "\n", replace=False)
        with suppress(FileExistsError):
            write_whole(path, text, replace=False)
            return path, True
    return path, False


def position_paths(source: Path) -> list[Path]:
    """Return the `.json` files in the folder `source` by name, or `source` itself if it is a file.

    If `source` is missing, its suffix tells which of the two the error should call it.
    """
    if not source.is_dir() and (source.exists() or source.suffix or str(source) == "-"):
        return [source]
    try:
        files = sorted(source.iterdir())
    except OSError as error:
        raise file_error("read the folder", source, error) from None
    paths = [path for path in files if path.suffix.lower() == ".json" and path.name[0] != "."]
    if not paths:
        raise InputError(f"{source} holds no position: no file there ends in .json")
    return paths


def load_saved_position(path: Path) -> SavedPosition:
    """Return the position in `path`. Without an `.expected` file, a search finds its best move."""
    position = load_position(path)
    table = Table(Game.from_position(position, 0), logged=False, with_events=True)
    if table.game.over:
        raise InputError(f"{path}: the game in this position is over")
    seat, beside = table.game.seat, path.with_suffix(_EXPECTED_SUFFIX)
    if beside.exists():
        better, playouts = _read_expected(beside)
    else:
        playouts = DEFAULT_PLAYOUTS
        better = "; ".join(best_moves(table.view(seat), Budget(playouts)))
    try:
        table.play(seat, better)
    except IllegalMove as refusal:
        raise InputError(f"{beside}: better: {refusal}") from None
    best = first_decision(table)
    if best is None:
        raise InputError(f"{beside}: better: it does not finish the decision")
    return SavedPosition(path, position, best, playouts)


def _read_expected(path: Path) -> tuple[str, int]:
    """Return the best reply and the number of playouts that the `.expected` file `path` gives."""
    data = TextFile(path).json()
    try:
        if isinstance(data, dict):  # a newer format may have keys that we do not know
            Field(data.get("format"), "format").format_up_to(_FORMAT, _FORMAT)
        fields = Field(data).record(_KEYS)
        playouts = fields["playouts"].integer(1, MAX_PLAYOUTS, DEFAULT_PLAYOUTS)
        return fields["better"].text(), playouts
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
