"""Every example of the README and the docs runs, some with fewer games or playouts."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.commands import PYTHON, invoke
from support.docs import blocks, follow
from support.golden import GOLDEN
from support.logs import saved

from pr_cli import read_log

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def test_readme():
    changes = {"scripts/run": "pr-cli", "scripts/test": ":", "--playouts 200": "--playouts 8"}
    (first, *others), (_, match, game_and_more) = follow("README", changes)
    assert (first, set(others)) == (3, {0})
    phase_table, standings = blocks("README", "text")
    assert phase_table in game_and_more
    assert match.startswith(standings)
    assert Path("game.html").exists()


@pytest.mark.slow
def test_play():
    assert follow("play").codes == [3, 3, 3, 0, 0, 0, 0, 3, 3, 0]


def test_the_screens_shown_are_those_of_the_golden_game():
    transcript = (GOLDEN / "base.txt").read_text()
    assert [screen for screen in blocks("play", "text") if screen not in transcript] == []


@pytest.mark.slow
def test_coach():
    codes, printed = follow("coach", {"--playouts 100": "--playouts 8"})
    assert set(codes) == {0}
    assert re.search(r"builder: \d+ of \d+ positions? right", printed[-2])
    assert re.fullmatch(r"(role [a-z]+: \d+%\n){3}", printed[-1])


@pytest.mark.slow
def test_logs():
    codes, printed = follow("logs")
    assert codes == [0, 0, 0, 0, 0, 3, 3]
    assert printed[-1].startswith(f"1 {next(read_log('game.jsonl')).scores} [(")


def test_the_lines_shown_are_a_log():
    (game,) = read_log(saved("log", blocks("logs", "json")))
    assert [move for move, _ in game.steps()] == ["role prospector", "role builder"]
    assert [fault.kind for fault in game.faults] == ["timeout"]


def test_positions():
    saved("harbor.json", blocks("positions", "json")[0])
    assert follow("positions").codes == [0, 0]


def test_python():
    assert follow("python").printed[-1].splitlines()[-1].startswith("role ")


@pytest.mark.slow
def test_bots():
    codes, printed = follow("bots", {"--games 600": "--games 4"})
    assert set(codes) == {0}
    assert "saving up, pass 1" in "".join(printed)
    assert len(list(map(int, Path("scores.txt").read_text().split()))) == 3


def test_the_worked_strategy_plays_both_expansions_with_no_fault_or_warning():
    (code,) = (block for block in blocks("bots", "python") if block.startswith("# factory.py"))
    saved("factory.py", code)
    checked = invoke("check-bot", "factory.py", "--games", 4, "--buildings", "random", "--nobles")
    assert checked.code == 0
    assert "warning" not in checked.err.lower()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_protocol():
    codes, (*_, piped, call_by_call) = follow("protocol")
    first, second = call_by_call.splitlines()
    assert codes == [0, 0, 0, 0, 3, 3]
    assert piped.startswith('{"type":"result"')
    assert '"decision":"role"' in first
    assert '"decision":"builder"' in second


@pytest.mark.slow
def test_matches():
    codes, (played_and_scored, resumed, *_) = follow("matches", {"120": "8"})
    assert codes == [0] * 6
    assert "my_bot" in resumed
    assert played_and_scored.endswith(2 * resumed)


@pytest.mark.slow
def test_standings():
    codes, printed = follow("standings", {"--until-decided\n": "--until-decided --games 8\n"})
    assert set(codes) == {0}
    assert printed[0].startswith(blocks("standings", "text")[0])


@pytest.mark.slow
def test_balance():
    assert follow("balance", {"balance --games 200": "balance random --games 2"}).codes == [0, 0]
    assert Path("harbor.html").exists()


@pytest.mark.slow
def test_tournaments():
    codes, (played, scored) = follow("tournaments", {"--games 40": "--games 4"})
    assert set(codes) == {0}
    assert "Zoë" in scored
    assert "Disqualified\nBob: cannot load Bob.py: SyntaxError" in played


@pytest.mark.slow
def test_reports():
    assert set(follow("reports").codes) == {0}
    pages = {path.stem for path in Path().glob("*.html")}
    assert pages == {"game", "loss", "match"}


@pytest.mark.slow
def test_environment():
    one_learner, every_seat, batch = follow("environment").printed
    assert (every_seat.count("\n"), one_learner.count("\n")) == (4, 1)
    assert round(sum(map(float, batch.strip("[]\n").split()))) >= 64


@pytest.mark.heavy
def test_learning():
    changes = {"--games 1200": "--games 4", "--games 400": "--games 4"}
    codes, (_, match) = follow(
        "learning", {**changes, "python train": f"{shlex.join(PYTHON)} train"}
    )
    assert codes == [0, 0, 0]
    assert "policy_bot" in match
