"""The hosted board, with a stand-in for the server that shows it any position."""

import random

import pytest
from support.board import NO_STORY, SITE, Board, most_crowded_of_each_decision, positions
from support.clicking import LAPTOP, PHONE, SIDEWAYS, centre, drag, press_quickly, visitor
from support.pages import chromium
from support.scenario import player

from pr_cli import Game, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.web.table.question import question

PLANTER = player(
    empty=["indigo-plant"], colonists={"corn": 1}, nobles={"san-juan": 1}, island={"indigo": 2}
)
WITH_RESULTS = NO_STORY | {
    "results": [
        {"role": "craftsman", "sentence": "Ann made 2 corn, 1 indigo; took an extra indigo."},
        {"role": "captain", "sentence": "Ann shipped 2 corn."},
    ]
}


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


@pytest.fixture(params=["laptop", "phone"])
def either(request):
    """The board on each device, and whether it is used by touch."""
    return request.getfixturevalue(request.param), request.param == "phone"


def game_after(first, *moves, **keys):
    game = Game.from_position({"format": NEWEST_FORMAT, "players": [first, {}, {}], **keys})
    for move in moves:
        game.play(move)
    return game


def placing():
    return game_after(PLANTER, "role mayor", rules={"nobles": True}, noble_ship=0, colonist_ship=0)


def one_of_each_kind_of_move():
    found = {}
    for game, legal in positions(4):
        for move in legal if game.decision != "mayor" else ():
            kind = (game.decision, move.verb, move.noble, move.tile == "quarry", not move.good)
            found.setdefault(kind, (game, move))
    assert len({kind[0] for kind in found}) == 16  # every decision but the mayor's
    for game, move in sorted(found.values(), key=lambda kind: kind[0].seat):
        offers = question(game_as_seen(game, game.seat))["offers"]
        yield game, next(offer for offer in offers if offer["move"] == move), offers


@pytest.mark.slow
def test_each_kind_of_move_is_made_by_clicking_its_thing(laptop):
    for game, offer, offers in one_of_each_kind_of_move():
        page, move, things = laptop.show(game), offer["move"], offer["things"]
        thing = f".offered[data-thing='{things[-1]}']" if things else "#finish .pass"
        page.locator(thing).first.click(force=True)
        if offer["warning"] or (things and sum(things[-1] in o["things"] for o in offers) > 1):
            page.click(f"#card [data-value='{move}']", force=True)
        assert laptop.move() == move


SHIPPER = player("wharf", "small-wharf", goods={"corn": 4, "sugar": 1})
SELLER = player("trading-post", goods={"coffee": 1})
WITH_ALL = {"rules": {"buildings": "small-wharf,trading-post,guesthouse,black-market"}}


@pytest.mark.parametrize(
    ("first", "role", "source", "target", "move"),
    [
        (SHIPPER, "captain", "own-goods:corn", "[data-thing='ship:5']", "ship corn 5"),
        (SHIPPER, "captain", "own-goods:sugar", "[data-thing='own:wharf']", "wharf sugar"),
        (SELLER, "trader", "own-goods:coffee", "[data-thing=house]", "sell coffee"),
        (SELLER, "trader", "own-goods:coffee", "[data-thing='own:trading-post']", "post coffee"),
        ({}, "settler", "row:quarry", "#mine .island", "plant quarry"),
        ({}, "builder", "market:small-indigo-plant", "#hand", "build small-indigo-plant"),
    ],
)
def test_a_thing_is_dragged_to_where_it_goes(either, first, role, source, target, move):
    board, by_touch = either
    page = board.show(game_after(first, f"role {role}", **WITH_ALL))
    drag(page, f"[data-thing='{source}']", target, by_touch)
    assert board.move() == move
    assert board.sent == []
    assert page.evaluate("`${getSelection()}`") == ""


def test_a_barrel_that_is_dropped_on_the_wrong_ship_stays_and_the_ship_says_why(laptop):
    """CAP-2."""
    ships = [{"size": 4, "good": "sugar", "load": 1}]
    page = laptop.show(game_after({"goods": {"corn": 1}}, "role captain", ships=ships))
    drag(page, "[data-thing='own-goods:corn']", "[data-thing='ship:4']")
    assert page.inner_text("#card:visible") == "The 4-ship carries sugar."
    page.keyboard.press("Escape")
    assert laptop.sent == []


