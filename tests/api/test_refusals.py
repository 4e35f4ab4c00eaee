"""A refused move is told why, in the game's terms."""

import random
import re

import pytest
from support.docs import ROOT
from support.logs import EVERYTHING
from support.scenario import ELEVEN_SPACES, Scenario, barrels, player, ships

from pr_cli import Game, IllegalMove, Rules
from pr_cli.api.notation import MOVES
from pr_cli.api.position.reader import read_position
from pr_cli.api.refusal_words import WORDS, worded
from pr_cli.core import flow
from pr_cli.core.refusal import NOT_OPEN

BOARD = {
    "face_up": ["corn", "sugar"],
    "trading_house": ["corn"],
    "ships": ships(corn=4, indigo=1),
    "supply": {"buildings": {"wharf": 0}, "goods": {"indigo": 1}},
}
SETTLER, MAYOR, BUILDER = "role settler", "role mayor", "role builder"
CRAFTSMAN, TRADER, CAPTAIN = "role craftsman", "role trader", "role captain"
GROWER = player("corn", "indigo", "indigo-plant")
MERCHANT = barrels(corn=1, indigo=1, sugar=1)
HOARDER = player("small-warehouse", goods={"corn": 2, "tobacco": 8, "coffee": 1})
STORING = f"{CAPTAIN}; ship tobacco 6"
DEBTOR = player("black-market", "corn", vp=2, goods={"sugar": 2})
OWING = f"{BUILDER}; build small-warehouse"
HOST = player("guesthouse", "harbor", island={"corn": 1})
SUPPLIER = player("royal-supplier", nobles={"corn": 3}, goods={"corn": 2, "sugar": 1})
HUNTING = f"{SETTLER}; pass; pass; pass"

