"""The examples of docs/ci.md, and its workflow's commands in a scratch git repository."""

import os
import re
import shlex
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
from support.commands import PR_CLI, run_program
from support.docs import blocks, follow

pytestmark = [pytest.mark.usefixtures("in_tmp_path"), pytest.mark.posix]
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

AUTO = "def choose(view): return 'auto'"
WEAK = "def choose(view): return view.legal[-1]"
IDENTITY = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")


def git(*arguments):
    ran = run_program(["git", *IDENTITY, *arguments], env={"GIT_CONFIG_GLOBAL": os.devnull})
    assert ran.code == 0, ran.err


def check_out_pull_request(base, new, depth=None):
    """Clone into `work` the merge of a change from the bot `base` to `new`, as GitHub would."""
    git("init", "-b", "main", "origin")
    for branch, code in (("main", base), ("change", new)):
        git("-C", "origin", "checkout", "-B", branch)
        if code:
            Path("origin/my_bot.py").write_text(code)
        git("-C", "origin", "add", ".")
        git("-C", "origin", "commit", "--allow-empty", "-m", branch)
    git("-C", "origin", "checkout", "main")
    git("-C", "origin", "merge", "--no-ff", "-m", "merge", "change")
    depth = depth or re.search(r"fetch-depth: (\d+)", blocks("ci", "yaml")[0])[1]
    git("clone", "--depth", depth, Path("origin").absolute().as_uri(), "work")


def step(name, options=""):
    """Run the workflow's step `name` in `work`, with `options` added to any pr-cli command."""
    pattern = rf"- name: {name}\n(?:.*if:.*\n)?.*run: \|\n((?: {{10}}.*\n)+)"
    script = dedent(re.search(pattern, blocks("ci", "yaml")[0])[1])
    launcher = f'pr-cli() {{ {shlex.join(PR_CLI)} "$@" {options}; }}\n'
    env = {"BOT": "my_bot.py", "GITHUB_STEP_SUMMARY": str(Path("summary").absolute())}
    return run_program(["bash", "-ec", launcher + script], cwd="work", env=env)


@pytest.mark.slow
def test_the_examples():
    codes, (_, position, _) = follow("ci")
    assert codes == [0, 0, 0, 0, 0, 1]
    assert "my_bot answers: role " in position


@needs_git
@pytest.mark.parametrize(
    ("base", "new", "code", "text"),
    [(AUTO, WEAK, 1, "is worse"), (WEAK, AUTO, 0, "is better"), (None, AUTO, 0, "The bot is new")],
    ids=["worse", "better", "new"],
)
def test_a_pull_request_is_compared_with_its_base(base, new, code, text):
    check_out_pull_request(base, new)
    ran = step("Compare with the base", "--jobs 1 --against random")
    assert (ran.code, text in ran.out) == (code, True), ran.err
    assert Path("work/reports/compare.xml").exists() == bool(base)


@needs_git
def test_a_checkout_that_is_too_shallow_is_not_taken_for_a_new_bot():
    check_out_pull_request(AUTO, WEAK, depth=1)
    assert step("Compare with the base").code == 128


@needs_git
def test_a_bot_that_only_answers_auto_has_no_fault_but_never_wins_more_than_greedy():
    check_out_pull_request(None, AUTO)
    assert step("Check for faults", "--games 2").code == 0
    ran = step("Beat greedy", "--games 8 --jobs 1")
    assert (ran.code, "they win 25.0% and 25.0%" in ran.err) == (1, True)
    assert re.findall("### (.*)", Path("summary").read_text()) == [
        "Passed: `check-bot my_bot`",
        "Failed: `match bot greedy`",
    ]
