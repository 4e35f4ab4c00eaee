"""What the pages do for a browser that lacks something."""

from pathlib import Path

from support.hosting import new_table
from support.pages import chromium

from pr_cli import web

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); },
})"""


def test_with_storage_blocked_a_reload_keeps_the_seat(host):
    link = new_table(host, "open", "greedy")
    with chromium() as browser:
        page = browser.new_page()
        page.add_init_script(NO_STORAGE)
        page.goto(link)
        page.locator("input[name=name]:visible").first.fill("Ann")
        page.keyboard.press("Enter")
        for _ in range(3):
            page.wait_for_function("() => /your turn/i.test(document.title)")
            assert "key" not in page.url
            page.reload()


def test_safari_gets_its_prefix_for_user_select():
    for path in Path(web.__file__).parent.rglob("*.css"):
        style = path.read_text("utf-8")
        assert style.count("user-select") == 2 * style.count("-webkit-user-select"), path