def test_a_role_shows_what_it_brings_everyone_and_a_finger_reads_that_first(phone):
    """CAP-6, STO-1."""
    page = phone.show(game_after({"goods": {"corn": 9}}))
    brief = page.locator("[data-role=captain] .forecast li").all_text_contents()
    assert brief == ["7-2", "\N{EN DASH}", "\N{EN DASH}"]
    page.tap("[data-role=captain]")
    assert page.locator("#card tr").first.text_content() == "Annships6loses2gets7"
    assert phone.sent == []
    page.tap("#card >> text=Choose the captain")
    assert phone.move() == "role captain"


def test_a_forecast_of_three_kinds_of_gain_fits_on_its_role(phone):
    game = game_after({}, roles={"mayor": 1}, rules={"nobles": True})
    own_line = phone.show(game).locator("[data-role=mayor] .forecast li").first
    assert own_line.locator(".amount").count() == 3
    assert phone.layout_faults() == []


def test_a_card_of_several_moves_marks_the_advised_one(phone):
    game = game_after({"goods": {"corn": 1, "indigo": 1}}, "role trader")
    tip = {"title": "Step 4", "text": "Sell.", "move": "sell indigo"}
    page = phone.show(game, guide={"lessons": [], "tip": tip})
    page.tap("[data-thing=house].advised")
    page.tap("#card .advised")
    assert phone.move() == "sell indigo"


def test_the_last_round_is_announced_in_the_masthead(laptop):
    """END-1."""
    game = game_after({"goods": {"corn": 1}}, supply={"vp": 1})
    page = laptop.show(game)
    assert page.locator("#ending").is_hidden()
    assert page.inner_text(".countdown.near") == "1"
    game.play("role captain")
    game.play("ship corn 4")
    laptop.show(game)
    assert page.inner_text("#ending") == "This is the last round: the VP chips ran out."


def test_the_build_menu_has_my_price_and_says_why_not(laptop):
    """BLD-2."""
    page = laptop.show(game_after(player(colonists={"quarry": 2}, doubloons=2), "role builder"))
    harbor = page.locator("#market [data-building=harbor]")
    assert harbor.inner_text().split("\n")[:4] == ["harbor", "+1 VP a load", "5", "3"]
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


def test_a_building_is_switched_on_its_card_and_never_by_a_tap_on_it(phone):
    """OFF-1, OFF-5."""
    page = phone.show(game_after(player("hospice", "harbor", off=["harbor"])))
    for building, words, move in [("hospice", "off", "off hospice"), ("harbor", "on", "on harbor")]:
        page.tap(f"#mine [data-building={building}]")
        page.wait_for_selector("#card")
        assert phone.sent == []
        page.tap(f"#card >> text=Switch it {words}")
        assert phone.move() == move
    page.get_by_role("checkbox", name="As mayor", checked=True).tap()
    assert phone.move() == "off mayor"


def test_a_tap_that_closes_a_card_makes_no_move(phone):
    page = phone.show(game_after({}, "role settler"))
    page.tap("[data-role=settler]")
    page.wait_for_selector("#card")
    page.tap("[data-thing='row:quarry']")
    page.wait_for_selector("#card >> text=Take quarry")
    page.keyboard.press("Escape")
    assert phone.sent == []


def test_a_discard_and_a_black_market_purchase_have_to_be_confirmed(laptop):
    """X1-4, X2-6."""
    seller = player(empty=["land-office"], nobles={"land-office": 1}, island={"corn": 1})
    buyer = player("black-market", doubloons=2, vp=1)
    for game, thing, move in [
        (game_after(seller, "role trader", rules={"nobles": True}), "own:corn", "discard corn"),
        (game_after(buyer, "role builder", **WITH_ALL), "market:sugar-mill", "build sugar-mill"),
    ]:
        page = laptop.show(game)
        page.click(f"[data-thing='{thing}'].warned")
        page.wait_for_selector("#card .why-not")
        assert laptop.sent == []
        page.click("#card .choice", force=True)
        assert laptop.move() == move


def test_a_double_click_makes_one_move(laptop):
    page = laptop.show(game_after({}))
    page.dblclick("[data-role=mayor]")
    assert laptop.move() == "role mayor"
    page.click("[data-role=trader]")
    assert (laptop.move(), laptop.sent) == ("role trader", [])


