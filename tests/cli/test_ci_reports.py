"""`--junit`, `--summary` and the JSON for CI, in `check-bot`, `match` and `compare`."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.commands import invoke
from support.logs import saved
from support.matches import QUICK, furnish

from pr_cli import run_match
from pr_cli.text.results.checks import junit_xml, markdown_summary
from pr_cli.util.checks import Check

REPORTS = ("--junit", "out/report.xml", "--summary", "out/step_summary_1")
PLAYING = (*QUICK, "--seed", 1, "--jobs", 1, "--no-isolate")
COMMANDS = {
    "check-bot": ("--games", 1, "--players", 2, "--no-isolate"),
    "match": ("random", "random", "--games", 3, *PLAYING),
    "compare": ("miser.py", "--margin", 50, *PLAYING),
}
each_command = pytest.mark.parametrize("command", COMMANDS)


@pytest.fixture(autouse=True)
def bots(tmp_path, in_tmp_path):
    furnish(tmp_path)


def run(command, bot, *options):
    return invoke(command, bot, *COMMANDS[command], *options)


def outcomes():
    """Return whether each test case of the JUnit report passed, after checking its totals."""
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    passed = {case.get("name"): case.find("failure") is None for case in suite.iter("testcase")}
    assert int(suite.get("tests")) == len(passed)
    assert int(suite.get("failures")) == [*passed.values()].count(False)
    return passed


def summary():
    return Path("out/step_summary_1").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "checks"),
    [
        ("check-bot", ["no faults", "independent games"]),
        ("match", ["no faults"]),
        ("compare", ["no faults", "better or same"]),
    ],
)
def test_a_success_is_reported_with_the_table_that_was_printed(command, checks):
    ran = run(command, "miser.py", *REPORTS)
    assert (ran.code, outcomes()) == (0, dict.fromkeys(checks, True))
    assert summary().startswith(f"\n### Passed: `{command} miser")
    assert ran.out.split("\n\n")[0] in summary()


@each_command
def test_a_fault_is_reported_with_its_traceback(command):
    ran = run(command, "trouble.py@act=fail,seat=any", *REPORTS, "--format", "json")
    assert json.loads(ran.out)["faults"][0]["message"].endswith("RuntimeError: no idea")
    assert (ran.code, outcomes()["no faults"]) == (1, False)
    assert "RuntimeError: no idea" in ElementTree.parse("out/report.xml").findtext(".//failure")
    assert summary().startswith("\n### Failed: ")
    assert summary().count("RuntimeError: no idea") == 1


@each_command
@pytest.mark.parametrize(
    ("bot", "code", "cause"),
    [("broken.py", 2, "SyntaxError"), ("trouble.py@act=interrupt,seat=any", 130, "interrupted")],
)
def test_a_run_that_is_cut_short_replaces_the_junit_file_and_adds_to_the_summary(
    command, bot, code, cause
):
    saved("broken.py", "def choose(")
    Path("out").mkdir()
    Path("out/report.xml").write_text("stale")
    Path("out/step_summary_1").write_text("earlier")
    assert (run(command, bot, *REPORTS).code, outcomes()["runs to its end"]) == (code, False)
    assert summary().startswith("earlier\n### Failed: ")
    assert cause in summary()


def test_a_worse_bot_fails_the_verdict_alone():
    ran = invoke("compare", "miser.py", "greedy", "--against", "miser.py", *PLAYING, *REPORTS)
    assert (ran.code, outcomes()) == (1, {"no faults": True, "better or same": False})
    assert "miser is worse" in summary()


@each_command
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--junit mine", "is a bot"),
        ("--summary mine", "is a bot"),
        ("--summary link.md", "is a bot"),
        ("--summary dicer.py", "must end in .md"),
        ("--junit old.jsonl", "must end in .xml"),
        ("--junit new.xml --log ./new.xml", "is one of the logs"),
        ("--summary log --log log", "is one of the logs"),
        ("--junit dicer.py/report.xml", "not a directory"),
        ("--summary dicer.py/summary.md", "not a directory"),
        ("--summary .", "is a directory"),
        ("--summary=", "needs a file name"),
    ],
)
@pytest.mark.posix
def test_a_bad_path_is_refused_before_any_game(command, options, reason):
    saved("mine", "touch played")
    Path("link.md").symlink_to("mine")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    ran = run(command, "cmd:sh mine", *options.split())
    assert (ran.code, ran.out, reason in ran.err) == (2, "", True), ran.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_bots_text_stays_text():
    text = "<b>&</b> ]]> ```` \x1b\udc80\ufffe\n# @me"
    shown = r"<b>&</b> ]]> ```` \x1b\udc80\ufffe" + "\n# @me"
    inline = shown.replace("\n", r"\n")
    checks = [Check(text, False, text, text)]
    suite = ElementTree.fromstring(junit_xml(text, checks, text, 1).encode())[0]
    case, output = suite
    assert {suite.get("name"), case.get("name"), case[0].get("message")} == {inline}
    assert (case[0].text, output.text) == (f"{shown}\n{shown}", shown)
    code, block = f"````` {inline} `````", f"`````text\n{shown}\n`````"
    assert markdown_summary(text, checks, text) == (
        f"\n### Failed: {code}\n\n- **failed** {code}: {code}\n\n{block}\n\n{block}\n"
    )


def test_a_match_gives_the_outcome_of_each_expectation():
    expect = ("--expect", "miser>=0%", "--expect", "miser>1")
    ran = run("match", "miser.py", *expect, "--format", "json", *REPORTS)
    met, missed = json.loads(ran.out)["expect"]
    assert (met["name"], met["passed"], missed["passed"]) == ("miser>=0", True, False)
    assert ran.err.endswith(f"error: {missed['message']}\n")
    assert outcomes() == {"no faults": True, "miser>=0": True, "miser>1": False}
    from_python = run_match(["random", "greedy"], games=2, seed=1, jobs=1, expect="greedy>=0")
    assert [check["passed"] for check in from_python["expect"]] == [True]


def test_a_match_lists_ten_faults_of_a_bot_and_so_does_its_log():
    options = ("--games", 36, *PLAYING, "--format", "json", "--log", "log")
    ran = invoke("match", "it=trouble.py@act=fail", "A=random", "B=random", *options)
    faults = json.loads(ran.out)["faults"]
    assert "it faulted in 12 games" in ran.err
    assert [(fault["game"] + 2) // 3 for fault in faults] == [*range(1, 11)]
    assert {(fault["bot"], fault["seat"], fault["kind"]) for fault in faults} == {
        ("it", 1, "error")
    }
    assert invoke("score", "log", "--format", "json").out == ran.out


def test_check_bot_prints_nothing_but_json_even_after_a_fault():
    ran = run("check-bot", "it=trouble.py@act=fail,seat=any", "--format", "json")
    data = json.loads(ran.out)
    assert (ran.code, data["bot"], data["games"], data["auto"]) == (1, "it", 1, None)
    assert data["faults"][0]["message"].endswith("RuntimeError: no idea")
    assert [(row["against"], row["faults"]) for row in data["results"]] == [("random", 1)]
    assert data["checks"] == [
        {"name": "no faults", "passed": False, "message": "it: 1 fault in 1 game"}
    ]
