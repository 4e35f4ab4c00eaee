"""One game for a browser, a terminal, a joined bot and a hosted one."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pexpect
from support.clicking import clicks, sit, visitor
from support.commands import PR_CLI, invoke, started
from support.hosting import PATIENCE, new_table
from support.logs import logged_games
from support.pages import chromium


def type_auto(terminal):
    while terminal.expect([r"P\d>", pexpect.EOF]) == 0:
        terminal.send("auto\r")
    return terminal.before


def play_together(link, on_click=lambda _question: None, **device):
    """Return the last that the terminal showed."""
    arguments = [*PR_CLI[1:], "join", link, "--name", "Ben"]
    with (
        pexpect.spawn(
            sys.executable, arguments, encoding="utf-8", timeout=4 * PATIENCE
        ) as terminal,
        started([*PR_CLI, "join", link, "builder", "--format", "quiet"]) as bot,
        ThreadPoolExecutor() as pool,
        chromium() as browser,
        visitor(browser, link[:-16], **device) as page,
    ):
        terminal.delaybeforesend = None
        shown = pool.submit(type_auto, terminal)
        sit(page, link, "Ann")
        for question in clicks(page, 1):
            on_click(question)
        shown.result()
        assert bot.wait(PATIENCE) == 0
    assert terminal.exitstatus == 0
    return shown.result()


def test_all_kinds_of_players_finish_one_game(host, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    link = new_table(
        host, "open", "open", "open", "greedy", rules={"house": {"supply.colonists": 3}}
    )
    assert "Game over" in play_together(link)
    assert invoke("score", host.log(link)).code == 0
    [game] = logged_games(host.log(link))
    assert sorted(game.seats) == [
        ("Ann", "human"),
        ("Ben", "human"),
        ("builder", "pipe"),
        ("greedy", "greedy"),
    ]
