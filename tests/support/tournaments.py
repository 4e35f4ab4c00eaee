"""Running a small tournament in the current folder."""

import json
from pathlib import Path

from support.commands import invoke
from support.matches import QUICK

from pr_cli import read_log

OPTIONS = ("tournament", "entries", "--out", "out", *QUICK, "--games", 3, "--format", "json")


def enter(files):
    for name, text in files.items():
        Path("entries", name).parent.mkdir(parents=True, exist_ok=True)
        Path("entries", name).write_text(text, encoding="utf-8", newline="")


def tournament(*options):
    ran = invoke(*OPTIONS, "--seed", 1, *options)
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def counted_games():
    return [game for log in sorted(Path("out/logs").glob("*.gz")) for game in read_log(log)]