@pytest.mark.parametrize(
    ("opener", "closer"),
    [(".chip:has-text('Cleo')", "#back"), ("[data-action=rules]", "#rules button")],
)
def test_a_second_quick_tap_misses_what_the_first_has_uncovered(phone, opener, closer):
    page = phone.show(game_after({}))
    page.tap(f"#masthead {opener}")
    page.wait_for_selector(closer)
    page.evaluate("document.onclick = () => void reached++; reached = 0")
    press_quickly(page, closer, 2, by_touch=True)
    page.wait_for_selector(closer, state="hidden")
    assert page.evaluate("reached") == 1


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["clicks", "taps"])
def test_three_quick_presses_on_the_small_wharf_load_three_barrels(browser, device):
    """X1-10."""
    game = game_after(player("small-wharf", goods={"corn": 5}), "role captain", **WITH_ALL)
    with visitor(browser, SITE, **device) as page:
        board = Board(page)
        board.is_live = True
        press_quickly(
            board.show(game), "#choices [data-value='small-wharf corn']", 3, device is PHONE
        )
        page.wait_for_selector("#hand [aria-label='corn: 2']")
    assert board.sent == ["small-wharf corn"] * 3


def test_undo_keeps_its_place_and_looks_disabled_when_it_cannot_work(either):
    board, _ = either
    places = [centre(board.show(game), "#undo-button") for game in (game_after({}), placing())]
    assert places[0] == places[1]
    assert board.page.locator("#undo-button").is_enabled()
    assert board.show(placing(), can_undo=False).locator("#undo-button").is_disabled()
    board.show(game_after({}))


def test_workers_are_dragged_and_confirmed_only_when_all_are_placed(laptop):
    """MAY-3."""
    laptop.show(game_after({}))
    page = laptop.show(placing())
    page.wait_for_selector(".makes [aria-label='corn: 1']")
    page.drag_and_drop("[aria-label='corn: colonist']", "#mine [data-place=indigo-plant] .name")
    page.drag_and_drop("[aria-label='San Juan: noble']", "[aria-label='indigo: empty'] >> nth=1")
    page.wait_for_selector(".makes [aria-label='indigo: 1']")
    page.click("#finish button")
    assert "may stay in San Juan" in page.locator("#notice:visible").inner_text()
    page.wait_for_selector(".town .slot")
    page.click("#mine [data-place=corn]")
    page.click("#finish button")
    assert laptop.move() == ["place corn", "place noble indigo", "place indigo-plant"]


def test_a_finger_drags_a_worker_and_taps_others(phone):
    page = phone.show(placing())
    drag(page, "#mine [data-place=corn] .slot", "#mine [data-place=indigo] .slot", by_touch=True)
    page.wait_for_selector("[aria-label='indigo: colonist']")
    for label in ("San Juan: noble", "corn: empty", "indigo plant: empty"):
        page.get_by_label(label).first.tap()
    page.tap("#finish button")
    assert phone.move() == ["place noble corn", "place indigo", "place indigo-plant"]


def test_a_phone_shows_my_result_while_i_place_and_keeps_my_city_in_view_under_a_hint(phone):
    page = phone.show(placing(), story=WITH_RESULTS)
    assert page.locator("#latest:visible").inner_text().strip() == "Ann shipped 2 corn."
    page.tap("#hint-button")
    page.wait_for_selector("#hint .advised")
    city, table = (page.locator(part).bounding_box() for part in ("#mine .building", "#scroller"))
    assert city["y"] + city["height"] <= table["y"] + table["height"]


def test_a_button_leads_back_from_a_rivals_board_to_the_choice(phone):
    page = phone.show(game_after({}))
    assert page.is_hidden("#back")
    page.tap(".chip:has-text('Cleo')")
    page.tap("#back")
    page.wait_for_selector("#back", state="hidden")
    assert phone.layout_faults() == []


def test_the_button_that_leads_back_does_not_cover_the_chat(phone):
    page = phone.show(game_after({}))
    page.tap("#to-chat")
    back, field = (
        page.wait_for_selector("#back").bounding_box(),
        page.locator("#say").bounding_box(),
    )
    assert field["y"] + field["height"] <= back["y"]


