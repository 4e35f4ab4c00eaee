"""Running pr-cli in tests: in this process where that will do, else in a real one."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil
from click.testing import CliRunner

from pr_cli.cli.main import cli

PYTHON = [sys.executable, "-P"]
PR_CLI = [*PYTHON, "-m", "pr_cli"]


class Ran(NamedTuple):
    """`err` lacks the note that an uncompiled core prints."""

    code: int
    out: str
    err: str


def _ran(code, out, err):
    out, err = (text.replace(os.linesep, "\n") for text in (out, err))
    lines = err.splitlines(keepends=True)
    return Ran(code, out, "".join(line for line in lines if not line.startswith("note: the core")))


def invoke(*arguments, stdin=None):
    """Run a command in this process and its current directory. A traceback fails the test."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)
    return _ran(result.exit_code, result.stdout, result.stderr)


def run(*arguments, **options):
    """Run a command in a fresh interpreter."""
    return run_program([*PR_CLI, *arguments], **options)


def run_program(command, cwd=None, stdin="", env=None, timeout=120):
    """`env` is added to the environment."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=timeout,
        check=False,
    )
    return _ran(done.returncode, done.stdout.decode(), done.stderr.decode())


@contextmanager
def started(command, cwd=None, **options):
    """A process in a session of its own. It ends with the block, and so do its children."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with psutil.Popen(list(map(str, command)), cwd=cwd, start_new_session=True, **options) as ours:
        try:
            yield ours
        finally:
            with suppress(psutil.NoSuchProcess):
                for process in [*ours.children(recursive=True), ours]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
