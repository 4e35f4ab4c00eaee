"""Making HTML pages, and a browser to open them in."""

import os
import shutil
from contextlib import contextmanager

import pytest
from support.commands import invoke
from support.logs import logged_games, saved

from pr_cli import Rules
from pr_cli.arena.stats.standings import Standings
from pr_cli.seats.conditions import Conditions
from pr_cli.web.reports.own_commands import OwnCommands
from pr_cli.web.reports.tournament import Entrant, Site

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


def report(folder, log, *options):
    """The page that `report` makes of a log's text, which is left beside it as log.jsonl."""
    (folder / "log.jsonl").write_text(log, encoding="utf-8")
    ran = invoke("report", folder / "log.jsonl", "-o", folder / "page.html", *options)
    assert (ran.code, ran.out) == (0, ""), ran.err
    return folder / "page.html"


def site_of(folder, log, disqualified=(), close=(), entrants=()):
    """The site of a tournament with this log. `close` are the pairs too close to call."""
    path, standings = saved(folder / "games.jsonl", log), Standings()
    games = [(str(path), g, set(g.names).isdisjoint(disqualified)) for g in logged_games(path)]
    for _, game, counts in games:
        if counts:
            standings.add(game.seed, tuple(game.names), game.outcome)
    results = standings.data()
    results["standings"].sort(key=lambda row: -row["rating"])
    reasons = [{"name": name, "reason": "it keeps faulting"} for name in disqualified]
    return Site(
        title="class",
        results=results | {"disqualified": reasons, "played": len(games), "seed": 1},
        too_close=lambda one, other: {one, other} in close,
        games=iter(games),
        entrants={name: Entrant() for _, game, _ in games for name in game.names} | dict(entrants),
        rules="base buildings",
        commands=OwnCommands(Rules(), Conditions()),
    )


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
