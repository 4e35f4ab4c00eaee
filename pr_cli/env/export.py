"""Logged games as arrays to learn from, in an `.npz` file."""

import gzip
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from pr_cli.api.game import live_state, wants_tile
from pr_cli.api.notation import CODES, SWITCHES
from pr_cli.env.actions import ACTION_BY_CODE
from pr_cli.env.encoding import Rows
from pr_cli.env.observation import cells_in, masks_in
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import games_of
from pr_cli.logs.row_names import RowNames, no_such_seat
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.text import plural
from pr_cli.util.whole_files import drafting, output_path

Arrays = dict[str, NDArray[Any]]


class Exported(NamedTuple):
    """The numbers of games and decisions that an export wrote."""

    games: int
    decisions: int


def export(logs: Sequence[str], output: str, bot: str | None) -> Exported:
    """Write the decisions of the finished games in `logs` to the `.npz` file `output`.

    If `bot` is given, only the decisions of the seats with that name are written.
    """
    path = output_path(output, logs, "file", [".npz"])
    games = decisions = 0
    with _new_file(path) as draft, ExitStack() as stack:
        columns: dict[str, _Column] = {}
        for game, seats in _games(logs, bot):
            arrays = _arrays_of(game, seats, games)
            for name, rows in arrays.items():
                if name not in columns:
                    folder = draft.parent if draft.is_file() else None  # /tmp may be in memory
                    columns[name] = _Column(stack.enter_context(TemporaryFile(dir=folder)), rows)
                columns[name].add(rows)
            games, decisions = games + 1, decisions + len(arrays["actions"])
        _write_npz(draft, columns, decisions)
    return Exported(games, decisions)


@contextmanager
def _new_file(path: Path) -> Iterator[Path]:
    """Yield a draft file that becomes `path` on success.

    An existing `path` is refused, unless it is a device or a pipe, where nothing would be
    overwritten.
    """
    try:
        with drafting(path, replace=path.is_char_device() or path.is_fifo()) as draft:
            yield draft
    except FileExistsError:
        raise InputError(f"{path} already exists; delete it, or choose another name") from None


def _games(logs: Sequence[str], bot: str | None) -> Iterator[tuple[LoggedGame, list[int]]]:
    """Yield each finished game in `logs` with the seats to export: all, or those named `bot`."""
    row_names, seen = RowNames(warn), dict[str, None]()
    finished = unfinished = 0
    for log in logs:
        for game in games_of(open_log(log, warn), len(logs) == 1, warn):
            names = game.names if bot is None else row_names.of(game, log)
            seen |= dict.fromkeys(names)
            seats = [seat for seat, name in enumerate(names) if bot in (None, name)]
            if seats and game.outcome.finished:
                finished += 1
                yield game, seats
            elif seats:
                unfinished += 1
    if bot is not None and seen and bot not in seen:
        raise no_such_seat(bot, list(seen))
    if not finished:
        raise InputError("there is no finished game to export")
    if unfinished:
        warn(f"left out {plural(unfinished, 'unfinished game')}")


def _arrays_of(logged: LoggedGame, seats: list[int], number: int) -> Arrays:
    """Return the arrays for the decisions of `seats` in `logged`, the export's game `number`.

    Switches and told tiles are left out, since they are not actions. So are the moves that were
    made for a seat after it forfeited.
    """
    left_at = {fault.seat: fault.moves for fault in reversed(logged.faults)}
    game, rows = logged.start(), Rows(len(logged.moves))
    actions: list[int] = []
    for made, (_, seat, move, _) in enumerate(logged.moves):
        is_seats = seat in seats and made < left_at.get(seat, len(logged.moves))
        if is_seats and move.verb not in SWITCHES and not wants_tile(game):
            rows.add_decision(live_state(game))
            actions.append(ACTION_BY_CODE[CODES[move]])
        game.play(move)
    deciders, winners = np.asarray(rows.seats), logged.outcome.winners
    return {
        "observations": cells_in(rows),
        "masks": masks_in(rows).view(np.bool_),
        "actions": np.array(actions, np.int64),
        "outcomes": (np.isin(deciders, winners) / max(len(winners), 1)).astype(np.float32),
        "seats": deciders.astype(np.int8),
        "games": np.full(len(actions), number, np.int32),
    }


class _Column:
    """One array of the export, whose rows have the type and shape of those in `like`.

    The rows wait in a temporary `file`, because the array's header has to state their number.
    """

    def __init__(self, file: IO[bytes], like: NDArray[Any]) -> None:
        self._file = file
        self._type, self._row_shape = like.dtype, like.shape[1:]

    def add(self, rows: NDArray[Any]) -> None:
        self._file.write(gzip.compress(rows.tobytes(), 1))

    def write_to(self, member: IO[bytes], count: int) -> None:
        """Write the array, which has `count` rows, to `member` in the `.npy` format."""
        header = {"descr": self._type.str, "fortran_order": False}
        npy.write_array_header_1_0(member, {**header, "shape": (count, *self._row_shape)})
        self._file.seek(0)
        with gzip.open(self._file, "rb") as rows:
            shutil.copyfileobj(rows, member)


def _write_npz(path: Path, columns: dict[str, _Column], count: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, column in columns.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                column.write_to(member, count)
