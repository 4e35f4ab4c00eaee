"""docs/matches.md: its examples run, with fewer games, and it names every flag and key."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from support.commands import invoke
from support.matches import QUICK

from pr_cli.cli.match import command

PAGE = (Path(__file__).parents[2] / "docs" / "matches.md").read_text(encoding="utf-8")


def test_the_examples_run(folder):
    ran = []
    for language, code in re.findall(r"```(\w+)\n(.*?)```", PAGE.replace("120", "8"), re.DOTALL):
        if language == "python":
            Path("example.py").write_text(code)
            ran.append(subprocess.check_output([sys.executable, "example.py"], text=True))
        elif language != "bash":  # the cluster's, whose like test_cluster.py runs on a free port
            for line, target in re.findall(r"(?:^|run: )pr-cli (.*?)(?: > (\S+))?$", code, re.M):
                cap = ["--games", 8] if "--until-decided" in line else []
                done = invoke(*shlex.split(line), *cap)
                assert done.code == 0, (line, done.err)
                Path(target or "out").write_text(done.out)
                ran.append(done.out)
    assert len(ran) == 9
    assert ran[1] == ran[2] == ran[5]  # the match, its log's score, and the match resumed


def test_every_flag_and_key_is_on_the_page(folder):
    options = ("--games", 1, "--until-decided", "--log", "m.jsonl")
    invoke("match", "random", "miser.py", *QUICK, *options)
    data = json.loads(invoke("score", "m.jsonl", "--format", "json").out)
    header = invoke("score", "m.jsonl", "--format", "csv").out.split(",")[:13]
    flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    names = [*data, *data["standings"][0], *data["by_seat"][0], *header, *flags]
    assert [name for name in names if not re.search(f"`{name}[` ]", PAGE)] == []
