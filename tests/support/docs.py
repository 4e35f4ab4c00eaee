"""Reading the README and the pages in docs/, and following their examples as a reader would."""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from support.commands import PR_CLI, PYTHON, run_program

ROOT = Path(__file__).parents[2]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_FILE_NAME = re.compile(r"(?:#|//) (\w+\.\w+)\n")
_IMPORT = re.compile(r"^(?:from|import) ", re.MULTILINE)
# It notes the exit code and itself succeeds, since `play` rightly gives 3 when its input ends.
_LAUNCHER = f'#!/bin/sh\n{shlex.join(PR_CLI)} "$@"\necho $? >> "$0.codes"\n'


class Followed(NamedTuple):
    """The exit code of each `pr-cli` command, and the output of each block that was run."""

    codes: list[int]
    printed: list[str]


def page(name):
    path = ROOT / "README.md" if name == "README" else ROOT / "docs" / f"{name}.md"
    return path.read_text(encoding="utf-8")


def section(name, heading):
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def blocks(name, language):
    found = [code for its_language, code in _BLOCK.findall(page(name)) if its_language == language]
    assert found, f"{name} has no {language} block"
    return found


def prose(text):
    return _BLOCK.sub("", text)


def follow(name, changes=None):
    """Go through a page from the top, in the current directory, with some of its text changed.

    A block that begins with a file's name in a comment is saved. Any other `sh` or `python` block
    is run, and must succeed. A Python block with no import goes on from the one before it.
    """
    text = page(name)
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    path = f"{_install_launcher()}{os.pathsep}{os.environ['PATH']}"
    printed, script = [], ""
    for language, code in _BLOCK.findall(text):
        if named := _FILE_NAME.match(code):
            Path(named[1]).write_text(code, encoding="utf-8")
        elif language == "sh":
            printed.append(_output_of(["sh", "-ec", code], path))
        elif language == "python":
            script = code if _IMPORT.search(code) else script + code
            Path("example.py").write_text(script, encoding="utf-8")
            printed.append(_output_of([*PYTHON, "example.py"], path))
    return Followed(list(map(int, Path("bin/pr-cli.codes").read_text().split())), printed)


def _install_launcher():
    Path("bin").mkdir()
    Path("bin/pr-cli").write_text(_LAUNCHER)
    Path("bin/pr-cli").chmod(0o755)
    Path("bin/pr-cli.codes").touch()
    return Path("bin").absolute()


def _output_of(command, path):
    ran = run_program(command, env={"PATH": path}, timeout=600)
    assert ran.code == 0 and "Traceback" not in ran.err, ran.err
    print(ran.err)  # pytest shows it if an exit code turns out wrong
    return ran.out
