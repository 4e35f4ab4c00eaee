import gzip
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import game_log
from support.pages import report

from pr_cli import Rules

NAMES = ["ana", "ben", "cleo"]


@pytest.fixture
def logs(in_tmp_path):
    Path("one.jsonl").write_text(game_log(NAMES, 1))
    Path("two.jsonl").write_text(game_log(NAMES, 2) + game_log(NAMES, 1))
    Path("unfinished.jsonl").write_text(game_log(NAMES, stop=5) * 2)
    Path("log.html").write_text(game_log(NAMES, 1))
    Path("empty.jsonl").touch()
    Path("folder.html").mkdir()


def page_of(*arguments, stdin=None):
    assert invoke("report", *arguments, "-o", "new/page.html", stdin=stdin).code == 0
    return Path("new/page.html").read_bytes()


def test_a_game_gives_one_page_however_it_is_stored(logs):
    text = Path("one.jsonl").read_text()
    Path("one.jsonl.gz").write_bytes(gzip.compress(text.encode()))
    Path("windows.jsonl").write_text(text.replace("\n", "\r\n\r\n"), encoding="utf-16", newline="")
    page = page_of("one.jsonl")
    assert page == page_of("one.jsonl.gz") == page_of("windows.jsonl") == page_of("-", stdin=text)
    assert page == page_of("two.jsonl", "--game", 2) != page_of("two.jsonl", "--game", 1)


def test_several_logs_make_one_match_report(logs):
    assert b"<li>3 games</li>" in page_of("one.jsonl", "empty.jsonl", "two.jsonl")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("one.jsonl", "--output"),
        ("one.jsonl -o two.jsonl", "must end in .html"),
        ("log.html -o ./log.html", "a log is never overwritten"),
        ("one.jsonl -o folder.html", "cannot write folder.html"),
        ("missing.jsonl -o page.html", "cannot read missing.jsonl"),
        ("empty.jsonl -o page.html", "empty.jsonl holds no game"),
        ("unfinished.jsonl -o page.html", "none of the games is finished"),
        ("two.jsonl --analyze -o page.html", "choose it with --game K"),
        ("two.jsonl --game 3 -o page.html", "no game 3"),
        ("one.jsonl two.jsonl --game 1 -o page.html", "within one log"),
        ("- - -o page.html", "only once"),
    ],
)
def test_wrong_usage_gets_one_line_and_changes_no_file(logs, arguments, message):
    def files():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    before = files()
    ran = invoke("report", *arguments.split())
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert message in ran.err
    assert files() == before


def test_logs_that_are_all_empty_give_no_page(logs):
    ran = invoke("report", "empty.jsonl", "empty.jsonl", "-o", "page.html")
    assert (ran.code, ran.err.splitlines()[-1]) == (2, "error: no log holds a game")


def test_a_log_that_does_not_verify_gives_no_page(logs):
    Path("one.jsonl").write_text(game_log(NAMES).replace('"scores":[', '"scores":[1'))
    assert invoke("report", "one.jsonl", "-o", "page.html").code == 1
    assert not Path("page.html").exists()


def test_a_page_stays_under_a_megabyte_whatever_the_notes(tmp_path):
    names, rules = ["\N{SAILBOAT}" * 5000] * 5, Rules("draft", nobles=True)
    page = report(tmp_path, game_log(names, 1, rules, note="<\N{SHIP}" * 500))
    assert 500_000 < page.stat().st_size < 1_000_000


@pytest.mark.parametrize("games", [1, 2])
def test_control_characters_are_spelled_out(tmp_path, games):
    odd = "a\x1b\ud800\u202eb"
    page = report(tmp_path, game_log([odd, "ben"], note=odd, fault=(0, 1, odd)) * games)
    text = page.read_text(encoding="utf-8")
    assert r"a\x1b\ud800\u202eb" in text
    assert not {"\x1b", "\u202e"} & set(text)
