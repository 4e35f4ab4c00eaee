"""Finding the entrants in a folder, and giving each a copy of its files to run in.

An *entry* is the file or folder that an author handed in. A *house bot* is one that the organiser
adds with `--with`.
"""

import builtins
import os
import re
import shutil
import stat
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import attrs

from pr_cli.seats.base import LoadError
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.bot_folder import SCRIPT, SETTINGS
from pr_cli.seats.loading.code_hash import hash_of, hashed, pieces_of
from pr_cli.seats.loading.spec import SeatSpec, folder_seat, parse_seats
from pr_cli.seats.seating import open_seats
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.text import listing, safe

MAX_ENTRANTS: Final = 500
MAX_BYTES: Final = 1 << 30  # of one entrant
_IGNORED_NAMES: Final = ("__pycache__", ".git", ".DS_Store", "Thumbs.db")


@attrs.define
class Entrant:
    """A bot in a tournament.

    `handed_in` is the name of its entry, or the spelling of a house bot. `reason` is None unless it
    is disqualified, and then one line that may be published. If it cannot be loaded, `details` has
    the full error, with the cause on the first line, for its author and the organiser only.
    """

    spec: SeatSpec
    handed_in: str
    is_house: bool = False
    reason: str | None = None
    details: str | None = None

    @property
    def name(self) -> str:
        return self.spec.name

    def in_own_terms(self, text: str) -> str:
        """Return `text` with the path of the entrant's working copy replaced by its entry's name.

        That is the name under which the author handed the bot in.
        """
        entry = self.spec.entry
        if entry is None:
            return text
        if self.handed_in.lower().endswith(".py"):
            text = text.replace(str(Path(entry, SCRIPT)), self.handed_in)
        return text.replace(entry, self.handed_in)


def find_entries(folder: Path, out: Path, warn: Callable[[str], None]) -> list[tuple[str, Path]]:
    """Return the name and the path of each entry in `folder`.

    The results folder `out`, and names that begin with `.` or `_`, are skipped silently. Files that
    do not end in `.py` are skipped with a call of `warn`.
    """
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    except OSError as error:
        raise file_error("read", folder, error) from None
    paths = [path for path in paths if path.resolve() != out.resolve()]
    if around := [path for path in paths if out.resolve().is_relative_to(path.resolve())]:
        raise InputError(
            f"--out is inside the entry {safe(str(around[0]))}; name a folder outside it"
        )
    others = [path for path in paths if not os.path.isdir(path) and path.suffix.lower() != ".py"]  # noqa: PTH112
    if others:
        names = [safe(path.name) for path in others[:5]] + ["more"] * (len(others) > 5)
        warn(f"{folder}: left out {listing(names)}; an entrant is NAME.py or a folder")
    entries = [(_name_of(path), path) for path in paths if path not in others]
    if not 1 <= len(entries) <= MAX_ENTRANTS:
        raise InputError(
            f"{folder} has {len(entries)} entrants, and a tournament takes 1 to {MAX_ENTRANTS}: "
            "each is NAME.py, or a folder NAME with a bot.py or a bot.toml"
        )
    return entries


def _name_of(path: Path) -> str:
    """Return the name of the entrant whose entry is `path`.

    It is normalised to NFC, because macOS stores an accent apart from its letter, and a name must
    be the same on every system.
    """
    name = path.name if os.path.isdir(path) else path.stem  # noqa: PTH112
    return safe(unicodedata.normalize("NFC", name)).strip() or repr(name)


def enrol(entries: Sequence[tuple[str, Path]], work: Path) -> list[Entrant]:
    """Copy each of `entries` into the folder `work`, and return an entrant for each name.

    A bot runs in its copy, so the files that it writes do not count as a change to its entry. An
    entry that cannot be read or holds no bot gives a disqualified entrant. A failure to write under
    `work` raises InputError.
    """
    entrants: dict[str, Entrant] = {}
    times = Counter(name for name, _ in entries)
    for name, path in entries:
        try:
            if times[name] > 1:
                raise LoadError(f"{times[name]} entries have this name; keep one of them")
            _check_links(path, work.parent)
            code = _hash_of_entry(path)
        except LoadError as error:
            entrants[name] = _disqualified(name, path, str(error))
            continue
        copy = (
            work
            / f"{re.sub(r'[^A-Za-z0-9]+', '-', name).strip('-')[:40] or 'bot'}-{_tag(name, code)}"
        )
        _copy(path, copy)
        try:
            spec = attrs.evolve(folder_seat(str(copy)), name=name, code=code)
        except InputError as error:
            entrants[name] = _disqualified(name, path, _without_folder(str(error), str(copy)))
        else:
            entrants[name] = Entrant(attrs.evolve(spec, entry=str(copy.resolve())), path.name)
    return list(entrants.values())


def house_bots(spellings: Sequence[str], taken: Sequence[str]) -> list[Entrant]:
    """Return an entrant for each different house bot in `spellings`.

    A bot whose name is among the entrants' names, `taken`, gets " (house)" added to it.
    """
    bots = {}
    for spec in map(hashed, parse_seats(spellings)):
        if spec.kind in ("human", "pipe"):
            raise InputError(f"a tournament is for bots; a {spec.kind} seat can join `play`")
        name = spec.name
        while name in taken:
            name += " (house)"
        bots[name] = Entrant(attrs.evolve(spec, name=name), spec.spec, is_house=True)
    return list(bots.values())


