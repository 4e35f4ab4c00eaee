"""The settings, the chat and an absent player, at the page of a real `pr-cli host`."""

from support.clicking import PHONE, sit, visitor
from support.hosting import hosting, stored
from support.pages import chromium


def test_the_maker_sets_a_timer_by_keys_chats_and_is_told_that_a_friend_has_left(tmp_path):
    with (
        hosting(tmp_path, "open", "open") as host,
        chromium() as browser,
        visitor(browser, host.url) as ann,
        visitor(browser, host.url, **PHONE) as ben,
    ):
        sit(ben, host.link, "Ben")
        sit(ann, f"{host.link}#maker={host.maker}", "Ann")
        ben.wait_for_selector("#mine .player")
        ann.click("#masthead [data-action=options]")
        for _ in range(2):
            ann.press("#settings [name=timer]", "ArrowDown")
        ann.wait_for_selector("#apply")
        assert not stored(host, host.link).settings.timer
        ann.click("#apply")
        ben.wait_for_selector("#clock")
        assert stored(host, host.link).settings.timer == 60

        ann.keyboard.press("Escape")
        ann.fill("#say input", "Good luck")
        ann.press("#say input", "Enter")
        ben.wait_for_selector("#lines li:has-text('Good luck')")
        assert ben.inner_text("#unread") == "1"

        ben.close()
        ann.wait_for_selector("#task:has-text('Ben is to move, but is away.')")
        ann.click("#choices >> text=Give the seat away")
        assert ann.inner_text("#give-warning") == "Ben would lose this seat."
