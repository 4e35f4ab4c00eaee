"""The hosted board, with a stand-in for the server that shows it any position."""

import json
import random
import time

import pytest
from support.clicking import PHONE, visitor
from support.hosting import PATIENCE
from support.pages import chromium
from support.scenario import player

from pr_cli import Game, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.util.language import in_language
from pr_cli.web.table.components import components
from pr_cli.web.table.drawn_table import drawn_table, prices
from pr_cli.web.table.hosted import FILES, app_page
from pr_cli.web.table.question import placing_preview, question

SITE = "http://127.0.0.1/under/a/path/"  # every request is answered in the test
SEAT = {"name": "Ann", "bot": None, "present": True, "resigned": False}
TABLE = {"status": "playing", "rule_words": [], "timer": 0, "pace": 0, "watchers": 0}
PLANTER = player(
    empty=["indigo-plant"], colonists={"corn": 1}, nobles={"san-juan": 1}, island={"indigo": 2}
)


class Board:
    """A page, and the moves that it has sent."""

    def __init__(self, page, language="en"):
        with in_language(language):
            self._html = app_page()
        self.page, self.sent, self._shown, self._socket = page, [], 0, None
        self.hellos, self.is_silent, self._you = 0, False, None
        page.route("**/*", self._serve)
        page.route_web_socket("**/*", self._connect)
        page.goto(SITE + "a" * 16)
        self.wait_for(lambda: self._socket)

    def _serve(self, route):
        name = route.request.url.removeprefix(f"{SITE}static/")
        body, kind = FILES.get(name) or (self._html, "text/html")
        route.fulfill(body=body, content_type=kind)

    def _connect(self, socket):
        socket.on_message(lambda text: self._answer(socket, json.loads(text)))

    def _answer(self, socket, request):
        self._socket, done = socket, {"type": "done", "id": request.get("id")}
        if request["type"] == "preview":
            done["preview"] = placing_preview(self._state, request["moves"])
        elif request["type"] == "move":
            self.sent.append(request["move"])
        elif request["type"] == "hello":
            self.hellos += 1
        if not self.is_silent:
            socket.send(json.dumps(done))

    def wait_for(self, condition):
        """Poll `condition`. Playwright runs our socket's handlers only during one of its calls."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "the page sent nothing"
            self.page.wait_for_timeout(5)

    def show(self, game, name="Ann"):
        self._state = state = game_as_seen(game, game.seat)
        self._shown += 1
        self.sent.clear()
        table = TABLE | {"seats": [SEAT] * game.players}
        you = {"seat": game.seat, "maker": False, "may_help": False, "may_assign": []}
        news = {
            "type": "game",
            "fresh": True,
            "question": self._shown,
            "deciding": game.seat,
            "seconds_left": None,
            "components": components(game.view(0), [name] * game.players),
            "table": drawn_table(state),
            "prices": prices(state, game.seat),
            "story": {"first": 0, "entries": [], "is_first_part": True, "results": []},
            "asked": question(state),
            "result": None,
        }
        if you != self._you:
            self._you = you
            self._socket.send(json.dumps({"type": "table", "table": table, "you": you}))
        self._socket.send(json.dumps(news))
        self.page.wait_for_selector(f"#game[data-question='{self._shown}']", state="attached")
        return self.page

    def move(self):
        self.wait_for(lambda: self.sent)
        return self.sent.pop()


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def laptop(browser):
    with visitor(browser, SITE) as page:
        yield Board(page)


@pytest.fixture(scope="module")
def phone(browser):
    with visitor(browser, SITE, **PHONE) as page:
        yield Board(page)


def game_after(first, *moves, **keys):
    game = Game.from_position({"format": NEWEST_FORMAT, "players": [first, {}, {}], **keys})
    for move in moves:
        game.play(move)
    return game


def placing():
    return game_after(PLANTER, "role mayor", rules={"nobles": True}, noble_ship=0, colonist_ship=0)


def one_of_each_kind_of_move():
    found = {}
    for seed in range(40):
        game, dice = Game(3, seed=seed, rules=Rules("draft", nobles=True)), random.Random(seed)
        while not game.over:
            decision = game.decision
            for move in game.legal if decision != "mayor" else ():
                kind = (decision, move.verb, move.noble, move.tile == "quarry", not move.good)
                if kind not in found:
                    found[kind] = game.copy(), move
            game.play(dice.choice(game.legal))
    return found


def test_each_kind_of_move_is_made_by_clicking_its_thing(laptop):
    kinds = one_of_each_kind_of_move()
    assert len({kind[0] for kind in kinds}) == 16  # every decision but the mayor's
    for game, move in sorted(kinds.values(), key=lambda kind: kind[0].seat):
        page = laptop.show(game)
        offers = question(game_as_seen(game, game.seat))["offers"]
        [things] = [offer["things"] for offer in offers if offer["move"] == move]
        thing = f".offered[data-thing='{things[-1]}']" if things else "#choices .pass"
        page.locator(thing).first.click(force=True)
        if things and sum(things[-1] in offer["things"] for offer in offers) > 1:
            page.click(f"#card [data-value='{move}']", force=True)
        assert laptop.move() == move


def test_the_build_menu_has_my_price_and_says_why_not(laptop):
    """BLD-2."""
    page = laptop.show(game_after(player(colonists={"quarry": 2}, doubloons=2), "role builder"))
    harbor = page.locator("#market [data-building=harbor]")
    assert harbor.inner_text().split("\n") == ["harbor", "+1 VP a load", "5", "8", "3", "2 left"]
    harbor.hover()
    assert "At most 3 quarries lower its price." in page.locator("#card:visible").inner_text()
    harbor.click()
    assert page.inner_text("#card .why-not") == "Harbor costs you 5; you have 2."
    page.keyboard.press("Escape")
    assert laptop.sent == []


def test_a_finger_reads_a_building_before_it_buys(phone):
    page = phone.show(game_after({"doubloons": 2}, "role builder"))
    page.tap("#market [data-building=hacienda]")
    assert "Settler:" in page.inner_text("#card")
    assert phone.sent == []
    page.tap("#card >> text=Build hacienda")
    assert phone.move() == "build hacienda"


def test_a_tick_switches_a_building_or_the_mayors_colonist(laptop):
    """OFF-1, OFF-5."""
    page = laptop.show(game_after(player("hospice", "harbor", off=["harbor"])))
    for tick, move in [
        (page.get_by_role("checkbox", name="hospice", checked=True), "off hospice"),
        (page.get_by_role("checkbox", name="harbor", checked=False), "on harbor"),
        (page.get_by_role("checkbox", name="As mayor"), "off mayor"),
    ]:
        tick.click()
        assert laptop.move() == move


def test_a_double_click_makes_one_move(laptop):
    page = laptop.show(game_after({}))
    page.dblclick("[data-role=mayor]")
    page.click("[data-role=trader]")
    laptop.wait_for(lambda: "role trader" in laptop.sent)
    assert laptop.sent == ["role mayor", "role trader"]


def test_workers_are_dragged_and_confirmed_only_when_all_are_placed(laptop):
    """MAY-3."""
    page = laptop.show(placing())
    page.wait_for_selector(".makes [aria-label='corn: 1']")
    page.drag_and_drop("[aria-label='corn: colonist']", "#mine [data-place=indigo-plant] .name")
    page.drag_and_drop("[aria-label='San Juan: noble']", "[aria-label='indigo: empty'] >> nth=1")
    page.wait_for_selector(".makes [aria-label='indigo: 1']")
    page.click("text=Confirm")
    assert "may stay in San Juan" in page.locator("#notice:visible").inner_text()
    page.click("#mine [data-place=corn]")
    page.click("text=Confirm")
    assert laptop.move() == ["place corn", "place noble indigo", "place indigo-plant"]


def test_a_finger_drags_a_worker_and_taps_others(phone):
    page = phone.show(placing())
    touch = page.context.new_cdp_session(page)
    places = [
        page.locator(f"#mine [data-place={place}] .slot").last for place in ("corn", "indigo")
    ]
    start, end = [{"x": b["x"] + 9, "y": b["y"] + 9} for b in (p.bounding_box() for p in places)]
    # After a flick, the browser would swallow the next tap as one that stops the scrolling. It
    # judges speed by the events' timestamps, so these say that the finger rested before it lifted.
    now = time.time()
    for kind, points, seconds_ago in [
        ("touchStart", [start], 0.3),
        ("touchMove", [end], 0.2),
        ("touchEnd", [], 0),
    ]:
        event = {"type": kind, "touchPoints": points, "timestamp": now - seconds_ago}
        touch.send("Input.dispatchTouchEvent", event)
    page.wait_for_selector("[aria-label='indigo: colonist']")
    for label in ("San Juan: noble", "corn: empty", "indigo plant: empty"):
        page.get_by_label(label).first.tap()
    page.tap("text=Confirm")
    assert phone.move() == ["place noble corn", "place indigo", "place indigo-plant"]


def test_the_keyboard_alone_chooses_builds_and_places(laptop):
    def pressed(*keys):
        for key in keys:
            laptop.page.keyboard.press(key)
        return laptop.move()

    laptop.page.keyboard.press("Tab")
    laptop.show(game_after({}))
    assert pressed("ArrowRight", "ArrowRight", "Enter") == "role builder"
    laptop.show(game_after({}, "role builder"))
    assert pressed("Enter", "Enter") == "build small-indigo-plant"
    laptop.show(placing())
    keys = ["ArrowRight", "Space", "ArrowRight", "Space", *["ArrowLeft"] * 3, "Enter"]
    assert pressed(*keys) == ["place corn", "place indigo", "place noble indigo"]


def test_every_control_has_a_name_for_a_screen_reader(laptop):
    for game in (game_after(player("hospice")), game_after({}, "role settler"), placing()):
        page = laptop.show(game)
        tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        roles = ("button", "checkbox", "combobox", "textbox", "link", "image")
        controls = [n for n in tree if not n["ignored"] and n["role"]["value"] in roles]
        assert len(controls) > 40
        assert [node for node in controls if not node["name"]["value"].strip()] == []


def test_the_focus_is_never_behind_a_bar_and_in_a_bar_scrolls_nothing(phone):
    page = phone.show(game_after({"doubloons": 9}, "role builder"))
    is_uncovered = """(node) => {
        const box = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(box.left + 9, box.bottom - 9));
    }"""
    for building in range(12):
        page.locator("#market .offered").nth(building).focus()
        assert page.locator(":focus").evaluate(is_uncovered)
    scrolled = page.evaluate("scrollY")
    page.focus("#choices .pass")
    assert page.evaluate("scrollY") == scrolled > 0


def test_the_story_follows_its_end_while_its_oldest_entries_go(laptop):
    rush = """async (story, scrolled) => {
      const frames = async (count) => {
        while (count--) await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      };
      const entry = (words) => Object.assign(document.createElement("li"), { textContent: words });
      story.append(...Array.from({ length: 20 }, () => entry("long ".repeat(50))));
      await frames(3);
      story.scrollBy(0, -scrolled);
      await frames(3);
      for (const _ of "12345") {
        story.append(entry("short ".repeat(10)));
        story.children[0].remove();
        await frames(1);
      }
      await frames(3);
      return story.scrollHeight - story.scrollTop - story.clientHeight;
    }"""
    page = laptop.show(game_after({}))
    assert page.eval_on_selector("#story", rush, 0) < 2
    assert page.eval_on_selector("#story", rush, 300) > 300  # a reader is left where they are
    page.eval_on_selector("#story", "story => story.scrollBy(0, story.scrollHeight)")


def test_a_silent_server_is_noticed_and_greeted_again(browser):
    with visitor(browser, SITE) as page:
        page.clock.install()
        board = Board(page)
        board.show(game_after({}))
        board.is_silent = True
        page.clock.run_for(36_000)
        assert page.inner_text("#connection") == "The connection is lost. Trying again…"
        board.is_silent = False
        page.clock.run_for(15_000)
        page.wait_for_selector("#connection", state="hidden")
        assert board.hellos >= 2


@pytest.mark.parametrize(("width", "language"), [(320, "it"), (1140, "ca")])
def test_a_full_table_with_long_names_fits_the_narrowest_of_each_layout(browser, width, language):
    game, dice = Game(5, seed=1, rules=Rules("random", nobles=True)), random.Random(1)
    while game.round < 14 or game.decision != "builder":
        game.play(dice.choice(game.legal))
    with visitor(browser, SITE, viewport={"width": width, "height": 600}) as page:
        board = Board(page, language)
        with in_language(language):
            board.show(game, "W" * 24)
        too_wide = page.eval_on_selector_all(
            "html, #masthead, #game .card, #market .building",
            "all => all.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.className)",
        )
    assert too_wide == []
