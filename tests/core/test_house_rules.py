"""House rules: each key changes its figure, and nothing else."""

import pickle

import numpy as np
import pytest
from support.printed import SETUPS
from support.scenario import Scenario, player

from pr_cli import Game, Rules
from pr_cli.api.outcome import outcome_of


def under(house, *players, **keys):
    return Scenario(*players, rules={"house": house}, **keys)


def test_a_changed_cost_keeps_its_column():
    """HOU-1, HOU-3: four quarries take 1 off in column 1, however dear the building."""
    buyer = player(colonists={"quarry": 4}, doubloons=28)
    table = under({"cost.small-market": 30, "cost.harbor": 0}, buyer).play("role builder")
    assert table.buildings["small-market"] == (30, 1, 1, 1, 1, None)
    assert (table.price("small-market", chooser=True), table.price("harbor")) == (28, 0)
    table.play("build small-market")
    assert (table.p1.doubloons, table.legal) == (0, ["build harbor", "pass"])


def test_a_changed_cost_keeps_its_place_in_the_draft():
    """HOU-3."""
    house = {"cost.library": 1, "cost.hospice": 10}
    games = [Game(3, 5, Rules("random", house=each)) for each in (house, None)]
    assert games[0].position()["supply"] == games[1].position()["supply"]


def test_the_points_and_copies_of_a_building():
    """HOU-1."""
    house = {"vp.harbor": 7, "copies.harbor": 3, "copies.wharf": 0}
    table = under(house, player(empty=["harbor"], doubloons=20)).play("role builder")
    assert (table.scores[0], table.score(), table.buildings["harbor"].vp) == (7, 7, 7)
    assert outcome_of(table.game).building_vp == (7, 0, 0)
    assert table.supply.buildings["harbor"] == 2
    assert table.refusal("build wharf") == "no wharf is left"


def test_the_set_up():
    """HOU-1."""
    house = {"doubloons.P2": 9, "supply.vp": 30, "supply.colonists": 0}
    view = Game(3, 1, Rules(house=house)).view(0)
    assert [each.doubloons for each in view.players] == [2, 9, 2]
    assert (view.supply.vp, view.supply.colonists, view.colonist_ship) == (30, 0, 3)
    assert view.rules.house == view.position()["rules"]["house"] == house


@pytest.mark.parametrize("players", SETUPS)
def test_balanced_is_house_rules_by_player_count(players):
    """BAL-1."""
    setup, house = SETUPS[players], {"cost.factory": 8, "cost.university": 7}
    for seat, tile in enumerate(setup.tiles.split(), 1):
        house[f"doubloons.P{seat}"] = setup.doubloons - (tile == "corn")
    games = Game(players, 1, Rules(balanced=True)), Game(players, 1, Rules(house=house))
    assert games[0].view(0).buildings == games[1].view(0).buildings
    assert games[0].position() | {"rules": None} == games[1].position() | {"rules": None}


def test_a_house_rule_goes_before_balanced():
    """BAL-1."""
    view = Game(4, 1, Rules(balanced=True, house={"cost.factory": 5})).view(0)
    assert (view.price("factory"), view.price("university")) == (5, 7)


@pytest.mark.parametrize(
    ("bids", "scores", "winners"),
    [
        ({}, [3, 2, 0], [0]),
        ({"bid.P1": 1.5}, [1.5, 2, 0], [1]),
        ({"bid.P1": 0.75}, [2.25, 2, 0], [0]),
        ({"bid.P1": 1}, [2, 2, 0], [0, 1]),
        ({"bid.P1": 50, "bid.P2": 50, "bid.P3": 9}, [-47, -48, -9], [2]),
    ],
)
def test_a_bid_comes_off_the_score(bids, scores, winners):
    """HOU-2, SCO-3. A whole score is an int."""
    table = under(bids, {"vp": 3}, {"vp": 2})
    outcome = outcome_of(table.game)
    assert (repr(table.scores), table.winners, table.score()) == (repr(scores), winners, scores[0])
    assert (list(outcome.scores), list(outcome.winners)) == (scores, winners)


def test_a_bid_takes_no_chips():
    """HOU-2."""
    assert under({"bid.P1": 2}, player("customs-house", vp=8)).scores[0] == 8 + 4 + 2 - 2


def test_house_rules_have_one_form_and_cannot_be_changed():
    rules = Rules(house={" Cost.Small_Market ": np.int64(2), "BID.p3": 1.5, "vp.harbor": 4.0})
    assert repr(rules.house) == "{'bid.P3': 1.5, 'cost.small-market': 2, 'vp.harbor': 4}"
    assert {rules, pickle.loads(pickle.dumps(rules))} == {Rules(house=rules.house)}
    assert rules != Rules() == Rules(house={}) == Rules(house={"bid.P1": None})
    with pytest.raises(TypeError, match="read-only"):
        rules.house["vp.harbor"] = 5


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"cost.harbour": 9}, "house: unknown key 'cost.harbour'; did you mean 'cost.harbor'?"),
        ({"x": 1}, "house: unknown key 'x' (the keys are cost.ID, "),
        ({"bid.P6": 1}, "house: unknown key 'bid.P6'"),
        ({5: 1}, "house: expected text, found 5"),
        ({"vp.wharf": 1, "VP.wharf": 1}, "house: vp.wharf is given twice"),
        ({"cost.harbor": 31}, "house.cost.harbor: expected a whole number from 0 to 30, found 31"),
        ({"cost.harbor": 1.5}, "expected a whole number from 0 to 30, found 1.5"),
        ({"cost.harbor": "9"}, "found '9'"),
        ({"copies.harbor": True}, "from 0 to 5, found True"),
        ({"supply.vp": 0}, "from 1 to 250"),
        ({"supply.colonists": 10**400}, "from 0 to 150"),
        ({"doubloons.P1": -1}, "from 0 to 100"),
        ({"bid.P1": 0.3}, "house.bid.P1: expected a multiple of 0.25 from 0 to 50, found 0.3"),
        ({"bid.P1": float("nan")}, "found nan"),
        (["cost.harbor=9"], "house: expected keys with numbers"),
    ],
)
def test_a_bad_house_rule_is_refused_with_the_nearest_key_or_the_range(house, message):
    with pytest.raises(ValueError) as caught:
        Rules(house=house)
    assert message in str(caught.value)


def test_a_seat_that_is_not_there_is_refused():
    with pytest.raises(ValueError, match=r"bid\.P4: a game of 3 has no P4"):
        Game(3, 1, Rules(house={"bid.P4": 1}))


def test_one_player_can_hold_every_worker():
    position = Game(5, 1, Rules(nobles=True, house={"supply.colonists": 150})).position()
    everyone = position["supply"]["colonists"] + position["colonist_ship"]
    position["players"][0] |= {"colonists": {"san-juan": everyone}, "nobles": {"san-juan": 20}}
    del position["supply"], position["noble_ship"], position["colonist_ship"]
    game = Game.from_position(position)
    game.play("role mayor")
    assert game.view(0).me.colonists["san-juan"] == everyone >= 154
    assert Game.from_position(game.position()).legal == game.legal
