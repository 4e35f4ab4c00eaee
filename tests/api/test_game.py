"""`Game`: its arguments, its copies and its playouts."""

import copy
import os
import pickle
import subprocess
import sys

import pytest
from support.scenario import Scenario, player

from pr_cli import Game, IllegalMove, Rules

COPIERS = [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


class Index:
    """An integer in the way that NumPy's are."""

    def __index__(self):
        return 7


def finished(game, seed=None):
    game.playout(seed)
    return game.position()


def test_a_new_game():
    game = Game(seed=7)
    assert (game.players, game.seed, game.rules, game.round) == (4, 7, Rules(), 1)
    assert (game.over, game.seat, game.decision, game.end) == (False, 0, "role", [])
    assert (game.scores, game.switches) == ([0, 0, 0, 0], [])
    assert repr(game) == "<Game of 4, seed 7, round 1, seat 0 to decide role>"


def test_a_drawn_seed_is_reported_and_gives_the_same_game():
    game = Game()
    assert finished(Game(seed=game.seed)) == finished(game)
    assert Game().seed != game.seed


def test_any_sort_of_integer_is_a_seed():
    assert Game(seed=Index()).position() == Game(seed=7).position()


@pytest.mark.parametrize("seed", [-1, 2**53, 2**64, 1.0, "7", True, [1]])
def test_a_bad_seed_is_refused_wherever_one_is_taken(seed):
    game = Game(seed=1)
    for call in (
        lambda: Game(seed=seed),
        lambda: Game.from_position(game.position(), seed),
        lambda: game.playout(seed),
        lambda: game.view(0).sample(seed),
    ):
        with pytest.raises(ValueError, match="a seed is a whole number from 0 to 9007199254740991"):
            call()


@pytest.mark.parametrize("players", [1, 6, -3, 2**70, 4.0, "4", None, True, [4]])
def test_a_game_has_two_to_five_players(players):
    with pytest.raises(ValueError, match="a game has 2 to 5 players, not "):
        Game(players)


def test_rules_are_not_a_dict():
    with pytest.raises(TypeError, match="rules must be a Rules"):
        Game(rules={"nobles": True})


@pytest.mark.parametrize("seat", [-1, 4, 2**70, "0", None, 1.0])
def test_a_view_needs_a_seat_of_the_game(seat):
    with pytest.raises(ValueError, match="the seats are 0 to 3, not "):
        Game(seed=1).view(seat)


def test_an_illegal_move_is_a_value_error():
    assert issubclass(IllegalMove, ValueError)


def test_what_a_game_hands_out_is_the_callers_own():
    game = Game(seed=1)
    game.legal.clear()
    game.position()["players"][0]["goods"]["corn"] = 5
    assert (game.legal, game.position()) == (Game(seed=1).legal, Game(seed=1).position())


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("rules", [Rules(), Rules("random", nobles=True), Rules("draft")])
def test_a_copy_is_exact_and_leaves_its_source_alone(copier, rules):
    game = Game(3, 5, rules)
    for _ in range(60):
        game.play(game.legal[0])
    game.view(1).rng.random()
    before, twin = game.position(), copier(game)
    assert (twin.seed, twin.rules) == (5, rules)
    assert twin.view(1).rng.random() == game.view(1).rng.random()
    end = finished(twin)
    assert game.position() == before
    assert finished(game) == end == copier(game).position()


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_remembers_the_switches_in_a_row(copier):
    table = Scenario(player("harbor")).play(*["off harbor", "on harbor"] * 50)
    assert copier(table.game).switches == []


def test_a_seed_gives_a_playout_a_course_of_its_own():
    game = Game(seed=1)
    assert finished(game.copy(), 2) == finished(game.copy(), 2) != finished(game.copy(), 3)


def test_a_finished_game_stays_as_it_is():
    game = Game(seed=1)
    assert finished(game) == finished(game, seed=2)
    assert repr(game).endswith("over>")
    with pytest.raises(IllegalMove, match=r"^the game is over$"):
        game.play("pass")


def test_a_deep_tree_of_games_can_be_freed():
    """A bot's search tree is one. mypyc's `acyclic` classes corrupt memory 50 levels down."""
    script = """
from pr_cli import Game
tree = None
for seed in range(300):
    tree = [Game(4, seed), tree]
del tree
"""
    command = [sys.executable, "-P", "-c", script]
    checked = {**os.environ, "PYTHONMALLOC": "debug"}
    assert subprocess.run(command, env=checked, check=False).returncode == 0
