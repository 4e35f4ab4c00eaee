"""A person at the hosted page, who plays by clicks or taps alone."""

import random
from contextlib import contextmanager
from pathlib import Path

NEXT_CLICK = Path(__file__).with_name("next_click.js").read_text(encoding="utf-8")
LAPTOP = {"viewport": {"width": 1366, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@contextmanager
def visitor(browser, site, **device):
    """A page in a browser of its own. It fails on a script's error, or a request to elsewhere."""
    trouble = []
    with browser.new_context(**(LAPTOP | {"reduced_motion": "reduce"} | device)) as context:
        context.on("weberror", lambda event: trouble.append(event.error))
        context.on("request", lambda sent: sent.url.startswith(site) or trouble.append(sent.url))
        yield context.new_page()
    assert trouble == []


def sit(page, link, name):
    page.goto(link)
    page.fill("#guest-name", name)
    page.press("#guest-name", "Enter")
    page.wait_for_selector("#sit", state="hidden")


def clicks(page, seed, by_touch=False):
    """Plays to the end at random. It pauses before each click, with the question's number."""
    dice, answered = random.Random(seed), None
    while spot := page.evaluate(NEXT_CLICK, {"answered": answered, "dice": dice.random()}):
        yield spot["question"]
        (page.touchscreen.tap if by_touch else page.mouse.click)(spot["x"], spot["y"])
        is_open = spot["isSlot"] or page.evaluate(
            "!!document.querySelector('#card:popover-open button')"
        )
        answered = None if is_open else spot["question"]
