from itertools import count

import pytest
from support.bot_games import play
from support.endgames import BUILDING, PLACING

from pr_cli import Game, Rules
from pr_cli.bots import greedy, search

# The last role of the game. Greedy counts barrels, and overlooks that no ship will take them.
LAST_CHOICE = {
    "ending": ["colonists"],
    "taken": ["settler", "mayor"],
    "ships": [
        {"size": 4, "good": "indigo", "load": 1},
        {"size": 5, "good": "sugar", "load": 1},
        {"size": 6, "good": "coffee", "load": 1},
    ],
    "players": [{"goods": {"sugar": 4}}, {"goods": {"coffee": 5}}, {"goods": {"corn": 8}}],
}


@pytest.fixture
def playouts(monkeypatch):
    """The games that the search has evaluated, one for each playout."""
    games, explore = [], search.explore

    def counting(game, tree):
        if game not in games:
            games.append(game)
        return explore(game, tree)

    monkeypatch.setattr(search, "explore", counting)
    return games


def test_it_sees_through_a_move_that_only_looks_good():
    view = Game.from_position(LAST_CHOICE, seed=1).view(2)
    assert greedy.choose(view) == "role captain"
    assert search.Bot(playouts=40).choose(view) != "role captain"


@pytest.mark.parametrize(("position", "wanted"), [(BUILDING, "build"), (PLACING, "residence")])
def test_it_finds_the_one_way_to_win(position, wanted):
    game = Game.from_position(position, seed=1)
    choice = search.Bot(playouts=40).choose(game.view(1))
    game.play(choice)
    game.playout(policy="greedy")
    assert (wanted in str(choice), game.winners) == (True, [1])


def test_a_fixed_number_of_playouts_gives_the_same_game_again():
    seats, rules = ["search@playouts=1", "greedy"], Rules(buildings="draft", nobles=True)
    assert play(seats, 3, rules).position() == play(seats, 3, rules).position()


@pytest.mark.parametrize(
    ("limits", "made"),
    [
        ({"playouts": 1}, 7),
        ({"playouts": 20}, 20),
        ({"time": 3}, 9),
        ({"time": 5}, 11),
        ({"time": 5, "playouts": 8}, 8),
    ],
)
def test_after_each_of_the_seven_roles_the_clock_or_the_count_stops_it(
    monkeypatch, playouts, limits, made
):
    monkeypatch.setattr(search, "DEFAULT_PLAYOUTS", 1)
    monkeypatch.setattr(search, "perf_counter", count().__next__)  # a second for each reading
    search.Bot(**limits).choose(Game(4, 1).view(0))
    assert len(playouts) == made


@pytest.mark.parametrize("name", ["playouts", "time"])
@pytest.mark.parametrize("value", [0, -1, "lots", True, float("nan"), float("inf")])
def test_a_limit_that_is_no_positive_number_is_refused(name, value):
    with pytest.raises(ValueError, match=f"{name} must be a number above 0"):
        search.Bot(**{name: value})
