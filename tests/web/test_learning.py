"""A newcomer at the hosted page: the rules, the guided game, and the story after a reload."""

import re

import pytest
from support.clicking import visitor
from support.hosting import hosting
from support.pages import chromium

from pr_cli.core.buildings import BUILDINGS
from pr_cli.table.guided_game import new_game
from pr_cli.text.rulebook.building_texts import building_text
from pr_cli.util.language import in_language, languages
from pr_cli.web.table.guide import drawn_guide
from pr_cli.web.table.rulebook import rulebook

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("language", languages())
def test_no_rule_card_or_lesson_quotes_what_to_type(language):
    with in_language(language):
        lessons = drawn_guide(new_game().view(0), [], is_over=True)["lessons"]
        texts = [rulebook(), lessons, list(map(building_text, BUILDINGS))]
    assert len(lessons) == 9
    assert re.findall(r"`|--\w|pr-cli|\[x", str(texts)) == []


def read_lessons(page):
    """Read each lesson that is open or due, and return their titles."""
    titles = []
    while page.is_visible("#lesson"):
        titles.append(page.inner_text("#lesson h2"))
        lesson = page.get_attribute("#lesson", "data-lesson")
        page.click("#lesson .primary")
        page.wait_for_function(
            "id => Object.values(localStorage).some(read => read.endsWith(' ' + id))", arg=lesson
        )
    return titles


def at_step(page, words):
    page.wait_for_selector(f"#guide:has-text('{words}')")
    return read_lessons(page)


@pytest.mark.slow
def test_the_guided_game_teaches_by_steps_and_survives_a_reload_and_a_restart(tmp_path):
    with (
        chromium() as browser,
        hosting(tmp_path) as host,
        visitor(browser, "http://127.0.0.1", **SMALL_PHONE) as page,
    ):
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
        assert page.inner_text("#latest").strip() == "Player took corn."
        story = page.inner_text("#story")

        host.kill()
        host.start()
        page.reload()
        assert at_step(page, "Buy the small indigo plant") == []
        assert page.inner_text("#story") == story
        page.click("#masthead [data-action=rules]")
        assert page.is_visible("#rules")
