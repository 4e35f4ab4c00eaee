import random

import pytest
from support.seating import MODES, play

from pr_cli import Game, IllegalMove
from pr_cli.api.game import view_with_chips
from pr_cli.table.replies import read_reply
from pr_cli.table.shorthands import expand
from pr_cli.table.table import Table

PLANTER = {
    "doubloons": 9,
    "island": {"corn": 2, "coffee": 2, "quarry": 1},
    "city": ["coffee-roaster", "harbor", "hacienda", "small-indigo-plant"],
    "colonists": {"corn": 2, "hacienda": 1},
}
COURTIER = {
    "island": {"corn": 2, "sugar": 3},
    "city": ["chapel", "harbor"],
    "colonists": {"corn": 1},
    "nobles": {"chapel": 1},
}


class Unprintable:
    def __str__(self):
        return self.name


def after(*moves, player=PLANTER, **position):
    game = Game.from_position({"players": [player, {}, {}], **position}, 1)
    for move in moves:
        game.play(move)
    return game


def expanded(game, reply):
    before = game.position()
    try:
        return expand(view_with_chips(game.view(game.seat)), read_reply(reply).items)
    finally:
        assert game.position() == before


def placed(game, reply):
    return [move.removeprefix("place ") for move in expanded(game, reply)]


def test_keep_puts_back_those_that_stood_and_leaves_the_new_ones():
    assert placed(after("role mayor"), "keep") == ["corn", "corn", "hacienda"]
    assert placed(after("role mayor", "place corn"), "keep") == ["corn", "hacienda"]
    assert placed(after("role mayor"), "Keep;PLACE_HARBOR;")[3:] == ["harbor"]


def test_keep_stops_when_no_one_is_left():
    reply = "place harbor; place coffee; place coffee; place quarry; keep"
    assert placed(after("role mayor"), reply)[4:] == ["corn"]


def test_fill_skips_what_is_full_or_not_owned_and_auto_places_the_rest():
    reply = "fill Coffee coffee roaster, wharf harbor harbor nonsense small_indigo_plant"
    places = placed(after("role mayor"), reply)
    assert places[:4] == ["coffee", "coffee-roaster", "harbor", "small-indigo-plant"]
    assert len(places) == 5


def test_nobles_are_kept_and_filled():
    game = after("role mayor", "take noble", player=COURTIER, rules={"nobles": True})
    assert placed(game, "keep") == ["corn", "noble chapel"]
    assert placed(game, "fill noble harbor noble corn noble corn")[1:3] == ["noble corn", "corn"]
    assert placed(game, "fill sugar sugar harbor")[1:3] == ["sugar", "noble harbor"]


def test_fill_decides_an_arrival_too():
    game = after("role mayor", player=COURTIER, rules={"nobles": True})
    assert expanded(game, "fill harbor")[:2] == ["take noble", "place harbor"]


def test_auto_is_one_decision_but_all_the_placing():
    assert len(expanded(after(), "auto")) == len(expanded(after("role settler"), "auto")) == 1
    assert len(expanded(after("role mayor"), "auto")) == 5


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_a_bot_that_answers_auto_plays_as_greedy_does(rules):
    assert play(lambda view: "auto", "random", rules=rules) == play("greedy", "random", rules=rules)


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_the_tables_short_cut_for_a_bare_auto_makes_the_moves_that_it_expands_to(rules):
    quick, full = Table(Game(3, 1, rules)), Table(Game(3, 1, rules))
    while not full.game.over:
        assert quick.play(quick.game.seat, "auto") == full.play(full.game.seat, ["auto"])


def test_a_list_may_open_its_phase_and_hold_switches():
    reply = ["role builder", "off harbor; build wharf", "auto"]
    assert expanded(after(), reply) == ["role builder", "off harbor", "build wharf"]


def test_a_list_may_spell_out_forced_moves():
    player = {"island": {"corn": 3, "quarry": 1}, "colonists": {"corn": 1}}
    game = after("role mayor", player=player)
    assert placed(game, "place quarry; place corn; place corn") == ["quarry"]
    with pytest.raises(IllegalMove, match="your turn ends"):
        expanded(game, "place quarry; place corn; place corn; place corn")


@pytest.mark.parametrize(
    ("moves", "reply", "reason"),
    [
        (["role mayor"], "keep; place wharf", "after 'place hacienda', you have no wharf"),
        (["role builder"], "build wharf; pass", "your turn ends with 'build wharf'"),
        (["role settler"], "draw; plant quarry", "'draw' turns up a tile, so it comes last"),
        (["role settler"], "draw; auto", "'draw' turns up a tile"),
        (["role mayor"], "auto; place corn", "'auto' comes last"),
        ([], "keep", "'keep' is for placing colonists"),
        (["role builder"], "fill corn", "'fill' is for placing colonists"),
        ([], "role bilder", "did you mean 'role builder'"),
        ([], " ; ", "expected a move"),
        ([], ["role mayor", 3], "expected a move"),
        ([], {"mov": "role mayor"}, "expected a move"),
        ([], ["off harbor", "on harbor"] * 51, "switch"),
        ([], "pass;" * 201, "at most 200"),
        ([], {"move": "role mayor", "note": Unprintable()}, "cannot be read: AttributeError"),
    ],
)
def test_a_reply_is_refused_whole(moves, reply, reason):
    with pytest.raises(IllegalMove, match=reason):
        expanded(after(*moves), reply)


def test_a_list_ends_with_its_phase_even_if_the_seat_decides_next():
    game = after("role builder", "pass", taken=["settler"], governor=1)
    assert (game.seat, game.decision) == (0, "builder")
    assert expanded(game, "pass") == ["pass"]
    with pytest.raises(IllegalMove, match="your turn ends with 'pass'"):
        expanded(game, "pass; role captain")


@pytest.mark.parametrize("players", [2, 3, 5])
def test_fill_and_keep_auto_are_legal_all_through_the_mayor_phase(players):
    rng, tried = random.Random(players), 0
    game = Game(players, players, MODES["nobles"])
    while not game.over:
        view = game.view(game.seat)
        if view.phase and view.phase.role == "mayor":
            places = rng.choices([*view.buildings, *view.me.island, "noble", "san-juan"], k=20)
            keeping = ["keep; auto"] if view.decision == "mayor" else []
            for reply in (" ".join(["fill", *places]), *keeping):
                trial = game.copy()
                for move in expanded(game, reply):
                    assert trial.seat == view.seat
                    trial.play(move)
                assert trial.position() != game.position()
                tried += 1
        game.play(rng.choice(game.legal))
    assert tried > 100


def test_a_bot_that_only_ever_keeps_is_stopped():
    played = play(lambda view: "keep" if view.decision == "mayor" else "auto", "greedy")
    [fault] = played.outcome.faults
    assert (fault.kind, "'keep; auto'" in fault.message) == ("illegal", True)
