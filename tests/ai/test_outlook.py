"""The rough guess at who would sell and ship, which is among the network's inputs."""

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli import Game
from pr_cli.ai.outlook import Outlook
from pr_cli.api.game import game_as_seen
from pr_cli.core.visibility import EVERYONE


def guessed(position, first_seat, output=(0,) * 15):
    outlook = Outlook(3)
    state = game_as_seen(Game.from_position(position, 0), EVERYONE)
    outlook.guess(state, first_seat, vec[i64](output))
    return outlook


def test_of_two_with_the_same_good_only_the_first_sells_it():
    """TRA-1. A sale is given as its price plus 1."""
    position = {"players": [{"goods": {"coffee": 1}}, {"goods": {"coffee": 1, "sugar": 1}}, {}]}
    assert list(guessed(position, 0).sales) == [5, 3, 0]
    assert list(guessed(position, 1).sales) == [0, 5, 0]


def test_the_first_takes_the_last_empty_ship_and_the_other_loses_barrels():
    """CAP-2, STO-1."""
    position = {
        "players": [{"goods": {"corn": 3}}, {"goods": {"sugar": 4}}, {}],
        "ships": [
            {"size": 5, "good": "indigo", "load": 1},
            {"size": 6, "good": "coffee", "load": 1},
        ],
    }
    first, second = guessed(position, 0), guessed(position, 1)
    assert (list(first.chips), list(first.spoiled)) == ([3, 0, 0], [0, 3, 0])
    assert (list(second.chips), list(second.spoiled)) == ([0, 4, 0], [2, 0, 0])


def test_a_short_supply_goes_to_whoever_produces_first():
    """CRA-1. Three of the ten corn are left."""
    position, output = {"players": [{}, {}, {"goods": {"corn": 7}}]}, (2, 0, 0, 0, 0) * 3
    assert list(guessed(position, 0, output).made) == [2, 1, 0]
    assert list(guessed(position, 2, output).made) == [1, 0, 2]
