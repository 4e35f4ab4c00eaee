"""The round, the prospectors, and the ways a game ends."""

import pytest
from support.scenario import ELEVEN_SPACES, Scenario, barrels, held, player

from pr_cli import Game

IDLE_ROUND = ("role trader", "role captain", "role craftsman")


def test_a_role_is_taken_once_a_round_with_its_doubloons():
    """RND-1. It may be taken though it does nothing."""
    table = Scenario(governor=2, roles={"trader": 3, "captain": 1}).play("P3: role trader")
    assert (table.each("doubloons"), held(table.roles)) == ([0, 0, 3], {"captain": 1})
    assert table.asks == "P1 role"
    assert [move.role for move in table.legal] == [
        *("settler", "mayor", "builder", "craftsman", "captain")
    ]


def test_roles_left_over_gather_doubloons_and_the_governor_moves_on():
    """RND-2."""
    table = Scenario(governor=2, roles={"mayor": 40}).play(*IDLE_ROUND)
    assert held(table.roles) == {"settler": 1, "mayor": 41, "builder": 1}
    assert (table.round, table.governor, table.asks, len(table.legal)) == (2, 0, "P1 role", 6)


def test_the_bank_never_runs_out():
    """PRE-3."""
    table = Scenario(*[player(doubloons=5000)] * 4, seats=4).play("role prospector")
    assert table.each("doubloons") == [5001, 5000, 5000, 5000]


def test_each_prospector_pays_its_chooser_alone():
    """PRO-1."""
    table = Scenario(seats=5, roles={"prospector": 1, "prospector-2": 3})
    table.play("role prospector-2", "role prospector")
    assert table.each("doubloons") == [4, 2, 0, 0, 0]


def test_shipped_barrels_are_back_in_the_supply_at_once():
    """RND-3."""
    table = Scenario(player("wharf", goods={"corn": 4}), barrels(sugar=1))
    table.play("role captain", "wharf corn")
    assert (table.asks, table.supply.goods["corn"]) == ("P2 captain", 10)


@pytest.mark.parametrize(("supply", "end"), [(3, []), (2, ["vp"]), (1, ["vp"])])
def test_the_last_chip_triggers_the_end(supply, end):
    """END-2, RND-4."""
    table = Scenario(barrels(corn=1), supply={"vp": supply}).play("role captain", "ship corn 4")
    assert (table.p1.vp, table.supply.vp, table.end) == (2, max(0, supply - 2), end)


@pytest.mark.parametrize(
    ("owner", "moves"),
    [
        (player("church", doubloons=4), ["role builder", "build hospice"]),
        (player(nobles={"chapel": 1}), ["role craftsman"]),
    ],
)
def test_the_chips_can_run_out_in_any_phase(owner, moves):
    """END-2."""
    assert Scenario(owner, supply={"vp": 1}).play(*moves).end == ["vp"]


def test_a_trigger_is_never_undone():
    """END-1."""
    table = Scenario(player("black-market", vp=5), supply={"vp": 0})
    table.play("role builder", "build small-sugar-mill")
    assert (table.supply.vp, table.end) == (1, ["vp"])


def test_all_endings_are_listed_in_their_order():
    """END-2."""
    table = Scenario(player(empty=ELEVEN_SPACES), barrels(corn=1), supply={"vp": 1, "colonists": 0})
    table.play("role builder", "build small-market", "role captain", "ship corn 4", "role mayor")
    table.play("P1: place fortress")
    assert (table.over, table.end) == (True, ["colonists", "vp", "city"])


def test_the_game_stops_before_the_next_round_is_prepared():
    """RND-2, END-1."""
    table = Scenario(round=9, ending=["colonists"]).play(*IDLE_ROUND)
    assert (table.over, table.round, held(table.roles)) == (True, 9, {})
    assert (table.decision, table.legal, table.switches) == (None, [], [])


def test_two_players_finish_all_six_roles_of_the_last_round():
    """END-1, TWO-1."""
    table = Scenario(seats=2, ending=["vp"]).play(*IDLE_ROUND, "role prospector", "role mayor")
    assert table.asks == "P2 role"
    assert table.play("role settler", "pass", "pass").over


@pytest.mark.parametrize(
    ("round_", "ending", "end"), [(99, [], []), (100, [], ["round-limit"]), (100, ["vp"], ["vp"])]
)
def test_the_round_limit_is_the_last_resort(round_, ending, end):
    """END-3."""
    table = Scenario(round=round_, ending=ending).play(*IDLE_ROUND)
    assert (table.over, table.end) == (bool(end), end)


def test_players_who_never_do_anything_stop_after_round_100():
    """END-3, R-1."""
    game = Game(3, seed=1)
    while not game.over:
        game.play(game.legal[-1])
    assert (game.round, game.end, game.scores) == (100, ["round-limit"], [0, 0, 0])
