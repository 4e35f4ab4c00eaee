"""The folder in which a host stores its tables.

A table has its record in `ID.json`, its log in `ID.jsonl`, and perhaps the coach's review in
`ID.LANGUAGE.html` and a player's exercises in `ID.practice-SEAT.json`. The folder also has
`host.json` and a `lock` file.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import LogReader, pick_game
from pr_cli.logs.writer import HeldLog, LogWriter, resume_log
from pr_cli.server.keys import new_key
from pr_cli.server.protocol import Data, is_table_id
from pr_cli.server.record import Record, read_record, write_record
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.fields import Field
from pr_cli.util.files import TextFile
from pr_cli.util.output import warn
from pr_cli.util.whole_files import write_whole

_MAX_RESULT_BYTES = 1_000  # a log's result line fits in this many


class HostFile(NamedTuple):
    """The content of `host.json`, which keeps a host's links the same from one run to the next."""

    lobby_key: str
    port: int


class Storage:
    """A host's folder.

    A failure to read or write a table raises a CommandError that names the file. A method that
    writes a file returns only once the data is synced to disk.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def held(self) -> Iterator[None]:
        """Create the folder if need be, and lock it against other hosts while the block runs."""
        lock = self.folder / "lock"
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            lock.touch()
        except OSError as error:
            raise file_error("keep tables in", self.folder, error) from None
        try:
            hold = HeldLog(lock)
        except InputError:
            raise InputError(f"{self.folder} is in use by another host; give a --dir") from None
        with hold:
            yield

    def host_file(self) -> HostFile:
        """Return what `host.json` holds, or a new key and port 0 if it is missing or invalid."""
        path = self.folder / "host.json"
        if path.exists():
            try:
                fields = Field(TextFile(path).json(), str(path)).record(HostFile._fields)
                key = fields["lobby_key"].text()
                if not (key.isascii() and key.isalnum()):
                    fields["lobby_key"].expected("a key")
                return HostFile(key, fields["port"].integer(0, 65_535))
            except ValueError as error:
                warn(f"{error}; the lobby gets a new key")
        return HostFile(new_key(), 0)

    def save_host_file(self, content: HostFile) -> None:
        self._write(self.folder / "host.json", json.dumps(content._asdict()) + "\n")

    def ids(self) -> list[str]:
        """Return the ids of all stored tables, with the most recently changed last."""
        ids = [path.stem for path in self.folder.glob("*.json") if is_table_id(path.stem)]
        return sorted(ids, key=self.changed_at)

    def has(self, id: str) -> bool:
        return self._record_path(id).exists()

    def changed_at(self, id: str) -> float:
        """Return the time of the last move at the table `id`, as `time.time` counts it.

        Before the start, that is when its record was saved. It is 0 for a table that is gone.
        """
        for path in self.log_path(id), self._record_path(id):
            with suppress(OSError):
                return path.stat().st_mtime
        return 0

    def result(self, id: str) -> Data | None:
        """Return the result that ends the log of the table `id`, or None if the log has none.

        Only the end of the log is read, so nothing is verified.
        """
        with suppress(OSError, ValueError), self.log_path(id).open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - _MAX_RESULT_BYTES))
            end = log.read()
            if end.endswith(b"\n"):
                result: Data = json.loads(end[end.rindex(b'\n{"type":"result"') :])
                del result["type"]
                return result
        return None

    def record(self, id: str) -> Record:
        """Read and return the record of the table `id`."""
        path = self._record_path(id)
        data = TextFile(path).json()
        try:
            return read_record(id, data)
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None

    def save(self, record: Record) -> None:
        self._write(self._record_path(record.id), json.dumps(write_record(record), indent=1) + "\n")

    def log_path(self, id: str) -> Path:
        return self.folder / f"{id}.jsonl"

    def game(self, record: Record) -> LoggedGame | None:
        """Read and verify the log of the table with this `record`, and return its game.

        Return None if the table's game has not started.
        """
        path = self.log_path(record.id)
        if not (record.has_started or path.exists()):
            return None
        file = TextFile(path)
        logged = pick_game(LogReader(file, warn), None)
        starts_rightly = logged.position is None or record.is_guided
        is_ours = starts_rightly and logged.tiles == "seed" and not file.gzipped
        if not is_ours or (len(logged.seats), logged.rules) != (len(record.seats), record.rules):
            raise InputError(f"{path} is not the game of this table")
        return logged

    def create_log(self, id: str, first_line: str) -> LogWriter:
        """Write a log for the table `id` with `first_line` in it, and return it open for more."""
        self._write(self.log_path(id), first_line)
        return resume_log(self.log_path(id), 1)

    def review_path(self, id: str, language: str) -> Path:
        """Return where the coach's review of the table `id` is cached for `language`."""
        return self.folder / f"{id}.{language}.html"

    def practice_path(self, id: str, seat: int) -> Path:
        """Return the progress file for the mistakes that were made in `seat` of the table `id`."""
        return self.folder / f"{id}.practice-{seat}.json"

    def delete(self, id: str) -> None:
        """Delete the files of the table `id`, beginning with its record."""
        try:
            for path in [self._record_path(id), *self.folder.glob(f"{id}.*")]:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise file_error("delete", error.filename, error) from None

    def _record_path(self, id: str) -> Path:
        return self.folder / f"{id}.json"

    def _write(self, path: Path, text: str) -> None:
        """Replace the file at `path` with `text` in one step, and sync its folder too."""
        write_whole(path, text)
        with suppress(OSError):  # not every system can sync a folder
            folder = os.open(self.folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
