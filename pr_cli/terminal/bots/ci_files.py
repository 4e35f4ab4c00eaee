"""Writing the files of `--junit` and `--summary`, however the command ends."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import attrs

from pr_cli.seats.base import LoadError
from pr_cli.seats.loading.spec import SeatSpec, split_command
from pr_cli.text.results.checks import junit_xml, markdown_summary
from pr_cli.util.checks import Check, raise_failures
from pr_cli.util.errors import CommandError, InputError, file_error
from pr_cli.util.files import FilePath
from pr_cli.util.spelling import quoted
from pr_cli.util.whole_files import check_writable, output_path, write_whole

_FINISHES = "runs to its end"  # the name of the check that an error or Ctrl-C fails


class CiFiles(NamedTuple):
    """The paths that the user gave with `--junit` and `--summary`, each None if left out."""

    junit: str | None
    summary: str | None


@attrs.define
class Report:
    """What a command has found so far: its `checks`, and its results as plain text in `output`."""

    checks: list[Check] = attrs.Factory(list)
    output: str = ""


@contextmanager
def reporting(
    files: CiFiles,
    title: str,
    bots: Sequence[SeatSpec],
    log: str | None,
    *positions: FilePath | None,
) -> Iterator[Report]:
    """Yield a report for the block to fill in, and then write it to `files` under `title`.

    Raise InputError at once if one of `files` cannot be written, or is a file of `bots`, the `log`
    or one of `positions`. After the block, raise CheckError if a check has failed. If the block is
    ended by an error or by Ctrl-C, that is written as a failed check, so that the files never show
    a success for a command that failed.
    """
    inputs = [*filter(None, positions), *(path for bot in bots for path in _files_of(bot))]
    junit = _checked_path("--junit", files.junit, (".xml",), log, inputs)
    # GitHub's file for summaries has no suffix.
    summary = _checked_path("--summary", files.summary, (".md", ""), log, inputs)
    if junit:
        check_writable(junit)
    if summary:
        _append(summary, "")
    report, began = Report(), time.perf_counter()
    try:
        yield report
    except BaseException as error:
        report.checks.append(_failure_for(error))
        raise
    finally:
        if junit:
            seconds = time.perf_counter() - began
            write_whole(junit, junit_xml(title, report.checks, report.output, seconds))
        if summary:
            _append(summary, markdown_summary(title, report.checks, report.output))
    raise_failures(report.checks)


def _files_of(bot: SeatSpec) -> list[Path]:
    """Return the paths that may hold the code of `bot`: its file, or each word of its command."""
    if bot.kind == "cmd":
        return [Path(bot.folder or ".", word) for word in split_command(bot.target)]
    return [Path(bot.target)] if bot.kind == "file" else []


def _checked_path(
    option: str,
    typed: str | None,
    suffixes: Sequence[str],
    log: str | None,
    inputs: Sequence[FilePath],
) -> Path | None:
    """Return the path `typed` for `option` as an absolute one, since a bot may change folder.

    Raise InputError if it is the `log` or one of `inputs`, or has none of `suffixes`. The suffix
    protects the files that we do not know of, such as a bot's modules and the logs of other runs.
    """
    if typed is None:
        return None
    if typed in ("", "-") or typed.endswith(("/", os.sep)):
        raise InputError(f"{option} needs a file name, not {quoted(typed)}")
    for other in inputs:
        with suppress(OSError):  # One of the two is no file.
            if Path(typed).samefile(other):
                raise InputError(f"{option}: {typed} is a bot or a position, and is left as it is")
    return output_path(typed, [log] if log else [], f"{option} file", suffixes).absolute()


def _append(path: Path, text: str) -> None:
    """Add `text` to the end of the file `path`, which is made with its folders if it is missing."""
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise file_error("write", path, error) from None


def _failure_for(error: BaseException) -> Check:
    """Return the failed check that stands for `error`, which stopped the command."""
    if isinstance(error, KeyboardInterrupt):
        text = str(error) or "interrupted"
    else:
        text = str(error) if isinstance(error, CommandError) else repr(error)
    message, _, rest = text.partition("\n")
    return Check(_FINISHES, False, message, error.details if isinstance(error, LoadError) else rest)
