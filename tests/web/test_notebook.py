"""The board that a notebook shows, in a browser."""

import pytest
from support.pages import chromium
from support.scenario import Scenario, player

pytestmark = pytest.mark.heavy


def test_the_board_is_drawn_in_a_frame_that_fits_it():
    game = Scenario(player("harbor"), player("wharf")).game
    with chromium() as browser:
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        page.set_content(game.view(0)._repr_html_())
        page.wait_for_function(
            """() => {
                const frame = document.querySelector("iframe");
                return Math.abs(frame.height - frame.contentDocument.body.offsetHeight) < 2;
            }"""
        )
        boards = page.frame_locator("iframe").locator(".player").all_inner_texts()
    assert [("harbor" in board, "wharf" in board) for board in boards] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert errors == []
