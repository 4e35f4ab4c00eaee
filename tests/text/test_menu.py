import random
import re

import pytest
from support.logs import EVERYTHING
from support.printed import BUILDINGS
from support.scenario import barrels, player

from pr_cli import Game, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.api.notation import parse
from pr_cli.api.outcome import Forfeit, outcome_of
from pr_cli.table.phases import PhaseCollector
from pr_cli.table.table import Table
from pr_cli.text.board.tables import board
from pr_cli.text.decisions.menu import menu
from pr_cli.text.decisions.move_effects import effect_of
from pr_cli.text.decisions.question import question
from pr_cli.text.story.events import sentence
from pr_cli.text.story.final_scores import final_table
from pr_cli.text.story.phases import phase_table
from pr_cli.util.language import in_language, languages
from pr_cli.util.text import width_of

GOODS = ("corn", "indigo", "sugar", "tobacco", "coffee")
NAMES = ["Ann", "a-bot-with-a-very-long-name@depth=12", "名前" * 9, "\x1b[2J", "champion"]


def at(first, *moves, seed=1, **keys):
    game = Game.from_position({"players": [first, {}, {}], **keys}, seed)
    for move in moves:
        game.play(move)
    return game_as_seen(game, game.seat)


MINER = player(colonists={"quarry": 1}, doubloons=9)
MAKER = player("factory", "small-sugar-mill", colonists={"corn": 2, "sugar": 1})
BLACK = {"rules": {"buildings": ["black-market"]}}
SMALL = {"rules": {"buildings": ["small-wharf"]}}