# The first player, the moves (the last is refused), and the reason.
REFUSALS = [
    ({}, f"{TRADER}; {TRADER}", "the trader has been taken this round"),
    ({}, "role prospector", "a game of 3 has no prospector"),
    (player("hospice"), "off hospis", "'off hospis' is not a move; did you mean 'off hospice'?"),
    ({}, "captian", "'captian' is not a move; did you mean 'role captain'?"),
    ({}, "role captian", "'role captian' is not a move; did you mean 'role captain'?"),
    ({}, f"{SETTLER}; draw", "you have no hacienda"),
    (player(empty=["hacienda"]), f"{SETTLER}; draw", "your hacienda has no colonist"),
    (player("hacienda"), f"{SETTLER}; off hacienda; draw", "your hacienda is switched off"),
    (player("hacienda"), f"{SETTLER}; draw; draw", "you have used your hacienda in this phase"),
    ({}, f"{SETTLER}; plant coffee", "no coffee is face up"),
    ({}, f"{SETTLER}; forest corn", "you have no forest-house"),
    (
        {},
        f"{SETTLER}; pass; plant quarry",
        "only the settler, or a player with a construction-hut, may take a quarry",
    ),
    (
        player("library"),
        f"{HUNTING}; plant quarry",
        "the library's second tile is a quarry only with a construction-hut",
    ),
    (
        player(island={"corn": 1, "sugar": 3}),
        f"{MAYOR}; pass",
        "no colonist may stay in San Juan while you have an empty circle",
    ),
    (player(island={"corn": 1, "sugar": 3}), f"{MAYOR}; place harbor", "you have no harbor"),
    (
        player(island={"corn": 1, "sugar": 3, "coffee": 1}),
        f"{MAYOR}; place corn; place corn",
        "your corn has no empty circle",
    ),
    (
        player(island={"corn": 3, "sugar": 3}),
        f"{MAYOR}; place noble corn",
        "you have no noble to place",
    ),
    (
        player(doubloons=4),
        f"{BUILDER}; build harbour",
        "'build harbour' is not a move; did you mean 'build harbor'? "
        "But harbor costs you 7; you have 4",
    ),
    (player(doubloons=4), f"{BUILDER}; build harbor", "harbor costs you 7; you have 4"),
    (
        DEBTOR,
        f"{BUILDER}; build harbor",
        "harbor costs you 7; you have 0, and the black-market covers 3 more",
    ),
    ({}, f"{BUILDER}; build library", "library is not in this game"),
    ({}, f"{BUILDER}; build wharf", "no wharf is left"),
    (player("office"), f"{BUILDER}; build office", "you own the office already"),
    (
        player(empty=ELEVEN_SPACES),
        f"{BUILDER}; build city-hall",
        "city-hall takes 2 spaces; you have 1",
    ),
    (GROWER, f"{CRAFTSMAN}; extra sugar", "you produced no sugar"),
    (GROWER, f"{CRAFTSMAN}; extra indigo", "the supply has no indigo left"),
    (MERCHANT, f"{TRADER}; sell corn", "the trading house has corn already"),
    (MERCHANT, f"{TRADER}; sell coffee", "you have no coffee"),
    (MERCHANT, f"{TRADER}; post corn", "you have no trading-post"),
    (MERCHANT, f"{CAPTAIN}; pass", "you can load a cargo ship, so you must load"),
    (MERCHANT, f"{CAPTAIN}; ship corn 4", "the corn ship is full"),
    (MERCHANT, f"{CAPTAIN}; ship indigo 6", "indigo goes only on the 5-ship"),
    (MERCHANT, f"{CAPTAIN}; ship sugar 5", "the 5-ship carries indigo"),
    (MERCHANT, f"{CAPTAIN}; ship sugar 8", "the ships have the sizes 4, 5, 6"),
    (MERCHANT, f"{CAPTAIN}; wharf sugar", "you have no wharf"),
    (HOARDER, f"{STORING}; save corn", "first `store` a whole kind in your warehouse"),
    (HOARDER, f"{STORING}; store corn; save corn", "you have stored your corn already"),
    (
        HOARDER,
        f"{STORING}; store corn; store coffee",
        "you have no warehouse with room; `save` a single barrel",
    ),
    (HOARDER, f"{STORING}; pass", "you keep as much as you may, so name it with `store` or `save`"),
    ({}, "off harbor", "you have no harbor"),
    (player("harbor"), "on harbor", "your harbor is on already"),
    (
        MERCHANT,
        f"{TRADER}; build harbor",
        "'build harbor' is not open at this trader decision; "
        "the legal moves are sell indigo, sell sugar, pass",
    ),
    (
        DEBTOR,
        f"{OWING}; pay vp; pay vp",
        "the black-market takes at most one chip, one barrel and one colonist",
    ),
    (DEBTOR, f"{OWING}; pay coffee", "you have no coffee"),
    (DEBTOR, f"{OWING}; pay noble corn", "you have no noble on corn"),
    (
        DEBTOR,
        f"{OWING}; pay colonist black-market",
        "the black-market does not take its own worker",
    ),
    (DEBTOR, f"{OWING}; pass", "you still owe 2 for the small-warehouse"),
    (HOST, f"{TRADER}; guest harbor", "your harbor has no empty circle"),
    (HOST, f"{TRADER}; guest noble corn", "no noble is in your guesthouse"),
    (HOST, f"{TRADER}; guest guesthouse", "a guest moves out of the guesthouse"),
    (
        player("guesthouse", empty=["library", "harbor"]),
        f"{MAYOR}; guest harbor",
        "as a mayor phase opens, a guest moves only to a villa or to the mayor's library",
    ),
    (SUPPLIER, f"{CAPTAIN}; supply corn; supply corn", "you have supplied corn already"),
    (SUPPLIER, f"{CAPTAIN}; supply coffee", "you have no coffee"),
    (player("hunting-lodge", "corn"), f"{HUNTING}; discard sugar", "you have no sugar tile"),
    (
        player("land-office", "corn", doubloons=1),
        f"{TRADER}; discard corn",
        "your land-office buys a tile with a colonist, and sells one with a noble",
    ),
    (
        player("small-wharf", goods={"corn": 2}),
        f"{CAPTAIN}; small-wharf corn; small-wharf sugar",
        "you have no sugar",
    ),
]


@pytest.mark.parametrize(("owner", "moves", "reason"), REFUSALS)
def test_the_reason_for_a_refusal(owner, moves, reason):
    *legal, refused = moves.split("; ")
    assert Scenario(owner, **BOARD).play(*legal).refusal(refused) == reason


