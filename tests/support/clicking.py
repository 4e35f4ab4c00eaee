"""A person at the hosted page, who plays by clicks or taps alone."""

import random
import time
from contextlib import contextmanager
from pathlib import Path

NEXT_CLICK = Path(__file__).with_name("next_click.js").read_text(encoding="utf-8")
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}


@contextmanager
def visitor(browser, site, **device):
    """A page in a browser of its own. It fails on a script's error, or a request to elsewhere."""
    trouble = []
    with browser.new_context(**(LAPTOP | {"reduced_motion": "reduce"} | device)) as context:
        context.on("weberror", lambda event: trouble.append(event.error))
        context.on("request", lambda sent: sent.url.startswith(site) or trouble.append(sent.url))
        yield context.new_page()
    assert trouble == [], trouble


def sit(page, link, name):
    page.goto(link)
    page.fill("#guest-name", name)
    page.press("#guest-name", "Enter")
    page.wait_for_selector("#sit", state="hidden")


def clicks(page, seed, by_touch=False):
    """Plays to the end at random. It pauses before each click, with the question's number."""
    dice = random.Random(seed)
    while spot := page.evaluate(NEXT_CLICK, dice.random()):
        yield spot["question"]
        (page.touchscreen.tap if by_touch else page.mouse.click)(spot["x"], spot["y"])


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, source, target, by_touch=False):
    """Drags between the centres of two elements, which have to be in view."""
    start, end = centre(page, source), centre(page, target)
    if not by_touch:
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end, steps=2)
        page.mouse.up()
        return
    # After a flick, the browser would swallow the next tap as one that stops the scrolling. It
    # judges speed by the events' timestamps, so these say that the finger rested before it lifted.
    aside = start | {"x": start["x"] + 30}
    _touch(page, [("Start", [start]), ("Move", [aside]), ("Move", [end]), ("End", [])], 0.15)


def press_quickly(page, selector, count, by_touch):
    """Clicks or taps `count` times on one spot, whatever comes to lie there."""
    spot = centre(page, selector)
    if by_touch:
        _touch(page, [("Start", [spot]), ("End", [])] * count, 0.05)
    else:
        page.mouse.click(**spot, click_count=count)


def _touch(page, steps, interval):
    """Sends touches that are stamped `interval` seconds apart, however busy the machine is."""
    session, start = page.context.new_cdp_session(page), time.time() - interval * len(steps)
    for at, (kind, points) in enumerate(steps, 1):
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": start + at * interval}
        session.send("Input.dispatchTouchEvent", event)
    session.detach()
