import os
import resource
from pathlib import Path

import pytest
from support.commands import PR_CLI, invoke, started
from support.logs import game_log, saved

from pr_cli.util.errors import InputError
from pr_cli.util.whole_files import drafting, write_whole

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_text_is_utf_8_and_folders_are_made():
    write_whole("a/b/page", "Łódź\n")
    assert files() == {"a/b/page": "Łódź\n".encode()}


def test_until_the_end_the_old_file_is_there_and_an_interruption_keeps_it():
    write_whole("page", "old")
    with pytest.raises(KeyboardInterrupt), drafting("page") as draft:
        draft.write_text("new")
        assert Path("page").read_text() == "old"
        raise KeyboardInterrupt
    assert files() == {"page": b"old"}


def test_a_link_is_followed_and_the_mode_is_kept():
    saved("page", "old").chmod(0o640)
    Path("link").symlink_to("page")
    write_whole("link", "new")
    assert Path("link").is_symlink()
    assert (Path("page").read_text(), Path("page").stat().st_mode & 0o777) == ("new", 0o640)


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_name_that_is_taken_meanwhile_is_not_replaced(monkeypatch, has_hard_links):
    def refuse(*_paths):
        raise PermissionError

    if not has_hard_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    write_whole("free", "ours", replace=False)
    with pytest.raises(FileExistsError), drafting("taken", replace=False):
        saved("taken", "theirs")
    assert files() == {"free": b"ours", "taken": b"theirs"}


def test_what_cannot_be_written_is_named():
    Path("folder").mkdir()
    with pytest.raises(InputError, match="cannot write folder: is a directory"):
        write_whole("folder", "")
    with pytest.raises(InputError, match="cannot write file/page: not a directory"):
        write_whole(saved("file", "") / "page", "")


@pytest.mark.parametrize(
    "command",
    [
        ("report", "game.jsonl", "-o", "old.html"),
        ("new-bot", "mine.py"),
        ("play", "random", "random", "--seed", "1", "--log", "new.jsonl", "--format", "quiet"),
    ],
    ids=lambda command: command[0],
)
def test_a_full_disk_changes_nothing_and_the_command_can_be_tried_again(command):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    saved("game.jsonl", game_log(["a", "b"], stop=3))
    saved("old.html", "the earlier page, which is longer than the disk has room for")
    before = files()
    no_caches = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with started([*PR_CLI, *command], preexec_fn=fill_disk, env=no_caches) as process:
        assert "file too large" in process.communicate(timeout=90)[1]
    assert (process.returncode, files()) == (2, before)
    assert invoke(*command).code == 0
