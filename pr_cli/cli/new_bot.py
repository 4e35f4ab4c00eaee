"""`pr-cli new-bot`: write a starter bot."""

import shlex
import sys
from importlib.resources import files
from pathlib import Path

import click

from pr_cli.cli.options import examples
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import print_line
from pr_cli.util.text import command_line, safe

_STARTERS = {".py": "starter.py", ".js": "starter.js", ".mjs": "starter.js", ".cjs": "starter.js"}


@click.command("new-bot", epilog=examples("new-bot my_bot.py", "new-bot my_bot.js"))
@click.argument("file")
def command(file: str) -> None:
    """Write a starter bot that runs: Python, or JavaScript for a .js name."""
    path = _path_for(file)
    starter = _STARTERS[path.suffix.lower()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as bot:
            bot.write(files("pr_cli.seats.starters").joinpath(starter).read_bytes())
    except OSError as error:
        raise file_error("write", path, error) from None
    word = f"./{path}" if str(path).startswith("-") else str(path)
    seat = word if starter.endswith(".py") else f"cmd:node {shlex.quote(word)}"
    print_line(safe(f"Wrote {path}. Next:"))
    print_line(safe(f"  {command_line('check-bot', seat)}"))
    print_line(safe(f"  {command_line('play', seat, 'greedy', 'greedy')}"))
    print_line(safe(f"  {command_line('match', seat, 'greedy', '--games', 200)}"))


def _path_for(file: str) -> Path:
    path = Path(file).expanduser()
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file, such as {path / 'my_bot.py'}")
    if not path.suffix:
        path = path.with_suffix(".py")
    if path.suffix.lower() not in _STARTERS:
        raise InputError(f"{path}: there are starters for .py and .js files")
    if path.suffix == ".py" and path.stem in {*sys.stdlib_module_names, *sys.modules}:
        raise InputError(f"{path} would hide the Python module {path.stem}; try my_{path.name}")
    if path.exists():
        raise InputError(f"{path} exists, and is left as it is; choose another name")
    return path
