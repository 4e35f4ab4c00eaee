"""People at the page of a real `pr-cli host`, in a real browser."""

import pytest
from aiohttp.test_utils import unused_port
from support.clicking import LAPTOP, PHONE, clicks, sit, visitor
from support.commands import invoke
from support.hosting import hosting, stored
from support.logs import logged_games
from support.pages import HOSTILE, chromium

from pr_cli.util.language import languages

# Few chips keep the games short.
BASE = ["--set=supply.vp=15"]
EXPANSIONS = ["--nobles", "--buildings=random", "--set=supply.vp=6"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def sit_as_maker(page, host, name="Ann"):
    page.goto(f"{host.link}#maker={host.maker}")
    page.select_option("#settings [name=pace]", "0")
    page.fill("#guest-name", name)
    page.click("#sit button")


def give_seat(page, seat, to):
    page.click(f"#seats [data-action=give][data-value='{seat}']")
    page.click(f"#give [data-value={to}]")


@pytest.mark.parametrize(
    ("device", "arguments"),
    [
        (LAPTOP, ["open", "greedy", "greedy", *BASE]),
        (PHONE | {"locale": "ca"}, ["greedy", "open", "greedy", *EXPANSIONS]),
    ],
    ids=["laptop", "phone"],
)
def test_a_game_is_finished_by_clicks_alone(browser, tmp_path, device, arguments):
    with (
        hosting(tmp_path / "tables", *arguments, "--seed", 1) as host,
        visitor(browser, host.url, **device) as page,
    ):
        sit_as_maker(page, host)
        assert len(list(clicks(page, 1, by_touch="has_touch" in device))) > 10
        with page.expect_download() as download:
            page.click("#result a[download]")
        download.value.save_as(tmp_path / "game.jsonl")
        shown = page.locator("#result .total").all_inner_texts()
        page.click("[data-action=rematch]")
        page.wait_for_url(lambda url: not url.startswith(host.link))
        page.wait_for_selector("#mine .player")
    [game] = logged_games(tmp_path / "game.jsonl")
    assert invoke("score", tmp_path / "game.jsonl").code == 0
    assert game.outcome.finished
    assert list(map(int, shown)) == sorted(game.outcome.scores, reverse=True)


def test_friends_find_a_table_sit_chat_and_start(browser, tmp_path):
    with (
        hosting(tmp_path, "--balanced") as host,
        visitor(browser, host.url) as ann,
        visitor(browser, host.url, locale="it", **PHONE) as ben,
    ):
        ann.goto(host.url)
        ann.fill("#maker-name", "<b>Ann")
        ann.check("[name=nobles]")
        ann.select_option("#new-table [name=timer]", "300")
        ann.click("text=Make the table")
        give_seat(ann, 2, "easy")
        assert ann.input_value("#link") == ann.url  # with no key in it
        assert ann.locator("#facts li").all_inner_texts()[1:3] == ["nobles", "balanced"]

        ben.goto(host.url)
        ben.tap("#tables >> text=Partecipa")
        for said in ("/join Ben", HOSTILE):
            ben.fill("#say input", said)
            ben.press("#say input", "Enter")
        ann.wait_for_selector("#lines li:has-text('onerror')")
        assert ann.locator("#lines li").last.inner_text() == f"Ben {HOSTILE}"
        ann.click("#start")

        ann.wait_for_selector("#turn.asked")
        assert ann.title() == "▶ Your turn · Puerto Rico"
        assert ann.inner_text("#clock").startswith(("5:00", "4:"))
        assert ann.locator("#hint-button").is_hidden()
        ben.reload()
        ben.wait_for_selector("#mine [data-seat='1']")
        assert (ben.title(), ben.inner_text("#task")) == ("Puerto Rico", "Tocca a <b>Ann.")
        assert ben.locator("#others [aria-label='gettoni PV: segreti']").count() == 2

        ben.tap("#language")
        ben.tap("#languages [lang=nl]")
        ben.wait_for_selector("#task:has-text('is aan zet')")
        ben.goto(ann.url)  # the choice is remembered, and so is the seat
        ben.wait_for_selector("#mine .badge:text-is('jij')")

        ann.on("dialog", lambda dialog: dialog.accept())
        ann.click("#masthead [data-action=options]")
        ann.click("#delete")
        ben.click("#closed >> text=Naar mijn spellen")
        ben.wait_for_selector("#no-tables")


def test_a_game_against_bots_is_one_click_away_and_has_hint_and_undo(browser, tmp_path):
    with hosting(tmp_path) as host, visitor(browser, host.url) as page:
        page.goto(host.url)
        page.dblclick("text=Play against bots")
        page.click("#hint-button")
        page.wait_for_selector(".role.advised")
        assert page.inner_text("#hint .advised").startswith("Choose the ")
        assert page.locator("#hint li").first.inner_text()
        page.click("#hint-button")
        page.click("[data-role=builder].offered")
        page.wait_for_selector("#market .offered")
        page.click("#undo-button")
        page.wait_for_selector("[data-role=builder].offered")
        assert page.inner_text("#story") == ""
        page.click("#masthead .home")
        row = ["Your turn", "Player", "easy", "easy", "Round 1 · just now", "Play"]
        page.wait_for_selector("#own-games li")
        assert list(filter(None, page.inner_text("#own-games").splitlines())) == row
    assert len(list(tmp_path.glob("*.jsonl"))) == 1


def test_the_final_score_says_who_resigned(browser, tmp_path):
    with (
        hosting(tmp_path, "open", "greedy", "--set=supply.colonists=4") as host,
        visitor(browser, host.url) as page,
    ):
        sit_as_maker(page, host)
        resign(page)
        page.wait_for_selector("#result h2")
        places = page.locator("#result tbody th").all_text_contents()
    assert places == ["1. greedy", "2. Ann resigned"]


def test_a_page_finds_its_way_back_with_its_colonists_as_they_were_put(browser, tmp_path):
    with (
        hosting(tmp_path, "open", "greedy", "greedy", "--seed", 1) as host,
        visitor(browser, host.url) as page,
    ):
        sit_as_maker(page, host)
        page.click("[data-role=settler].offered")
        page.click("[data-thing='row:quarry'].offered")
        for _question in clicks(page, 1):
            if page.locator(".placing").count():
                break
        page.locator(".slot.empty").first.click()
        placed = page.inner_html(".placing")
        assert "Traceback" not in host.kill()
        page.wait_for_selector("#connection:has-text('The connection is lost')")
        host.start()
        page.wait_for_selector("#connection", state="hidden")
        page.wait_for_selector("#mine .placing")
        assert page.inner_html(".placing") == placed

        tab = page.context.new_page()
        tab.goto(f"{host.link}#key=dead")  # which must not cost the seat
        tab.wait_for_selector("#mine .placing")
        tab.click("#masthead [data-action=options]")
        with visitor(browser, host.url, **PHONE) as phone:
            phone.goto(own_link(tab))
            phone.wait_for_selector("#mine .placing")
            assert phone.url == host.link


def test_the_maker_gives_an_absent_players_seat_to_a_newcomer(browser, tmp_path):
    with hosting(tmp_path, "open", "open") as host, visitor(browser, host.url) as ann:
        with visitor(browser, host.url) as ben:
            sit(ben, host.link, "Ben")
        sit_as_maker(ann, host)
        ann.wait_for_selector("#others .badge:text-is('away')")
        ann.click("#masthead [data-action=options]")
        ann.click("#seats [data-action=give]")
        assert ann.inner_text("#give-warning") == "Ben would lose this seat."
        for key in "ArrowDown", "ArrowUp", "Enter":
            ann.keyboard.press(key)
        assert stored(host, host.link).seats[0].name == "Ben"
        give_seat(ann, 0, "open")
        with visitor(browser, host.url) as cleo:
            cleo.goto(host.link)
            cleo.click("#take-seat")
            cleo.fill("#guest-name", "Cleo")
            cleo.click("#sit button")
            cleo.click("[data-role=prospector].offered")
        ann.wait_for_selector("#story p:has-text('Cleo chose the prospector')")


def own_link(page):
    page.click("#own-link summary")
    page.wait_for_function("() => document.querySelector('#own-link input').value")
    return page.input_value("#own-link input")


def resign(page):
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#masthead [data-action=options]")
    page.click("#resign")


def test_a_rematch_holds_a_friends_seat_on_each_of_his_devices(browser, tmp_path):
    port = unused_port()
    with_lobby_key = "--port", port, "--public-url", f"http://127.0.0.1:{port}/"
    with (
        hosting(tmp_path, "open", "open", "--set=supply.colonists=0", *with_lobby_key) as host,
        visitor(browser, host.url) as ann,
        visitor(browser, host.url) as ben,
        visitor(browser, host.url, **PHONE) as phone,
    ):
        sit(ben, host.link, "Ben")
        phone.goto(own_link(ben))
        phone.wait_for_selector("#seats .badge:text-is('you')")
        phone.goto("about:blank")
        sit_as_maker(ann, host)
        resign(ann)
        resign(ben)
        ben.goto("about:blank")
        ann.click("[data-action=rematch]")
        ann.wait_for_selector("#seats li:has-text('Ben') .badge:text-is('not here yet')")
        assert ann.locator("#seats li:has-text('Ann') .badge").all_text_contents() == [
            "you",
            "maker",
        ]

        ben.goto(host.url)  # without its key; the page finds the rematch by itself
        ben.wait_for_selector("#own-games li:nth-child(2)")
        waiting, over = ben.locator("#own-games .headline").all_inner_texts()
        assert waiting == "The game has not started yet." and over.startswith("You ")
        assert ben.is_visible("#no-key") and ben.locator("#lobby form:visible").count() == 0
        assert ben.locator("text=Learn by playing").is_hidden()
        phone.goto(ann.url)  # a link with no key in it
        phone.wait_for_selector("#mine [data-seat='1']")
        ben.click("#own-games li:has-text('Ann is to move') a")
        ben.wait_for_selector("#mine [data-seat='1']")


OFF_THE_SCREEN = """() => [...document.querySelectorAll("body *")]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }))
    .filter((node) => !node.closest("svg, .unseen"))
    .filter((node) => node.getBoundingClientRect().right > 360 || node.scrollWidth > 360)
    .map((node) => node.outerHTML.slice(0, 80))"""


def test_the_lobby_and_the_room_fit_a_small_phone_in_each_language(browser, host):
    small = PHONE | {"viewport": {"width": 360, "height": 640}}
    with visitor(browser, host.url, **small) as page:
        page.goto(host.url)
        page.fill("#maker-name", "Maximiliaan Wolkenveldt")
        page.tap("#new-table > .primary")
        give_seat(page, 1, "easy")
        table = page.url
        for language in languages():
            for url, part in (table, "#seats li"), (host.url, "#own-games li"):
                page.goto(f"{url}?lang={language}")
                page.wait_for_selector(part)
                assert page.evaluate(OFF_THE_SCREEN) == [], language
                assert page.locator("#masthead").bounding_box()["height"] < 60, language


def test_no_unfinished_game_is_forgotten_and_a_silent_host_shows(browser, tmp_path):
    keep_keys = """async () => {
        const { keepKeys, knownTables } = await import("./static/hosted/memory.js");
        for (let at = 0; at < 120; at++) keepKeys(`table${at}`, { key: "k", isOver: at % 2 > 0 });
        return knownTables().length;
    }"""
    with hosting(tmp_path, "open", "greedy") as host, visitor(browser, host.url) as page:
        sit(page, host.link, "Ann")
        assert page.evaluate(keep_keys) == 1 + 60 + 50
        page.reload()
        page.wait_for_selector("#turn.asked")
        host.process.suspend()
        page.click("[data-role=builder].offered")
        page.wait_for_selector("#late:has-text('not answered')")
        host.process.resume()
        page.wait_for_selector("#late", state="hidden")
