"""Making HTML pages, and a browser to open them in."""

import os
import shutil
from contextlib import contextmanager

import pytest
from support.commands import invoke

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
