"""The shipped bots are scripts that a user can copy."""

import ast
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from support.bot_games import play

import pr_cli
from pr_cli import Game, bots, load_bot

# These are only handles on compiled code.
HANDLES = ("greedy", "champion", "beginner", "easy", "medium", "hard")
SCRIPTS = sorted(p for p in Path(bots.__path__[0]).glob("[a-z]*.py") if p.stem not in HANDLES)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_script_imports_only_public_names_and_the_standard_library(script):
    assert script.stem not in sys.stdlib_module_names
    for node in ast.walk(ast.parse(script.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "pr_cli":
            assert {alias.name for alias in node.names} <= set(pr_cli.__all__)
        elif isinstance(node, ast.ImportFrom):
            assert node.module in sys.stdlib_module_names
        elif isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("script", "seat"),
    [("random_bot", "random"), ("greedy",) * 2, ("builder",) * 2, ("shipper",) * 2],
)
def test_a_copy_plays_the_same_game_as_its_original(tmp_path, script, seat):
    copy = shutil.copy(Path(bots.__path__[0], f"{script}.py"), tmp_path / "mine.py")
    assert play([copy, "greedy"], 2).position() == play([seat, "greedy"], 2).position()


def test_random_picks_each_move_about_as_often():
    view, bot = Game(4, 1).view(0), load_bot("random")
    picks = Counter(bot.choose(view) for _ in range(1400))
    assert picks.keys() == set(view.legal)
    assert all(150 < times < 250 for times in picks.values())