def try_loading(entrant: Entrant, conditions: Conditions) -> None:
    """Load `entrant` once under `conditions`, and disqualify it if that fails.

    A house bot that fails raises InputError instead, since that is the organiser's mistake.
    """
    spec = entrant.spec if entrant.is_house else attrs.evolve(entrant.spec, spec=entrant.handed_in)
    try:
        with open_seats([spec], conditions):
            pass
    except InputError as error:
        if entrant.is_house:
            raise
        details = f"{error}{error.details if isinstance(error, LoadError) else ''}"
        links = _links_out_of(spec.entry) if spec.entry and conditions.sandbox is not None else ""
        entrant.details = entrant.in_own_terms(details + links)
        is_program = spec.kind == "cmd"  # Its load errors are our own text, and safe to publish.
        entrant.reason = safe(str(error)) if is_program else _public_reason(str(error))


def _public_reason(message: str) -> str:
    """Return a reason to publish for the load error `message`, which may quote an author's code.

    The reason names at most the type of a built-in exception.
    """
    errors = [
        word for word in re.findall(r": (\w+Error): ", message)[:1] if hasattr(builtins, word)
    ]
    return f"it cannot be loaded ({errors[0]})" if errors else "it cannot be loaded"


def _links_out_of(entry: str) -> str:
    """Return a note on the first few links that lead out of the folder `entry`.

    Return "" if there are no such links.
    """
    files = _files(Path(entry))
    links = [
        name for name, path in files if path.is_symlink() and not _leads_into(path, Path(entry))
    ]
    note = "\nIts sandbox does not show what these links lead to, so hand in the files themselves: "
    return note + ", ".join(links[:5]) if links else ""


def _disqualified(name: str, path: Path, reason: str) -> Entrant:
    """Return an entrant `name` for the entry `path`, which cannot play for `reason`."""
    spec = SeatSpec(name, name, "file", name)
    return Entrant(spec, path.name, reason=safe(reason), details=reason)


def _without_folder(text: str, folder: str) -> str:
    """Return `text` without the path `folder`, which a published reason must not reveal."""
    return text.replace(f"{folder}{os.sep}", "").replace(f"{folder}: ", "")


def _tag(name: str, code: str) -> str:
    """Return a short hash of `name` and `code`, so that each version gets a copy of its own."""
    return hash_of([name.encode(), code.encode()])[:8]


def _files(entry: Path) -> Iterator[tuple[str, Path]]:
    """Yield each plain file and link in `entry`, as its name in the entrant's copy and its path.

    An entry that is a single file gets the name `bot.py`. Names in `_IGNORED_NAMES` are skipped.
    """
    if not entry.is_dir():
        yield SCRIPT, entry.resolve(strict=True)
        return

    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(entry, onerror=refuse):
        folders[:] = sorted(set(folders) - set(_IGNORED_NAMES))
        for path in (
            Path(parent, name) for name in sorted({*folders, *files} - set(_IGNORED_NAMES))
        ):
            if path.is_symlink() or path.is_file():
                yield path.relative_to(entry).as_posix(), path


def _check_links(entry: Path, out: Path) -> None:
    """Raise LoadError if a link in `entry` would make us read something that its sandbox hides.

    That is the case if the entry links to another entry or into the results folder `out`, or if its
    `bot.toml` links to a file outside it.
    """
    target = Path(os.path.realpath(entry))
    is_hidden = any(target.is_relative_to(folder.resolve()) for folder in (entry.parent, out))
    if entry.is_symlink() and is_hidden:
        raise LoadError("it is a link to another entry, or into the results")
    for parent, _, files in os.walk(entry):
        for path in (Path(parent, name) for name in files if name.lower() == SETTINGS):
            if not Path(os.path.realpath(path)).is_relative_to(target):
                raise LoadError(f"its {SETTINGS} is a link that leads out of it")


def _hash_of_entry(entry: Path) -> str:
    """Return the hash of the files of `entry`.

    Raise LoadError if they are larger than `MAX_BYTES` together, or cannot be read.
    """
    try:
        files = list(_files(entry))
        if sum(path.stat().st_size for _, path in files if path.is_file()) > MAX_BYTES:
            raise LoadError(f"it is larger than {MAX_BYTES >> 20:,} MB")
        return hash_of(part for name, path in files for part in (os.fsencode(name), _content(path)))
    except (OSError, RuntimeError) as error:  # RuntimeError means a loop of links.
        cause = getattr(error, "strerror", None) or "a loop of links"
        raise LoadError(f"it cannot be read: {cause.lower()}") from None


def _content(path: Path) -> Iterable[bytes]:
    """Return the bytes to hash for `path`: its link target, executable flag and contents."""
    link = os.fsencode(path.readlink()) if path.is_symlink() else b""
    if path.is_file():
        is_program = path.stat().st_mode & stat.S_IXUSR and path.suffix.lower() != ".py"
        return chain([link, b"+" if is_program else b"-"], pieces_of(path))
    if not link:
        raise LoadError("it is not a plain file")
    return [link]


def _copy(entry: Path, copy: Path) -> None:
    """Copy the files of `entry` into the folder `copy`, each atomically.

    A file that is already there is kept as the bot left it.
    """
    try:
        copy.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=copy.parent) as scratch:
            draft = Path(scratch, "draft")
            for name, path in _files(entry):
                # The bot may have put a link in its copy, through which we must not write.
                is_inside = Path(os.path.realpath(copy / name)).is_relative_to(copy.resolve())
                if os.path.lexists(copy / name) or not is_inside:
                    continue
                if path.is_symlink() and not _leads_into(path, entry):
                    draft.symlink_to(path.parent.resolve() / path.readlink())
                else:
                    shutil.copy(path, draft, follow_symlinks=False)
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                draft.rename(copy / name)
    except OSError as error:
        raise file_error("write", copy, error) from None


def _leads_into(link: Path, folder: Path) -> bool:
    """Return whether the target of `link` is inside `folder`, without following further links."""
    target = os.path.normpath(link.parent.absolute() / link.readlink())
    return Path(target).is_relative_to(os.path.normpath(folder.absolute()))
