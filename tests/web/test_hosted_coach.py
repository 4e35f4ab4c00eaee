"""The coach on the page of a real `pr-cli host`, in a real browser."""

import pytest
from support.clicking import PHONE, sit, visitor
from support.hosting import BEST, BLUNDER, PRIZE, hosting, with_practice_sample
from support.pages import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def build(page, move):
    page.click(f"[data-thing='market:{move.split()[1]}'].offered")


def test_a_costly_move_is_held_back_through_a_reload_until_the_player_decides(browser, tmp_path):
    rules = [f"--set={key}={value}" for key, value in PRIZE["house"].items()]
    with (
        hosting(tmp_path, "open", "beginner", *rules) as host,
        visitor(browser, host.url) as page,
    ):
        sit(page, host.link, "Ann")
        page.click("[data-thing='role:builder']")
        page.click("#masthead [data-action=options]")
        page.check("#coach-switch input")
        page.keyboard.press("Escape")
        build(page, BLUNDER)
        page.wait_for_selector("#verdict h2")
        page.reload()
        assert page.inner_text("#verdict h2").startswith("The coach: that costs")
        assert page.inner_text("#verdict-reasons .better").startswith(f"Better: {BEST}")
        page.click("[data-action=take-back]")
        page.wait_for_selector("#turn.asked")
        assert BLUNDER not in host.log().read_text()

        build(page, BLUNDER)
        page.click("[data-action=play-anyway]")
        page.wait_for_selector("#mine [data-building=small-market]")
        assert BLUNDER in host.log().read_text()


def test_a_review_leads_to_practice_on_the_board(browser, tmp_path):
    own = with_practice_sample(tmp_path)
    with hosting(tmp_path) as host, visitor(browser, host.url, **PHONE) as page:
        page.goto(f"{host.url}{own['id']}#key={own['key']}")
        page.goto(page.get_attribute("#result a[href*=review]", "href"))
        assert page.locator("progress").is_visible()
        page.click("#next-mistake")
        assert page.inner_text("#advice .better").startswith(f"Better: {BEST}")
        assert "accuracy" in page.inner_text("#reviews")

        page.click("#to-practice")
        page.click("#start-practice")
        build(page, BLUNDER)
        assert page.inner_text("#verdict h2").startswith("A miss")
        page.click("#verdict .primary")
        assert (
            page.wait_for_selector("#tally:visible").inner_text()
            == "You got 0 of 1 position right."
        )
        page.click("#play-level")
        page.wait_for_selector("#own-games li")
        assert page.input_value("#quick-game [name=level]") == "beginner"