def test_a_ship_that_takes_too_few():
    reason = Scenario(barrels(corn=5)).play(CAPTAIN).refusal("ship corn 4")
    assert reason == "a larger empty ship takes more of your corn, so you must use that one"


def test_supplies_that_have_run_out():
    table = Scenario(player("hacienda"), stack=[], supply={"quarries": 0}).play(SETTLER)
    assert (table.refusal("draw"), table.refusal("plant quarry")) == (
        "no tile is left",
        "no quarry is left",
    )


@pytest.mark.parametrize(
    ("pick", "reason"),
    [
        ("hacienda", "hacienda is in play already"),
        ("forest-house", "the hacienda and the forest-house are never drafted together"),
        ("aqueduct", "aqueduct competes with small-market for a place, and none is left"),
    ],
)
def test_the_reason_for_a_refused_pick(pick, reason):
    game = Game(3, 1, Rules("draft"))
    game.play("draft hacienda")
    game.play("draft small-market")
    with pytest.raises(IllegalMove, match=f"^{reason}$"):
        game.play(f"draft {pick}")


@pytest.mark.parametrize(
    "junk", [None, 3, b"pass", [], "", "\x1b[2J\n", "x" * 100_000, "\ud800"], ids=type
)
def test_what_is_no_move_gets_one_short_safe_line(junk):
    reason = Scenario().refusal(junk)
    assert "is not a move; the legal moves are role settler" in reason
    assert reason.isprintable() and len(reason) < 200


def test_a_refused_pick_names_no_cost_since_the_places_go_by_the_printed_one():
    """DRA-2, BAL-1: this factory costs 8, and still competes with the buildings that cost 7."""
    game = Game(3, 1, Rules("draft", balanced=True))
    game.play("draft lighthouse")
    with pytest.raises(IllegalMove, match=r"^factory competes with lighthouse for a place, and"):
        game.play("draft factory")


def test_reasons_that_only_a_position_leads_to():
    def refusal(owner, role, step, move, **phase):
        return Scenario(owner, phase={"role": role, "step": step, **phase}).refusal(move)

    dealing = ("trader", "deal-in-land", "draw")
    assert refusal(player("land-office"), *dealing) == "a tile costs 1; you have 0"
    full = player("land-office", doubloons=1, island={"corn": 6, "sugar": 6})
    assert refusal(full, *dealing) == "your island is full"
    supplier = player("royal-supplier", nobles={"corn": 1}, goods={"sugar": 1})
    reason = refusal(supplier, "captain", "supply", "supply sugar", kinds=["corn"])
    assert reason == "you have supplied a barrel for each of your nobles"


@pytest.mark.slow
def test_each_step_has_a_reason_against_exactly_the_moves_that_it_does_not_offer():
    decisions = set()
    modes = [(2, EVERYTHING, 60), (5, EVERYTHING, 12), (3, Rules("draft", balanced=True), 60)]
    for players, rules, doubloons in modes:
        position = Game(players, 1, rules).position()
        position["players"] = [{**owner, "doubloons": doubloons} for owner in position["players"]]
        if rules.nobles:
            position["players"][0]["city"] = ["royal-supplier", "small-wharf", "hunting-lodge"]
            del position["supply"]
        for seed in range(2):
            state, rng = read_position(position, seed)[0], random.Random(seed)
            while state.legal_count:
                decisions.add(state.step.decision)
                open_moves = [m for m in MOVES if state.is_legal(m) or flow.can_switch(state, m)]
                refusals = {move: flow.why_not(state, move) for move in MOVES}
                assert [move for move in MOVES if refusals[move] is None] == open_moves
                assert all(map(worded, {*refusals.values()} - {None, NOT_OPEN}))
                legal = [move for move in open_moves if state.is_legal(move)]
                move = rng.choice(open_moves if rng.random() < 0.03 else legal)
                (flow.play if move in legal else flow.switch)(state, move)
    assert len(decisions) == 17


def test_no_words_are_kept_for_a_code_that_the_core_never_gives():
    core = "".join(path.read_text("utf-8") for path in (ROOT / "pr_cli" / "core").glob("*.py"))
    assert WORDS.keys() <= set(re.findall(r'"([a-z-]+)"', core))
