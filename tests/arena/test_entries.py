"""Entries as students hand them in."""

import json
import sys
from pathlib import Path

import pytest
from support.commands import invoke
from support.matches import rows
from support.tournaments import OPTIONS, enter, tournament

pytestmark = pytest.mark.usefixtures("folder")

READING = "MOVE = open('move').read()\ndef choose(view): return MOVE\n"


def public_reasons():
    data = json.loads(Path("out/standings.json").read_text("utf-8"))
    return {each["name"]: each["reason"] for each in data["disqualified"]}


def test_a_single_bot_plays_wherever_it_lies_and_anything_else_is_told_what_was_found():
    enter({"Ann/project/src/bot.py": READING, "Ann/project/src/move": "auto"})
    enter({"Ann/__MACOSX/bot.py": "", "Ann/project/.venv/bot.py": "", "Ann/old.py": READING})
    enter({"Bob/my_bot.py": READING, "Bob/helper.py": "", "Bob/move": "auto"})
    enter({"Cy/Bot.PY": READING, "Cy/move": "auto"})
    enter({"Dee/bot.ipynb": "{}", "Eve/v1.py": READING, "Eve/v2.py": READING})
    assert rows(tournament()).keys() == {"Ann", "Bob", "Cy"}
    assert public_reasons()["Dee"].endswith("it holds bot.ipynb")
    assert public_reasons()["Eve"].startswith("it has several bots, v1.py and v2.py")
    assert invoke("check-bot", "entries/Ann", "--games", 1, "--players", 2).code == 0


@pytest.mark.posix
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("#!/bin/sh\r\necho", "its #! line has a Windows line end"),
        ("#!/opt/lost/python\n", "its #! line names /opt/lost/python, which is not installed"),
        ("#!/usr/bin/env no-such-language\n", "names no-such-language, which is not installed"),
        *[("MZ\0\0", "it was built for Windows")] * (sys.platform == "linux"),
    ],
)
def test_a_program_that_cannot_start_gets_its_cause(content, cause):
    enter({"a/bot.toml": "command = './run'", "a/run": content})
    Path("entries/a/run").chmod(0o755)
    tournament()
    assert cause in public_reasons()["a"]


@pytest.mark.parametrize("more", ["", "print('# See the log')"], ids=["one line", "two lines"])
def test_last_words_on_stdout_are_no_illegal_move(more):
    """A JVM that cannot get its heap ends so."""
    dying = f"print('# There is insufficient memory to continue')\n{more}\nraise SystemExit(1)"
    enter({"a/bot.toml": f"command = {[sys.executable, '-S', 'main.py']}", "a/main.py": dying})
    tournament("--with", "random")
    assert public_reasons() == {"a": "faulted in 12 of its 12 games (crash): it ran out of memory"}
    page = next(Path("out/private").glob("a-*")).read_text("utf-8")
    assert "exited with code 1 before its first answer" in page
    assert "insufficient memory" in page


@pytest.mark.posix
def test_no_files_name_starts_a_line():
    enter({"x\nFORGED.txt": "", "y\nFORGED.py": "1 / 0", "z\nFORGED/a\nFORGED": ""})
    ran = invoke(*OPTIONS, "--format", "table")
    assert ("\nFORGED" in ran.out + ran.err, (ran.out + ran.err).count("FORGED") > 3) == (
        False,
        True,
    )


@pytest.mark.posix
def test_no_link_brings_in_a_rivals_code_or_our_settings():
    enter({"rival/bot.py": "def choose(view): return 'auto'", "spy/notes": ""})
    Path("mine.toml").write_text("command = 'hush'")
    Path("entries/copycat.py").symlink_to("rival/bot.py")
    Path("entries/spy/bot.toml").symlink_to("../../mine.toml")
    Path("entries/kept.py").symlink_to("../miser.py")
    assert rows(tournament()).keys() == {"rival", "kept"}
    assert public_reasons() == {
        "copycat": "it is a link to another entry, or into the results",
        "spy": "its bot.toml is a link that leads out of it",
    }


def test_the_commands_for_a_folder_named_like_a_shipped_bot_run_the_folder():
    enter({"random/bot.py": "1 / 0"})
    tournament()
    assert "<span>./random</span>" in next(Path("out/private").iterdir()).read_text("utf-8")
