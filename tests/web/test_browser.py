"""The pages in a real browser. They are one module, so that the browser closes after it."""

import re
import shutil
from pathlib import Path

import pytest
from support.endgames import PLACING
from support.logs import game_log, logged_games
from support.pages import HOSTILE, chromium, report, site_of

import pr_cli.web
from pr_cli import Rules
from pr_cli.api.game import game_as_seen
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.gains import running_score
from pr_cli.web.reports.tournament import write_site

READ_TABLE = Path(__file__).with_name("read_table.js").read_text(encoding="utf-8")
TEMPLATES = Path(pr_cli.web.__file__).with_name("templates")
NAMES = ["ana", "ben", "cleo", "dov", "eva"]
SELLER = {"goods": {"coffee": 2}, "city": ["small-market"], "colonists": {"small-market": 1}}


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page()


@pytest.fixture
def open_report(tab, tmp_path):
    """Opens a log's page. The test then fails on any console message, dialog or request."""
    trouble = []

    def on_request(request):
        if request.url != (tmp_path / "page.html").as_uri():
            trouble.append(request.url)

    def on_trouble(event):
        trouble.append(event)

    def opened(log, *options, address=""):
        tab.goto("about:blank")
        tab.goto(report(tmp_path, log, *options).as_uri() + address)
        return tab

    listeners = {"request": on_request} | dict.fromkeys(
        ["console", "pageerror", "dialog"], on_trouble
    )
    tab.set_viewport_size({"width": 1280, "height": 800})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []


def engines_player(game, position, seat):
    player, with_nobles = position["players"][seat], game.rules.nobles
    score = running_score(game_as_seen(game, EVERYONE), seat)
    amounts = {"score": score, "doubloons": player["doubloons"], "vp": player["vp"]}
    for sort in ("colonists", "nobles") if with_nobles else ("colonists",):
        amounts[f"{sort}-in-san-juan"] = player[sort].pop("san-juan", 0)
    badges = {
        "governor": position["governor"] == seat,
        "to move": not game.over and game.seat == seat,
        "winner": game.over and seat in game.winners,
    }
    return {
        **{key: player[key] for key in ("island", "city", "off", "colonists", "nobles")},
        "amounts": amounts | player["goods"],
        "badges": [badge for badge, applies in badges.items() if applies],
    }


def engines_table(game):
    position = game.position()
    supply, arriving = position["supply"], {"colonist-ship": position["colonist_ship"]}
    buildings, goods = supply.pop("buildings"), supply.pop("goods")
    if game.rules.nobles:
        arriving["noble-ship"] = position["noble_ship"]
    else:
        del supply["nobles"]
    return {
        **{key: position[key] for key in ("roles", "trading_house", "face_up")},
        "taken": sorted(position["taken"]),
        "ships": [[ship["size"], [ship["good"]] * ship["load"]] for ship in position["ships"]],
        "arriving": arriving,
        "supply": supply | goods,
        "buildings": buildings,
        "players": [engines_player(game, position, seat) for seat in range(game.players)],
    }


def shown_move(page):
    return int(page.inner_text("#counter").split()[1])


