from itertools import count

import pytest
from support.bot_games import play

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
    """The games that the search would play out, two for each trial."""
    games = []
    monkeypatch.setattr(search, "PLAYOUTS_A_TRIAL", 2)
    monkeypatch.setattr(search, "final_lead", lambda game, seat, seed: games.append(game) or 0)
    return games


def test_it_sees_through_a_move_that_only_looks_good():
    view = Game.from_position(LAST_CHOICE, seed=1).view(2)
    assert greedy.choose(view) == "role captain"
    assert search.Bot(playouts=20).choose(view) != "role captain"


def test_greedy_plays_three_rounds_before_chance_takes_over(playouts):
    search.Bot(playouts=1).choose(Game(4, 1).view(0))
    assert {(game.round, game.decision) for game in playouts} == {(4, "role")}


def test_a_fixed_number_of_playouts_gives_the_same_game_again(monkeypatch):
    monkeypatch.setattr(search, "GREEDY_ROUNDS", 0)
    monkeypatch.setattr(search, "PLAYOUTS_A_TRIAL", 1)
    seats, rules = ["search@playouts=1", "greedy"], Rules(buildings="draft", nobles=True)
    assert play(seats, 3, rules).position() == play(seats, 3, rules).position()


@pytest.mark.parametrize(("asked", "made"), [(1, 14), (28, 28), (29, 42)])
def test_each_of_the_seven_roles_gets_an_equal_share_of_the_playouts(playouts, asked, made):
    search.Bot(playouts=asked).choose(Game(4, 1).view(0))
    assert len(playouts) == made


@pytest.mark.parametrize(
    ("limits", "made"), [({"time": 3}, 42), ({"time": 3, "playouts": 28}, 28), ({"time": 5}, 70)]
)
def test_the_clock_or_the_count_stops_it_whichever_is_first(monkeypatch, playouts, limits, made):
    monkeypatch.setattr(search, "DEFAULT_PLAYOUTS", 1)
    monkeypatch.setattr(search, "perf_counter", count().__next__)  # a second for each reading
    search.Bot(**limits).choose(Game(4, 1).view(0))
    assert len(playouts) == made


@pytest.mark.parametrize("name", ["playouts", "time"])
@pytest.mark.parametrize("value", [0, -1, "lots", True, float("nan"), float("inf")])
def test_a_limit_that_is_no_positive_number_is_refused(name, value):
    with pytest.raises(ValueError, match=f"{name} must be a number above 0"):
        search.Bot(**{name: value})
