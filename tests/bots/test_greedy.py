import hashlib
from random import Random
from statistics import mean

import pytest
from support.bot_games import against_three, play, win_rate
from support.scenario import Scenario
from support.scenario import player as owner

from pr_cli import Game, Rules
from pr_cli.bots import greedy

EXPANDED = Rules(buildings="random", nobles=True)
MODES = {
    "base": Rules(),
    "draft": Rules(buildings="draft"),
    "random": Rules(buildings="random"),
    "nobles": Rules(nobles=True),
    "all": Rules(buildings="draft", nobles=True, balanced=True),
}
DECISIONS = {
    *("role", "settler", "mayor", "builder", "craftsman", "trader", "captain", "storage"),
    *("draft", "forest", "arrival", "black-market", "guest", "land-office", "small-wharf"),
    *("hunting-lodge", "royal-supplier"),
}


def answer(player, *moves):
    """What greedy says as the first of three players, after some moves."""
    game = Game.from_position({"players": [player, {}, {}]}, seed=1)
    for move in moves:
        game.play(move)
    assert game.seat == 0
    return greedy.choose(game.view(0))


def test_its_moves_stay_the_same_wherever_random_play_and_switches_lead():
    """Seeded games with `greedy` or `auto` in them depend on each one."""
    met, moves, rng = set(), hashlib.sha256(), Random(1)
    for seed in range(60):
        house = {"cost.fortress": 7, "vp.harbor": 1} if seed % 5 == 0 else None
        rules = Rules(rng.choice(["draft", "random"]), nobles=seed % 3 > 0, house=house)
        game = Game(2 + seed % 4, seed, rules)
        while not game.over:
            met.add(game.decision)
            move = greedy.choose(game.view(game.seat))
            assert move in game.legal
            moves.update(move.encode())
            others = game.legal + (game.switches if rng.random() < 0.05 else [])
            game.play(move if rng.random() < seed / 60 else rng.choice(others))
    assert met == DECISIONS
    assert moves.hexdigest()[:12] == "37db1aeab2fa"


def test_it_refuses_a_view_with_no_question():
    game = Game(3, 1)
    with pytest.raises(ValueError, match="seat 1 has nothing to decide"):
        greedy.choose(game.view(1))
    game.playout()
    with pytest.raises(ValueError, match="nothing to decide"):
        greedy.choose(game.view(game.seat))


def test_its_move_follows_from_the_position_alone():
    game = Game(3, 5, EXPANDED)
    while not game.over:
        move = greedy.choose(game.view(game.seat))
        twin = Game.from_position(game.position(), seed=99)
        assert greedy.choose(twin.view(twin.seat)) == move
        game.play(move)


@pytest.mark.parametrize("mode", MODES)
def test_it_beats_three_random_bots(mode):
    assert win_rate(against_three("greedy", "random", 20, MODES[mode])) >= 0.95


def test_four_of_them_take_as_long_as_people_do():
    rounds = [play(["greedy"] * 4, seed).round for seed in range(20)]
    assert 15 <= mean(rounds) <= 18
    assert sum(14 <= length <= 19 for length in rounds) >= 19


def test_it_builds_most_of_the_new_buildings():
    games = [play(["greedy"] * 4, seed, EXPANDED) for seed in range(20)]
    built = {name for game in games for player in game.view(0).players for name in player.city}
    assert len(built - Game().view(0).buildings.keys()) >= 18  # of 22


def test_it_drafts_more_new_buildings_than_old():
    drafted = set(play(["greedy"] * 4, 1, MODES["draft"]).position()["rules"]["buildings"])
    assert len(drafted - Game().view(0).buildings.keys()) > len(drafted) / 2


def test_it_staffs_a_plant_for_the_plantation_that_it_has_staffed():
    player = {
        "island": {"coffee": 2, "sugar": 1},
        "city": ["coffee-roaster", "office"],
        "colonists": {"san-juan": 1},
    }
    position = {"players": [player, {}, {}], "colonist_ship": 0}
    game = Game.from_position(position, seed=1)
    game.play("role mayor")
    while game.decision == "mayor" and game.seat == 0:
        game.play(greedy.choose(game.view(0)))
    assert game.view(0).output()["coffee"] == 1


def test_it_sells_its_dearest_barrel():
    assert answer({"goods": {"indigo": 3, "coffee": 1}}, "role trader") == "sell coffee"


def test_it_keeps_corn_that_would_sell_for_nothing():
    players = [{}, {"goods": {"corn": 1}}, {}]
    game = Game.from_position({"players": players}, seed=1)
    game.play("role trader")
    assert greedy.choose(game.view(1)) == "pass"


def test_it_ships_its_largest_heap():
    assert answer({"goods": {"corn": 1, "sugar": 6}}, "role captain") == "ship sugar 6"


def test_it_buys_the_plant_that_its_plantations_need():
    player = {"doubloons": 5, "island": {"tobacco": 2}}
    assert answer(player, "role builder") == "build tobacco-storage"


@pytest.mark.parametrize(
    ("goods", "move"),
    [
        ({"tobacco": 1, "coffee": 1}, "sell tobacco"),
        ({"coffee": 1}, "post coffee"),
        ({"corn": 1}, "pass"),
    ],
)
def test_it_knows_that_the_trading_post_pays_no_markets_bonus(goods, move):
    """X1-8."""
    seller = owner("trading-post", "small-market", goods=goods)
    trade = Scenario(seller, trading_house=["corn", "coffee"]).play("role trader")
    assert greedy.choose(trade.view(0)) == move