@pytest.mark.parametrize(
    ("state", "move", "effect"),
    [
        (
            at(player("small-market", goods={"coffee": 1}), "role trader"),
            "sell coffee",
            "-1 coffee, +6 doubloons",
        ),
        (
            at(player("harbor", goods={"corn": 4}), "role captain"),
            "ship corn 4",
            "-4 corn, +6 VP, fills the ship",
        ),
        (
            at(
                player("small-wharf", goods={"corn": 3}),
                "role captain",
                "small-wharf corn",
                **SMALL,
            ),
            "small-wharf corn",
            "the load earns +2 VP if it ends here",
        ),
        (
            at(player("hospice"), "role settler"),
            "plant quarry",
            "you have none; makes buildings cheaper; comes with a colonist",
        ),
        (
            at(MAKER, roles={"craftsman": 2}),
            "role craftsman",
            "+2 doubloons; make 2 corn, 1 sugar, +1 doubloon",
        ),
        (at(MAKER, colonist_ship=4), "role mayor", "get 3 colonists"),
        (
            at(barrels(corn=1, sugar=1, coffee=1), trading_house=["coffee"]),
            "role trader",
            "sell sugar for 3",
        ),
        (
            at(
                player("trading-post", goods={"corn": 1, "coffee": 1}),
                trading_house=["coffee"],
                rules={"buildings": ["trading-post"]},
            ),
            "role trader",
            "post coffee for 5",
        ),
        (at(player("wharf", goods={"corn": 8})), "role captain", "load 6 corn or your wharf"),
        (at(barrels(corn=8, sugar=1)), "role captain", "load 6 corn or 1 sugar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_menu_says_what_a_move_costs_or_earns(state, move, effect):
    assert effect_of(state, parse(move)) == effect


def rows_of(text):
    return [" ".join(line.split()) for line in text.split("\n")]


@pytest.mark.parametrize(
    ("state", "row"),
    [
        (at(MINER, "role builder"), "build harbor 8-2=6 3 2 +1 VP a load"),
        (at(MINER, "role builder"), "build city-hall 10-2=8 4 1 1 VP a violet building (+1 now)"),
        (at(MINER, "role builder", rules={"balanced": True}), "build university 7-2=5 3 2 a col"),
        (at(MINER, "role builder", supply={"buildings": {"wharf": 1}}), "build wharf 9-2=7 3 1 a"),
        (
            at({}, rules={"balanced": True, "buildings": "draft"}),
            "draft university 7 3 a colonist with a new building; in a place of cost 8",
        ),
        (
            at(player("black-market", vp=1), "role builder", **BLACK),
            "build hacienda 2-1=1 1 2 1 short; an extra tile",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_buildings_row_has_its_price_points_copies_and_effect(state, row):
    assert row in " ".join(rows_of(menu(state)))


def test_the_draft_is_sorted_by_cost_and_keeps_its_numbers():
    game = Game(3, 1, Rules("draft"))
    rows = [row.split() for row in rows_of(menu(game_as_seen(game, 0)))[1:]]
    costs = [int(row[3]) for row in rows]
    assert (len(costs), costs) == (31, sorted(costs))
    assert [game.legal[int(row[0]) - 1] for row in rows] == [" ".join(row[1:3]) for row in rows]


def test_the_builder_sees_what_is_just_out_of_reach():
    rows = rows_of(question(at(player("factory", doubloons=5), "role builder"), NAMES))
    assert [row for row in rows if " short " in row] == ["2 short university, harbor"]


def test_the_role_question_has_a_line_for_each_player_from_the_one_to_decide():
    maker = player(
        "small-sugar-mill",
        colonists={"corn": 2, "sugar": 1},
        goods={"corn": 1, "coffee": 3},
        doubloons=7,
    )
    game = Game.from_position({"players": [maker, {}, {"doubloons": 2}]}, 1)
    game.play("role builder")
    while game.decision != "role":
        game.play("pass")
    rows = rows_of(question(game_as_seen(game, 1), ["a", "b", "c"]))
    first = rows.index("has (+makes) doubloons corn indigo sugar tobacco coffee") + 1
    assert rows[first : first + 3] == [
        "P2 b 0 . . . . .",
        "P3 c 2 . . . . .",
        "P1 a 7 1 (+2) . 0 (+1) . 3",
    ]


@pytest.mark.parametrize("language", languages())
def test_a_long_menu_fits_a_low_screen_with_every_move(language):
    owner = player(*list(BUILDINGS)[:12], nobles={"corn": 1}, island=dict.fromkeys(GOODS, 2))
    nobles = {"rules": {"nobles": True}, "noble_ship": 0}
    for state, room in [
        (at({}, rules={"buildings": "draft"}), 23),
        (at({"doubloons": 20}, "role builder", **nobles), 23),
        (at(owner, "role mayor", **nobles), 18),
    ]:
        with in_language(language):
            whole, low = (rows_of(question(state, NAMES, height=lines)) for lines in (None, room))
        assert len(low) <= room < len(whole)
        assert max(map(width_of, low)) <= 80
        numbers = set(re.findall(r"\d+", " ".join(low)))
        assert numbers >= set(map(str, range(1, state.legal_count + 1)))


def test_the_final_table_says_what_each_large_building_earned():
    """SCO-1: an empty one earns no bonus."""
    owner = player("city-hall", "harbor", "residence", empty=["fortress"])
    game = Game.from_position({"players": [{}, owner, {}]}, 1)
    rows = rows_of(final_table(outcome_of(game), "abc"))
    assert rows[-1] == "Bonus of P2 b residence +4, fortress 0 (no colonist), city-hall +4"


def test_places_have_one_row_each_with_where_the_workers_stood():
    worker = player(colonists={"corn": 1}, nobles={"chapel": 1}, island={"corn": 2})
    state = at(worker, "role mayor", rules={"nobles": True}, noble_ship=0)
    assert [line.split()[:7] for line in menu(state).split("\n")[1:3]] == [
        ["1", "place", "corn", "3", "[...]", "[x..]", "after"],
        ["2", "place", "chapel", "4", "[.]", "[N]", "+1"],
    ]


@pytest.mark.parametrize("moves", [(), ("role settler",)])
def test_nothing_shown_depends_on_the_stack_or_on_anothers_chips(moves):
    def shown(stack, chips, **rules):
        players = [player("hacienda"), player("customs-house", vp=chips), {"vp": 20 - chips}]
        data = {"players": players, "face_up": ["corn"], "stack": stack, "rules": rules}
        game = Game.from_position(data, 1)
        for move in moves:
            game.play(move)
        state = game_as_seen(game, 0)
        return question(state, NAMES) + board(state, NAMES)

    assert shown(["sugar", "coffee"], 3) == shown(["coffee", "sugar"], 17)
    assert shown(["sugar"], 3, open_scores=True) != shown(["sugar"], 17, open_scores=True)


def test_the_board_gives_each_score_as_far_as_it_is_known():
    players = [player("city-hall", "harbor", vp=5), player("fortress", vp=9), {}]
    shown = board(game_as_seen(Game.from_position({"players": players}, 1), 0), NAMES)
    assert "14 (7 printed, 2 bonus)" in shown
    assert "4 + secret chips (4 printed, 0 bonus)" in shown


def test_a_guest_is_told_what_comes_next():
    host = player("guesthouse", empty=["harbor"], goods={"corn": 1})
    rules = {"rules": {"buildings": ["guesthouse"]}}
    for moves, task in [
        (["role builder"], "move a guest before you build:"),
        (["role captain"], "move a guest before you load:"),
        (["role captain", "pass", "ship corn 4"], "move a guest before you store:"),
    ]:
        assert task in question(at(host, *moves, **rules), NAMES)


def test_every_kind_of_decision_and_table_fits_80_columns_and_is_safe():
    decisions = set()
    for seed, players, rules in [
        (1, 5, Rules("draft")),
        (2, 5, EVERYTHING),
        (3, 2, EVERYTHING),
        (4, 4, EVERYTHING),
    ]:
        game, rng, names = Game(players, seed, rules), random.Random(seed), NAMES[:players]
        table, collector, actions, texts = Table(game, with_events=True), PhaseCollector(), [], []
        while not game.over:
            news = table.events(0, len(actions))
            actions += news
            phases = list(filter(None, map(collector.add, news)))
            texts += [phase_table(phase, names) for phase in phases]
            assert all(
                sentence(action, str) for s in phases for action in s.actions if not action.forced
            )
            if game.decision not in decisions or rng.random() < 0.1:
                texts.append(question(table.state(game.seat), names, collector.so_far()))
            decisions.add(game.decision)
            table.play(game.seat, rng.choice(game.legal))
        texts.append(board(table.state(0), names))
        texts.append(final_table(outcome_of(game, [Forfeit(1, "timeout", "", 0)]), names))
        assert "\x1b[2J" not in "".join(texts)
        assert [line for text in texts for line in text.split("\n") if width_of(line) > 80] == []
    assert len(decisions) == 17


def test_the_recap_stays_on_the_screen_when_five_players_choose_a_role():
    state = game_as_seen(Game(5, seed=1), 0)
    low = rows_of(question(state, [*NAMES, *NAMES][:5], height=23, recap=["one", "two", "three"]))
    assert len(low) <= 23 and low[1].split() == ["Meanwhile", "one"]
    assert any(row.startswith("Trading house") for row in low)