def marked(page):
    return page.eval_on_selector_all(".changed[aria-label]", "all => all.map(n => n.ariaLabel)")


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, Rules("draft")),
        (3, Rules("forest-house,guesthouse,black-market", balanced=True)),
        (4, Rules()),
        (5, Rules("random", nobles=True)),
    ],
)
def test_the_page_shows_the_engines_position(open_report, tmp_path, players, rules):
    page = open_report(game_log(NAMES[:players], players, rules))
    [logged] = logged_games(tmp_path / "log.jsonl")
    last = len(logged.moves)
    for move in [*range(0, last, last // 14), last]:
        page.locator("#slider").fill(str(move))
        assert page.evaluate(READ_TABLE) == engines_table(logged.after(move)), move


def test_buttons_and_keys_step_by_move_phase_and_round(open_report, tmp_path):
    page = open_report(game_log(NAMES[:3]))
    [logged] = logged_games(tmp_path / "log.jsonl")
    phases = [made for made, entry in enumerate(logged.moves) if entry.move.verb == "role"]
    last = len(logged.moves)
    for keys, label, expected in [
        ("ArrowRight", "Next move", 1),
        ("PageDown", "Next round", phases[3]),
        ("Shift+ArrowRight", "Next phase", phases[4]),
        ("PageDown", "Next round", phases[6]),
        ("Shift+ArrowLeft", "Previous phase", phases[5]),
        ("PageUp", "Previous round", phases[3]),
        ("ArrowLeft", "Previous move", phases[3] - 1),
    ]:
        start = shown_move(page)
        page.get_by_role("button", name=label).press("Enter")
        assert shown_move(page) == expected, label
        page.locator("#slider").fill(str(start))
        page.keyboard.press(keys)
        assert shown_move(page) == expected, keys
    for keys, expected in [("End", last), ("ArrowRight", last), ("Home", 0), ("PageUp", 0)]:
        page.keyboard.press(keys)
        assert shown_move(page) == expected


def test_the_address_holds_the_step_and_its_marks(open_report):
    page = open_report(game_log(NAMES[:3]))
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.wait_for_url(f"**#move={shown_move(page)}&since=*")
    before = page.inner_html("main")
    page.reload()
    assert page.inner_html("main") == before
    last = int(page.get_attribute("#slider", "max"))
    for address, expected in [("move=7", 7), ("move=99999", last), ("move=x&since=9", 0)]:
        page.evaluate("address => { location.hash = address }", address)
        page.get_by_text(f"move {expected} of").wait_for()


def test_a_step_is_marked_and_said_with_the_note(open_report):
    moves = ["role trader", "sell coffee"]
    log = game_log(NAMES[:3], position={"players": [SELLER, {}, {}]}, moves=moves, note="cash")
    page = open_report(log, address="#move=2")
    assert page.inner_text("#heading") == "Round 1 · trader"
    said = page.locator("#story .fresh p").all_inner_texts()
    assert [text.strip() for text in said[:2]] == [
        "ana sold coffee (+5 doubloons; small market: +1 doubloon).",
        "cash",
    ]
    assert marked(page) == ["Trading house: coffee", "doubloons: 6", "coffee: 1"]
    assert page.locator(".delta").all_inner_texts() == ["+6", "\N{MINUS SIGN}1"]
    assert page.locator("[data-area=trading-house] .changed").count() == 1


def test_a_switch_a_fault_and_an_early_end_are_shown(open_report):
    position = {"players": [SELLER, {}, {}]}
    moves, fault = ["off small-market"], (0, 1, "ZeroDivisionError")
    page = open_report(game_log(NAMES[:3], position=position, moves=moves, fault=fault, stop=3))
    assert "forfeit" not in page.inner_text("#players")
    page.keyboard.press("ArrowRight")
    seller = page.evaluate(READ_TABLE)["players"][0]
    assert (seller["off"], "forfeit" in seller["badges"]) == (["small-market"], True)
    assert "ZeroDivisionError" in page.inner_text("#story .fault")
    page.keyboard.press("End")
    assert page.inner_text("#story .result") == "The log ends here."


def test_a_game_with_no_move_has_a_page(open_report):
    page = open_report(game_log(NAMES[:2], stop=0))
    page.keyboard.press("PageDown")
    assert page.inner_text("#counter") == "move 0 of 0"


def test_a_click_on_the_chart_goes_to_that_round(open_report, tmp_path):
    page = open_report(game_log(NAMES[:3]))
    [logged] = logged_games(tmp_path / "log.jsonl")
    chart = page.locator("#scores .chart")
    width = chart.evaluate("chart => chart.clientWidth")
    chart.click(position={"x": width * 4.5 / logged.outcome.rounds, "y": 40})
    assert page.inner_text("#heading").startswith("Round 5 ")


def blunder_log(names=NAMES[:2]):
    """In the last phase of all, the second player wins by building anything large, and passes."""
    players = [{"vp": 3}, {"doubloons": 10}]
    taken = ["settler", "mayor", "craftsman", "trader", "captain"]
    position = {"ending": ["vp"], "taken": taken, "players": players}
    return game_log(names, position=position, moves=["role builder", "pass"])


@pytest.mark.parametrize("link", [".mistakes a", ".chart a circle"])
def test_a_mistake_leads_to_the_position_of_the_choice_with_the_advice(open_report, link):
    page = open_report(blunder_log(), "--analyze")
    assert page.locator("#chances polyline").count() == 2
    first, second = page.locator(".review").all_text_contents()
    assert ("no clear mistake" in first, "Round 1, move 2: build nothing" in second) == (True, True)
    page.locator(link).click(force=True)
    page.get_by_text("move 1 of 2").wait_for()
    assert "to move" in page.inner_text(".player.subject[data-seat='1']")
    advice = page.inner_text("#advice")
    assert re.search(r"Played: build nothing \(.*\)\s+Better: build ", advice)
    assert re.search(r"ben has \d VP in buildings at the end of the game, instead of 0", advice)
    assert ("number 2" in advice, "after move 1" in advice) == (True, True)
    assert "accuracy" in second
    assert advice.endswith("log.jsonl --move 1")
    page.keyboard.press("ArrowRight")
    assert page.locator("#advice").is_hidden()


@pytest.mark.parametrize("size", [(390, 720), (1280, 800)])
def test_the_top_of_the_page_leads_to_the_review(open_report, size):
    page = open_report(blunder_log(), "--analyze")
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.click("#to-review")
    assert is_uncovered(page.locator("#chances h2").first)
    assert is_uncovered(page.locator("#chances .chart"))


def test_the_button_goes_round_the_mistakes_of_the_player_who_is_picked(open_report):
    """In the last phase each player in turn could win by building, and passes."""
    taken = ["settler", "mayor", "craftsman", "trader", "captain"]
    position = {"ending": ["vp"], "taken": taken, "players": [{"doubloons": 2}, {"doubloons": 10}]}
    log = game_log(NAMES[:2], position=position, moves=["role builder", "pass", "pass"])
    page = open_report(log, "--analyze")

    def next_three():
        for _ in range(3):
            page.click("#next-mistake")
            yield page.input_value("#slider")

    assert list(next_three()) == ["1", "2", "1"]
    page.select_option("#whose", "0")
    assert list(next_three()) == ["2", "2", "2"]
    page.keyboard.press("Home")
    page.keyboard.press("m")
    assert "number 3" in page.inner_text("#advice")


def test_advice_on_a_placement_is_about_all_of_it_and_comes_before_it(open_report):
    log = game_log(NAMES[:2], position=PLACING, moves=["place corn", "place indigo"])
    page = open_report(log, "--analyze")
    assert "residence" in page.inner_text("#advice .better")
    page.keyboard.press("ArrowRight")
    assert page.locator("#advice").is_hidden()


def test_back_returns_to_the_step_that_a_link_opened(open_report):
    page = open_report(game_log(NAMES[:3]), address="#move=20")
    page.evaluate("location.hash = 'move=40'")
    page.get_by_text("move 40 of").wait_for()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**#move=43")
    for go, expected in [(page.go_back, 40), (page.go_back, 20), (page.go_forward, 40)]:
        go()
        page.get_by_text(f"move {expected} of").wait_for()


def test_the_heading_names_all_that_a_step_covers(open_report, tmp_path):
    page = open_report(game_log(NAMES[:3]))
    [logged] = logged_games(tmp_path / "log.jsonl")
    roles = [entry.move.role for entry in logged.moves if entry.move.verb == "role"]
    page.keyboard.press("PageDown")
    assert page.inner_text("#heading") == f"Round 1 · {', '.join(roles[:3])}"
    assert page.locator("#story h3").all_text_contents() == [f"Round 1 · {r}" for r in roles[:3]]
    page.evaluate("location.hash = 'move=99999&since=0'")
    page.get_by_role("heading", name=f"Rounds 1 to {logged.outcome.rounds}").wait_for()


def is_uncovered(locator):
    """Whether its top and its bottom are both in the window, with nothing over them."""
    return locator.evaluate("""node => {
        const { x, width, top, bottom } = node.getBoundingClientRect();
        const shown = [top + 3, bottom - 3].map(y => document.elementFromPoint(x + width / 2, y));
        return shown.every(each => node.contains(each));
    }""")


def test_a_phone_shows_the_whole_step_with_the_board_that_it_changed(open_report, tmp_path):
    page = open_report(game_log(NAMES))
    [logged] = logged_games(tmp_path / "log.jsonl")
    page.set_viewport_size({"width": 390, "height": 720})
    builds = [
        (n, entry.seat) for n, entry in enumerate(logged.moves, 1) if entry.move.verb == "build"
    ]
    assert len({seat for _, seat in builds[:5]}) > 2
    for number, seat in builds[:5]:
        page.locator("#slider").fill(str(number))
        assert is_uncovered(page.locator("#story .fresh"))
        assert is_uncovered(page.locator(f".player[data-seat='{seat}'] .building.changed"))
    page.keyboard.press("PageDown")
    assert page.eval_on_selector("#story", "list => list.scrollHeight <= list.clientHeight")
    assert is_uncovered(page.locator("#heading"))


def test_the_final_score_opens_within_the_window(open_report):
    page = open_report(game_log(NAMES))
    page.click("#final summary")
    assert (is_uncovered(page.locator("#final table")), page.evaluate("scrollY")) == (True, 0)


@pytest.mark.parametrize("where", ["#players", "#market"])
def test_a_tapped_building_says_what_it_does_with_the_amounts(open_report, where):
    position = {"players": [{"city": ["factory"]}, {}, {}]}
    page = open_report(game_log(NAMES[:3], position=position, stop=1))
    page.click(f"{where} [data-building=factory]")
    assert is_uncovered(page.locator(".building-card"))
    assert "0/1/2/3/5 doubloons" in page.inner_text(".building-card")
    page.keyboard.press("Escape")
    assert page.locator(".building-card").is_hidden()


def test_a_replay_speaks_the_language(open_report):
    page = open_report(blunder_log(), "--analyze", "--lang", "nl", address="#move=1")
    assert page.get_attribute("html", "lang") == "nl"
    assert page.inner_text("#counter") == "zet 1 van 2"
    assert page.inner_text("#story") == "ben koos de bouwmeester."
    assert page.inner_text("#advice .played").startswith("Gespeeld: niets bouwen (")
    assert page.text_content("#market [data-building=harbor] .name") == "haven"


def test_the_scripts_work_as_separate_modules_too(open_report, tab, tmp_path):
    """Joined, they would hide a missing import."""
    page = open_report(blunder_log(), "--analyze", address="#move=1")
    joined = page.inner_html("main")
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    text = re.sub(
        r'<script type="module">.*</script>',
        '<script type="module" src="replay/steps.js"></script>',
        text,
        flags=re.S,
    )
    (tmp_path / "index.html").write_text(re.sub("'sha256-[^']*'", "'self'", text), encoding="utf-8")
    site = shutil.copytree(TEMPLATES, tmp_path, dirs_exist_ok=True)
    other = tab.context.browser.new_page(viewport=tab.viewport_size)
    origin = "http://modules.test/"
    other.route(
        "**/*", lambda route: route.fulfill(path=site / route.request.url.removeprefix(origin))
    )
    other.goto(f"{origin}index.html#move=1")
    assert other.inner_html("main") == joined
    other.close()


def test_hostile_names_stay_text_in_the_review(open_report):
    page = open_report(blunder_log(["\ue0001{x}", HOSTILE]), "--analyze", address="#move=1")
    assert f"{HOSTILE} has" in page.inner_text("#advice")
    assert page.locator("img").count() == 0


def test_hostile_text_stays_text_in_a_replay(open_report):
    log = game_log([HOSTILE, "<!--<script>"], note=HOSTILE, fault=(1, 1, HOSTILE))
    page = open_report(log, address="#move=1")
    assert page.locator(".player h2").all_inner_texts() == [HOSTILE, "<!--<script>"]
    assert page.inner_text("#story .note") == HOSTILE
    assert HOSTILE in page.inner_text("#story .fault")
    assert HOSTILE in page.title()
    page.keyboard.press("End")
    assert page.locator("img").count() == 0


def test_a_match_report_opens_and_keeps_hostile_text_as_text(open_report):
    names = [HOSTILE, "ben", "cleo"]
    page = open_report("".join(game_log(names, seed, fault=(0, 5, HOSTILE)) for seed in range(4)))
    assert page.locator("#standings tbody th").all_inner_texts()[-1] == HOSTILE
    assert page.locator("#faults .cause").all_inner_texts() == [f"error {HOSTILE}"]
    assert "error \N{MULTIPLICATION SIGN} 4" in page.inner_text("#faults summary")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_a_command_on_the_page_is_copied_as_one_line(open_report):
    page = open_report(game_log(NAMES, 1) + game_log(NAMES, 2))
    page.locator("#losses code").first.click()
    copied = page.evaluate("getSelection().toString()").strip()
    assert re.fullmatch(r"pr-cli report \S+ --game \d --analyze -o game.html", copied)


def test_the_keyboard_reaches_a_command_and_its_button_copies_it(open_report):
    page = open_report(game_log(NAMES, 1) + game_log(NAMES, 2))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator("#losses h2 a").focus()
    page.keyboard.press("Tab")
    command = page.evaluate("document.activeElement.textContent")
    assert command.startswith("pr-cli report ")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == command


@pytest.mark.parametrize("width", [360, 1280])
def test_a_crowded_report_keeps_its_names_and_figures_in_sight(open_report, width):
    names = [f"experimental_bot_{number}" for number in range(10)]
    trace = "Traceback:\n" + '  File "bot.py", line 1\n    f()\n' * 40 + "KeyError: 'wharf'"
    log = game_log(names[:5], 1, fault=(0, 5, trace)) + game_log(names[5:], 2)
    page = open_report(log)
    page.set_viewport_size({"width": width, "height": 700})

    def is_in_sight(locator):
        return locator.evaluate("""node => {
            const box = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(box.x + 5, box.y + box.height / 2));
        }""")

    assert "KeyError: 'wharf'" in page.inner_text(".warning")
    assert is_in_sight(page.locator(".warning li"))
    assert page.locator("#standings tbody tr:first-child td:visible").count() == 6

    page.locator("#head-to-head tbody tr:last-child td").last.scroll_into_view_if_needed()
    name = page.locator("#head-to-head tbody bdi").last
    assert is_in_sight(name)
    assert name.bounding_box()["height"] < 30

    table = page.locator(".purchases").last
    table.locator("tr").nth(15).evaluate("row => row.scrollIntoView()")
    assert table.bounding_box()["y"] < 0
    assert is_in_sight(table.locator("bdi"))


def test_print_keeps_the_bars_and_is_light(open_report):
    page = open_report(game_log(NAMES, 1) + game_log(NAMES, 2))
    page.emulate_media(media="print", color_scheme="dark")
    adjust = page.eval_on_selector(".fill", "bar => getComputedStyle(bar).printColorAdjust")
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(media="screen", color_scheme="light")
    assert (adjust, paper) == ("exact", "rgb(255, 255, 255)")


def test_a_sites_links_lead_from_the_leaderboard_to_a_fault_and_back(tab, tmp_path):
    names = [HOSTILE, "Zoë #1?", ".." + "w" * 60]
    log = game_log(names, 1, fault=(1, 7, "boom")) + game_log(names, 2)
    write_site(tmp_path, site_of(tmp_path, log))
    tab.set_viewport_size({"width": 340, "height": 700})
    tab.goto((tmp_path / "index.html").as_uri())
    for link in (names[1], "it forfeited after"):
        assert tab.evaluate("document.documentElement.scrollWidth") <= 340
        assert tab.locator("img").count() == 0
        tab.get_by_role("link", name=link).click()
    assert (
        tab.inner_text("#story .fault")
        == f"{names[1]} forfeits (error), and greedy plays on in its place."
    )
    tab.get_by_role("link", name="leaderboard").click()
    assert tab.inner_text("h1") == "class"


@pytest.mark.parametrize("games", [1, 3])
def test_a_page_fits_a_phone_in_light_and_dark(open_report, games):
    names = [f"{name}-" + "w" * 60 for name in NAMES]
    rules = Rules("random", nobles=True)
    page = open_report(
        "".join(game_log(names, seed, rules) for seed in range(games)), address="#move=9999"
    )
    page.set_viewport_size({"width": 340, "height": 700})
    backgrounds = set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