def test_a_placement_is_confirmed_in_advance_survives_a_reload_and_is_played_in_turn(browser):
    """MAY-3."""
    planter = player(colonists={"corn": 1}, island={"indigo": 2, "sugar": 1})
    game = Game.from_position({"players": [planter, planter, {}]})
    game.play("role mayor")
    with visitor(browser, SITE) as page:
        board = Board(page)
        board.show(game, seat=1).click("[aria-label='sugar: empty']")
        board.reload().wait_for_selector("[aria-label='sugar: colonist']")
        page.click("text=Confirm in advance")
        page.wait_for_selector("#note:has-text('will play your placement')")
        board.reload().wait_for_selector("#note:has-text('will play your placement')")
        assert board.sent == []
        while game.seat == 0:
            game.play(game.legal[0])
        board.show(game)
        assert board.move() == ["place corn", "place sugar"]


def test_a_player_who_has_looked_away_is_alerted_once_when_their_turn_comes(browser):
    spies = """
        window.alerts = [];
        document.hasFocus = () => false;
        OscillatorNode.prototype.stop = function () { alerts.push(this.frequency.value); };
        window.Notification = class extends EventTarget {
            static permission = "granted";
            constructor(_title, { body }) { super(); alerts.push(body); }
            close() {}
        };
    """
    game = game_after({})
    with visitor(browser, SITE) as page:
        page.add_init_script(spies)
        board = Board(page)
        board.show(game, asked=None).click("#task")
        board.show(game)
        board.show(game_after({}, "role builder"))
        assert page.evaluate("alerts.splice(0)") == [660, 880, "Your turn: choose a role"]
        page.click("#masthead [data-action=options]")
        page.uncheck("#sound")
        page.uncheck("#notification")
        board.reload()
        board.show(game, asked=None).click("#task")
        board.show(game)
        assert page.evaluate("alerts") == []


def test_the_keyboard_alone_chooses_builds_and_places(laptop):
    def pressed(*keys):
        for key in keys:
            laptop.page.keyboard.press(key)
        return laptop.move()

    laptop.show(game_after({}, "role settler")).focus("#story")
    laptop.page.keyboard.press("Shift+Tab")
    laptop.show(game_after({}))
    assert pressed("ArrowRight", "ArrowRight", "Enter", "Enter") == "role builder"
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "language"),
    [(LAPTOP, "ca"), (PHONE, "it"), (SIDEWAYS, "nl")],
    ids=["laptop", "upright", "sideways"],
)
def test_no_control_is_off_the_screen_or_covered_in_any_kind_of_decision(browser, device, language):
    games = most_crowded_of_each_decision(4)
    assert len(games) == 17
    with visitor(browser, SITE, **device) as page:
        board, faults = Board(page, language), {}
        for decision, game in games.items():
            board.show(game, story=WITH_RESULTS, seconds_left=300)
            faults[decision] = board.layout_faults()
        board.show(games["captain"]).click("#hint-button")
        page.wait_for_selector("#hint .advised")
        faults["hint"] = board.layout_faults()
    assert {decision: found for decision, found in faults.items() if found} == {}


def late_game(players, rules, decision):
    game, dice = Game(players, seed=1, rules=rules), random.Random(1)
    while game.round < 14 or game.decision != decision:
        game.play(dice.choice(game.legal))
    return game


@pytest.mark.parametrize("nobles", [False, True])
def test_a_laptop_shows_all_of_a_late_game_for_four_without_scrolling(laptop, nobles):
    page = laptop.show(late_game(4, Rules(nobles=nobles), "role"))
    hidden = "all => all.map(node => node.scrollHeight - node.clientHeight)"
    assert page.eval_on_selector_all(".middle, #for-sale, #others", hidden) == [0, 0, 0]


def test_a_laptop_shows_all_the_buildings_of_a_draft_without_scrolling(browser):
    with visitor(browser, SITE) as page:
        Board(page, "ca").show(Game(4, seed=1, rules=Rules("draft", nobles=True)))
        assert page.eval_on_selector("#for-sale", "all => all.scrollHeight - all.clientHeight") == 0


def test_five_long_names_fit_the_narrowest_of_each_layout(browser):
    game = late_game(5, Rules("random", nobles=True), "role")
    with visitor(browser, SITE) as page:
        board = Board(page, "it")
        for width, height in [(360, 640), (640, 360), (960, 700), (1200, 700)]:
            page.set_viewport_size({"width": width, "height": height})
            board.show(game, names=["W" * 24] * 5)
            assert board.layout_faults() == []
