import gzip
from pathlib import Path

import pytest
from support.logs import random_log, saved

from pr_cli.logs import writer
from pr_cli.logs.reader import LogReader
from pr_cli.logs.writer import create_default_log, create_log, resume_log
from pr_cli.util import locks
from pr_cli.util.errors import InputError

LINES = random_log()[0][:8]
TEXT = "".join(LINES)


def text_in(path):
    return (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()


@pytest.mark.parametrize("name", ["log.jsonl", "log.jsonl.gz"])
def test_each_write_is_whole_in_the_file_at_once(tmp_path, name):
    with create_log(tmp_path / "new" / name) as log:
        for count, line in enumerate(LINES, 1):
            log.write(line)
            assert text_in(log.path) == "".join(LINES[:count])


def test_no_file_is_overwritten(tmp_path):
    path = saved(tmp_path / "log", "mine")
    with pytest.raises(InputError, match="never overwritten"):
        create_log(path)
    assert path.read_text() == "mine"


def test_default_logs_are_numbered_on_from_the_highest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with create_default_log() as first:
        saved("pr-logs/game-041.jsonl", "")
        saved("pr-logs/game-best.jsonl", "")
    with create_default_log() as second:
        assert (first.path.name, second.path.name) == ("game-001.jsonl", "game-042.jsonl")


def test_a_file_in_place_of_the_default_folder_is_reported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("pr-logs", "")
    with pytest.raises(InputError, match="cannot write pr-logs"):
        create_default_log()


@pytest.mark.parametrize("name", ["log.jsonl", "log.jsonl.gz"])
def test_a_log_cut_at_any_byte_resumes_to_the_text_of_an_unbroken_one(tmp_path, name):
    with create_log(tmp_path / name) as log:
        log.write(LINES[0])
        start = log.path.stat().st_size
        log.write(LINES[1])
        log.write("".join(LINES[2:4]))
    whole = log.path.read_bytes()
    for size in range(start, len(whole) + 1):
        (game,) = LogReader(saved(log.path, whole[:size]), lambda _warning: None)
        with resume_log(log.path, game.last_line) as again:
            again.write("".join(LINES[game.last_line :]))
        assert text_in(log.path) == TEXT
    assert list(tmp_path.iterdir()) == [log.path]


def test_a_whole_log_is_only_added_to(tmp_path):
    for name, before in {
        "a": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        "b": gzip.compress(TEXT.encode()),
    }.items():
        with resume_log(saved(tmp_path / name, before), len(LINES)) as log:
            log.write(LINES[1])
        assert log.path.read_bytes().startswith(before)
        assert log.path.stat().st_size > len(before)


def test_a_log_in_utf_16_carries_on_in_utf_8(tmp_path):
    with resume_log(saved(tmp_path / "log", "".join(LINES[:5]).encode("utf-16")), 5) as log:
        log.write("".join(LINES[5:]))
    assert text_in(log.path) == TEXT


def test_a_log_that_is_being_written_cannot_be_resumed(tmp_path):
    with create_log(tmp_path / "log") as log:
        log.write(TEXT)
        with pytest.raises(InputError, match="being written by another"):
            resume_log(log.path, 2)
    assert text_in(log.path) == TEXT


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with create_log("/dev/full") as log, pytest.raises(InputError, match="no space left"):
        log.write(TEXT)


@pytest.mark.parametrize(
    ("module", "step"), [(writer, "_copy"), pytest.param(locks, "_lock", marks=pytest.mark.posix)]
)
def test_of_two_that_resume_a_torn_gzip_at_once_one_is_refused(tmp_path, monkeypatch, module, step):
    """The other comes while the log is being rewritten, or between its opening and its lock."""
    path = saved(tmp_path / "log.gz", gzip.compress("".join(LINES[:5]).encode())[:-4])
    usual, logs = getattr(module, step), []

    def resume():
        try:
            logs.append(resume_log(path, 5))
        except InputError as error:
            assert "being written by another" in str(error)

    def let_the_other_in(*arguments):
        monkeypatch.undo()
        resume()
        return usual(*arguments)

    monkeypatch.setattr(module, step, let_the_other_in)
    resume()
    resume()
    (log,) = logs
    with log:
        log.write("".join(LINES[5:]))
    assert text_in(path) == TEXT


def test_lines_that_came_after_the_reading_are_not_cut_off(tmp_path):
    path = saved(tmp_path / "log", TEXT)
    with pytest.raises(InputError, match="has changed since it was read"):
        resume_log(path, len(LINES) - 1)
    assert text_in(path) == TEXT
