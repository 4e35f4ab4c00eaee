"""The examples of docs/play.md and docs/logs.md."""

import re
import shlex
from pathlib import Path

import pytest
from support.commands import invoke
from support.golden import GOLDEN
from support.logs import saved

from pr_cli import read_log

pytestmark = pytest.mark.usefixtures("in_tmp_path")

DOCS = Path(__file__).parents[2] / "docs"
COMMAND = re.compile(r"^(?:echo '(.*)' \| )?pr-cli (.*?)(?: < (\S+))?(?: > (\S+))?$", re.MULTILINE)
FILE = re.compile(r"cat > (\S+) <<'END'\n(.*?)END", re.DOTALL)


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def exit_codes(page):
    script = "".join(blocks(page, "sh"))
    for name, text in FILE.findall(script):
        saved(name, text)
    codes = []
    for echoed, arguments, source, target in COMMAND.findall(script):
        ran = invoke(*shlex.split(arguments), stdin=Path(source).read_text() if source else echoed)
        codes.append(ran.code)
        if target:
            saved(target, ran.out)
    return codes


def test_the_commands_for_playing_run_until_their_input_ends():
    assert exit_codes("play.md") == [3, 3, 0, 3, 0, 0, 0]


def test_the_screens_shown_are_those_of_the_golden_game():
    transcript = (GOLDEN / "base.txt").read_text()
    assert [screen for screen in blocks("play.md", "text") if screen not in transcript] == []


def test_the_commands_and_the_script_for_logs_run(capsys):
    assert exit_codes("logs.md") == [0, 0, 0, 0, 0, 3, 3]
    exec(blocks("logs.md", "python")[0], {})
    assert capsys.readouterr().out.startswith(f"1 {next(read_log('game.jsonl')).scores} [(")


def test_the_lines_shown_are_a_log():
    (game,) = read_log(saved("log", blocks("logs.md", "json")))
    assert [move for move, _ in game.steps()] == ["role prospector", "role builder"]
    assert [fault.kind for fault in game.faults] == ["timeout"]
