"""Logged games as arrays to learn from, in an `.npz` file.

An `.npz` file is a zip archive, whose arrays are written one after another, each behind a header
that states its number of rows. The observations are a thousand times the size of the moves, so they
can neither stay in memory nor wait on the disk, and compressing them is most of the work.

So the export has two passes. The first verifies the logs, counts the rows, and keeps each game's
moves in a temporary file. The second plays those moves again, and compresses the observations
straight into the archive. The other arrays are small, and wait for their turn in temporary files.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import compress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from pr_cli.api.game import Game, live_state
from pr_cli.api.notation import CODES
from pr_cli.core import flow
from pr_cli.env.actions import ACTION_BY_CODE, ACTIONS
from pr_cli.env.encoding import Rows
from pr_cli.env.layout import SIZE
from pr_cli.env.observation import cells_in, masks_in
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import games_of
from pr_cli.logs.row_names import RowNames, no_such_seat
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.text import plural
from pr_cli.util.whole_files import drafting, output_path

# Each array's type, and the shape of one of its rows.
_ARRAYS: dict[str, tuple[type[np.generic], tuple[int, ...]]] = {
    "observations": (np.uint8, (SIZE,)),
    "masks": (np.bool_, (len(ACTIONS),)),
    "actions": (np.int64, ()),
    "outcomes": (np.float32, ()),
    "seats": (np.int8, ()),
    "games": (np.int32, ()),
}
_ACTIONS = frozenset(ACTIONS)
_ACTION_BY_CODE = np.array(list(ACTION_BY_CODE), np.int64)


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
        folder = draft.parent if draft.is_file() else None  # /tmp may be in memory

        def new_spool() -> _Spool:
            return _Spool(stack.enter_context(TemporaryFile(dir=folder)))

        scripts = new_spool()
        for game, seats in _games(logs, bot):
            script = _script_of(game, seats)
            scripts.add(script)
            games, decisions = games + 1, decisions + sum(script.exported)
        others = {name: new_spool() for name in _ARRAYS if name != "observations"}
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            _write_array(archive, "observations", decisions, _observations(scripts, others))
            masks = (np.unpackbits(bits, 1, len(ACTIONS)) for bits in others.pop("masks"))
            _write_array(archive, "masks", decisions, masks)
            for name, parts in others.items():
                _write_array(archive, name, decisions, parts)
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


class _Spool:
    """A queue of objects that waits in the temporary `file`, and not in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def add(self, item: object) -> None:
        pickle.dump(item, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Any]:
        """Yield the objects in the order in which they were added."""
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)


class _Script(NamedTuple):
    """What is needed to play a game again, and to export its decisions.

    `codes` has the core's number for each logged move, and `exported` whether that move gets a row.
    """

    start: Callable[[], Game]
    codes: list[int]
    exported: list[bool]
    winners: tuple[int, ...]


def _script_of(logged: LoggedGame, seats: list[int]) -> _Script:
    """Return the script that exports the decisions of `seats` in `logged`.

    Switches and told tiles are left out, since they are not actions. So are the moves that were
    made for a seat after it forfeited.
    """
    left_at = dict.fromkeys(seats, len(logged.moves))
    left_at |= {fault.seat: fault.moves for fault in reversed(logged.faults) if fault.seat in seats}
    exported = [
        made < left_at.get(seat, 0) and move in _ACTIONS
        for made, (_, seat, move, _) in enumerate(logged.moves)
    ]
    codes = [CODES[move] for _, _, move, _ in logged.moves]
    return _Script(logged.starter(), codes, exported, logged.outcome.winners)


def _observations(scripts: _Spool, others: Mapping[str, _Spool]) -> Iterator[NDArray[np.uint8]]:
    """Yield the observations of each game in `scripts`, and add its other arrays to `others`.

    The masks are added as bits, which take an eighth of the room.
    """
    for number, (start, codes, exported, winners) in enumerate(scripts):
        state, rows = live_state(start()).copy(), Rows(len(codes))
        for code, is_exported in zip(codes, exported, strict=True):
            if is_exported:
                rows.add_decision(state)
            flow.make(state, code)
        seats = np.asarray(rows.seats).astype(np.int8)
        shares = np.zeros(state.ruleset.players, np.float32)
        shares[list(winners)] = 1 / max(len(winners), 1)
        columns = {
            "masks": np.packbits(masks_in(rows), axis=1),
            "actions": _ACTION_BY_CODE[list(compress(codes, exported))],
            "outcomes": shares[seats],
            "seats": seats,
            "games": np.full(len(seats), number, np.int32),
        }
        for name, column in columns.items():
            others[name].add(column)
        yield cells_in(rows)


def _write_array(archive: ZipFile, name: str, count: int, parts: Iterable[NDArray[Any]]) -> None:
    """Write the array `name`, whose `count` rows come in `parts`, to `archive` as a `.npy` file."""
    item_type, row_shape = _ARRAYS[name]
    header = {"descr": np.dtype(item_type).str, "fortran_order": False}
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        npy.write_array_header_1_0(member, {**header, "shape": (count, *row_shape)})
        for part in parts:
            member.write(part.data)
