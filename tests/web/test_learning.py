"""A newcomer at the hosted page: the rules, the guided game, and the story after a reload."""

import pytest
from support.clicking import PHONE, sit, visitor
from support.hosting import hosting
from support.pages import chromium

IS_UNCOVERED = """node => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def read_lessons(page):
    """Read each lesson that is open or due, and return their titles."""
    titles = []
    while page.is_visible("#lesson"):
        titles.append(page.inner_text("#lesson h2"))
        lesson = page.get_attribute("#lesson", "data-lesson")
        page.press("#lesson .primary", "Enter")  # a second quick click would be ignored
        page.wait_for_function(
            "id => Object.values(localStorage).some(read => read.endsWith(' ' + id))", arg=lesson
        )
    return titles


def at_step(page, words):
    page.wait_for_selector(f"#guide:has-text('{words}')")
    return read_lessons(page)


@pytest.mark.slow
def test_the_guided_game_teaches_by_steps_and_survives_a_restart_and_a_reload(browser, tmp_path):
    with hosting(tmp_path) as host, visitor(browser, "http://127.0.0.1", **PHONE) as page:
        page.goto(host.url)
        page.click("text=Read the rules")
        assert "the other barrels spoil" in page.inner_text("#rules")
        assert "The game ends with the round" in page.inner_text("#rules")
        page.keyboard.press("Escape")
        page.click("text=Learn by playing")
        assert at_step(page, "Choose the settler") == ["How to win at Puerto Rico", "What you see"]
        page.click(".role.advised")
        assert at_step(page, "Take a plantation") == ["A new role, chosen by Player: settler"]
        page.click(".tile.advised")
        assert at_step(page, "Step 2 of 5") == ["A new role, chosen by Ana: builder"]
        assert page.eval_on_selector("[data-building=small-indigo-plant].advised", IS_UNCOVERED)
        assert page.text_content("#latest").strip() == "Player took corn."
        story = page.inner_text("#story")

        host.kill()
        host.start()
        page.reload()
        assert at_step(page, "Buy the small indigo plant") == []
        assert page.inner_text("#story") == story
        page.click("#masthead [data-action=rules]")
        assert page.is_visible("#rules")


@pytest.mark.slow
def test_a_reload_keeps_the_whole_story(browser, tmp_path):
    short = "--set=supply.colonists=12"
    with hosting(tmp_path, "open", "greedy", short) as host, visitor(browser, host.url) as page:
        sit(page, f"{host.link}#maker={host.maker}", "Ann")
        page.click("[data-role=prospector].offered")
        page.click("#masthead [data-action=options]")
        page.select_option("#settings [name=pace]", "0")
        page.once("dialog", lambda dialog: dialog.accept())
        page.click("#resign")
        page.wait_for_selector("#result h2")
        entries = page.locator("#story li").all_text_contents()
        assert entries[0].startswith("Round 1 · prospectorAnn chose the prospector.")
        assert len(entries) > 40 and "bot for Ann chose" in "".join(entries)
        page.reload()
        page.wait_for_selector("#story li[data-index='0']", state="attached")
        assert page.locator("#story li").all_text_contents() == entries
