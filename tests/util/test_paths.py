from pathlib import Path

import pytest
from support.commands import run

from pr_cli.util.paths import expanded

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def test_a_tilde_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    assert expanded("~/bot.py") == Path("/home/ann/bot.py")


def test_a_tilde_that_names_no_user_is_part_of_the_name():
    assert run("new-bot", "~draft.py").code == 0
    assert Path("~draft.py").is_file()
    assert run("play", "~draft.py", "random", "--no-log").code == 0
