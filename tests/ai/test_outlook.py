"""The rough guess at who would sell and ship, which is among the network's inputs."""

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from pr_cli import Game
from pr_cli.ai.features import Features
from pr_cli.ai.outlook import Outlook
from pr_cli.api.game import game_as_seen
from pr_cli.core.components import CORN
from pr_cli.core.visibility import EVERYONE


def guessed(position, first_seat, output=(0,) * 15):
    outlook = Outlook(3)
    state = game_as_seen(Game.from_position(position, 0), EVERYONE)
    outlook.guess(state, vec[i64](output), first_seat, first_seat)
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


def working(building, **goods):
    return {"city": [building], "colonists": {building: 1}, "goods": goods}


def test_an_office_sells_a_good_again_but_not_to_a_full_house():
    """TRA-1."""
    players = [working("office", coffee=1), {"goods": {"coffee": 1, "sugar": 1}}, {}]
    position = {"players": players, "trading_house": ["corn", "indigo", "coffee"]}
    assert list(guessed(position, 0).sales) == [5, 0, 0]
    assert list(guessed(position, 1).sales) == [0, 3, 0]


@pytest.mark.parametrize(
    ("building", "chips", "spoiled"),
    [("hacienda", 1, 4), ("harbor", 2, 4), ("wharf", 4, 1), ("small-warehouse", 1, 1)],
)
def test_the_buildings_for_shipping_count(building, chips, spoiled):
    """The ships take only the indigo."""
    cargoes = zip((4, 5, 6), ("indigo", "tobacco", "coffee"), strict=True)
    position = {
        "players": [working(building, corn=3, sugar=2, indigo=1), {}, {}],
        "ships": [{"size": size, "good": good, "load": 1} for size, good in cargoes],
    }
    outlook = guessed(position, 0)
    assert (outlook.chips[0], outlook.spoiled[0]) == (chips, spoiled)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_guess_follows_the_order_of_the_coming_turns(players):
    """CRA-1, RND-2, TWO-1. Before each role of a round, it is compared with the real phases."""
    farmer = {"island": {"corn": 1}, "colonists": {"corn": 1}}
    others = ["settler", "mayor", "builder", "captain", "prospector"]
    for taken in range(6 if players == 2 else players):
        game = Game.from_position({"players": [farmer] * players, "taken": others[:taken]}, 0)
        state, features = game_as_seen(game, EVERYONE).copy(), Features()
        craftsman = game.seat
        game.play("role craftsman")
        while game.decision != "role":
            game.play(game.legal[0])
        features.describe(state)
        assert list(features.after_craftsman.sales).index(1) == game.seat
        state.goods[CORN] = 1
        features.describe(state)
        assert list(features.after_craftsman.made).index(1) == craftsman
