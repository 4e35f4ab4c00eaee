"""Logs to make pages from, and a browser to open them in."""

import os
import random
import shutil
from contextlib import contextmanager

import pytest
from support.commands import invoke

from pr_cli import Game
from pr_cli.logs import lines
from pr_cli.logs.games import LoggedSeat
from pr_cli.outcome import Forfeit, outcome_of

HOSTILE = "</script><img src=x onerror=alert(1)>"

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def game_log(
    names, seed=1, rules=None, *, position=None, moves=(), note=None, fault=None, stop=None
):
    """The log of a game of the given moves, then random ones.

    Every move gets the note. `fault` is a seat, the moves before it fails, and the message. With
    `stop`, the log ends after that many moves.
    """
    game = Game.from_position(position, seed) if position else Game(len(names), seed, rules)
    log = [lines.game_line(game, [LoggedSeat(name, "random") for name in names], position)]
    rng, given, faults, made = random.Random(seed), iter(moves), [], 0
    while not game.over and made != stop:
        if fault and made == fault[1]:
            faults.append(Forfeit(fault[0], "error", fault[2], made))
            log.append(lines.fault_line(faults[0]))
        move = next(given, None) or rng.choice(game.legal)
        at = (game.round, game.seat, move)
        log.append(lines.noted_move_line(*at, note) if note else lines.move_line(*at))
        game.play(move)
        made += 1
    return "".join(log) + (lines.result_line(outcome_of(game, faults)) if game.over else "")


def report(folder, log, *options):
    """The page that `report` makes of a log's text, which is left beside it as log.jsonl."""
    (folder / "log.jsonl").write_text(log, encoding="utf-8")
    ran = invoke("report", folder / "log.jsonl", "-o", folder / "page.html", *options)
    assert (ran.code, ran.out) == (0, ""), ran.err
    return folder / "page.html"


@contextmanager
def chromium():
    """A headless Chromium. With none, tests skip; but in CI they fail."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no browser for the page tests: install chromium, or set CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()
