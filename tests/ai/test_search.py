"""The champion's search. These run compiled and interpreted, with the same expected figures."""

import math
import random
from itertools import pairwise

import pytest
from support.bot_games import random_decisions

from pr_cli import Game, Rules, load_bot, rank_moves
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.tree import NO_NODE, ROOT
from pr_cli.api.game import game_as_seen
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach import advice
from pr_cli.coach.ranking import rated_actions, rated_moves
from pr_cli.core.visibility import EVERYONE

EVERYTHING = Rules("draft", nobles=True)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_legal_move_is_ranked_once_best_first(players):
    for game in random_decisions(players, 2, EVERYTHING, every=2 if COMPILED else 60):
        moves, chances = zip(*rank_moves(game.view(game.seat), playouts=3), strict=True)
        assert sorted(moves) == sorted(game.legal)
        assert list(chances) == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1


def test_the_ranking_does_not_change_when_only_hidden_things_do():
    """HID-1: another order of the stack, and another seed for every later shuffle."""
    shuffled = 0
    for game in random_decisions(4, 3, every=8 if COMPILED else 120):
        position = game.position()
        random.Random(0).shuffle(position["stack"])
        twin = Game.from_position(position, seed=99)
        shuffled += position["stack"] != game.position()["stack"]
        mine, other = game.view(game.seat), twin.view(game.seat)
        assert rank_moves(mine, playouts=100) == rank_moves(other, playouts=100)
        moves = [load_bot("champion@playouts=40").choose(view) for view in (mine, other)]
        assert moves[0] == moves[1]
    assert shuffled > 0


def test_it_plays_to_win_and_not_for_points():
    """The last role of the game: the captain gives P3 4 chips and P1 5, the builder P3 1 VP."""
    position = {
        "ending": ["colonists"],
        "taken": ["settler", "mayor"],
        "players": [
            {"vp": 20, "goods": {"corn": 5}},
            {},
            {"vp": 20, "doubloons": 2, "goods": {"sugar": 3}},
        ],
        "ships": [{"size": 4, "good": "sugar", "load": 1}],
    }
    game = Game.from_position(position, 0)
    chances = dict(rank_moves(game.view(2), playouts=200))
    assert chances["role builder"] > 0.9
    assert chances["role captain"] < 0.5


def last_building(own, rivals):
    """The last phase, in which a large building is worth 4 VP, and `pass` nothing."""
    players = [{"vp": rivals}, {"vp": rivals}, {"vp": own, "doubloons": 9}]
    position = {"ending": ["colonists"], "taken": ["settler", "mayor"], "players": players}
    game = Game.from_position(position, 0)
    game.play("role builder")
    return game


@pytest.mark.parametrize(("own", "rivals"), [(60, 5), (5, 60)], ids=["won", "lost"])
def test_it_plays_for_points_once_the_game_is_decided(own, rivals):
    game = last_building(own, rivals)
    tree = advice.search(game_as_seen(game, EVERYONE), advice.Budget(300), hasty=True)
    best = tree.ranking()[0]
    assert advice.margins_after(tree, best)[2] == pytest.approx(own + 4 - rivals, abs=0.5)
    *_, worst = rated = rated_moves(game.view(2), advice.Budget(300))
    margins = [margin for _, margin in rated.values()]
    assert worst == "pass"
    assert all(one > other - 1.5 for one, other in pairwise(margins))


def test_a_move_is_not_rated_down_to_one_that_was_searched_only_a_little_more():
    tree = advice.new_search(game_as_seen(Game(3, 1), EVERYONE))
    tree.visit_each(list(range(tree.actions)), 2)
    found = {action: advice.chances_after(tree, action)[0] for action in range(tree.actions)}
    best, second, *_, worst = sorted(found, key=found.get, reverse=True)
    tree.visit_each([best], 2)
    tree.visit(worst)
    rated = {action: chance for action, (chance, _) in rated_actions(tree).items()}
    assert rated[second] == min(found[second], rated[best]) > rated[worst]


@pytest.mark.parametrize(("playouts", "is_last"), [(5, True), (20, False)])
def test_it_takes_more_than_a_few_playouts_to_keep_a_move_above_others(playouts, is_last):
    tree = advice.new_search(game_as_seen(last_building(5, 60), EVERYONE))
    actions = {advice.moves_of(tree, action)[0]: action for action in range(tree.actions)}
    tree.visit_each([actions["build fortress"]], 30)
    tree.visit_each([actions["pass"]], playouts)
    assert list(rated_actions(tree)).index(actions["pass"]) == (tree.actions - 1 if is_last else 1)


def test_however_far_behind_it_tries_more_than_the_first_move():
    position = {"players": [{}, {"vp": 900_000}, {}]}
    state = game_as_seen(Game.from_position(position, 0), EVERYONE)
    search = advice.new_search(state)
    search.visit_each(list(range(search.actions)), 1)
    search.run(60, False)
    assert max(list(search.visits)[1:]) > 1


def test_a_decided_game_gets_less_search_than_an_open_one():
    def playouts(rivals):
        position = {"players": [{"vp": 20}, {"vp": rivals}, {"vp": rivals}]}
        state = game_as_seen(Game.from_position(position, 0), EVERYONE)
        return advice.search(state, advice.Budget(200), hasty=True).playouts

    assert playouts(0) < playouts(20) <= 200


@pytest.mark.parametrize("buildings", ["base", "draft"], ids=["role", "draft"])
def test_a_choice_between_phases_gets_twice_the_search(buildings):
    def need(game):
        return advice.new_search(game_as_seen(game, EVERYONE)).need()

    building = Game(4, 1)
    building.play("role builder")
    assert need(Game(4, 1, Rules(buildings))) / need(building) == pytest.approx(2, abs=0.01)


def test_where_a_hasty_search_stops_does_not_depend_on_its_batches(monkeypatch):
    state, stops = game_as_seen(Game(4, 5), EVERYONE), set()
    for batch in (1, 32):
        monkeypatch.setattr(advice, "_BATCH", batch)
        stops.add(advice.search(state, advice.Budget(400), hasty=True).playouts)
    assert len(stops) == 1
    assert max(stops) < 400


def test_a_reshuffle_that_leaves_the_stack_its_old_size_is_still_chance():
    """SET-6: the row takes the stack's 2 tiles, and then 2 of the 4 that were just discarded."""
    game = Game(3, 1)
    for move in ("role settler", "plant quarry", "pass"):
        game.play(move)
    state = game_as_seen(game, EVERYONE)
    state.stack_size = 2
    tree = advice.new_search(state)
    passing = tree.actions - 1
    tree.visit_each([passing], 80)
    child = tree.tree.child(ROOT, passing)
    assert tree.tree.branch(child).state.stack_size == 2
    assert tree.tree.twin(child) != NO_NODE


def test_a_search_is_the_same_everywhere():
    """The figures change with the weights or the search, and never with the machine or build."""
    game = Game(4, 5)
    ranked = rank_moves(game.view(0), playouts=150)
    assert (ranked[0][0], round(ranked[0][1] * CERTAIN)) == ("role settler", 13759)


@pytest.mark.parametrize("players", [2, 5])
def test_it_plays_whole_games_of_any_mode_even_with_buildings_switched_off(players):
    game, rng = Game(players, 4, EVERYTHING), random.Random(4)
    champion = load_bot("champion@playouts=1")
    while not game.over:
        if game.switches and rng.random() < 0.05:
            game.play(rng.choice(game.switches))
        elif rng.random() < (0.3 if COMPILED else 0.9):
            game.play(rng.choice(game.legal))
        else:
            move = champion.choose(game.view(game.seat))
            assert move in game.legal
            game.play(move)


def test_a_seat_with_nothing_to_decide_has_no_moves_to_rank():
    assert rank_moves(Game(3, 0).view(1)) == []


def test_time_alone_ends_a_search():
    assert len(rank_moves(Game(3, 0).view(0), time=0.001)) == 6


@pytest.mark.parametrize(
    ("limit", "complaint"),
    [
        ({"playouts": 0}, "playouts: expected a whole number from 1"),
        ({"playouts": 10**9}, "playouts: expected a whole number from 1"),
        ({"time": 0}, "time: expected a number of seconds"),
        ({"time": math.nan}, "time: expected a number of seconds"),
        ({"time": "1s"}, "time: expected a number of seconds"),
    ],
)
def test_a_bad_limit_is_refused_by_name(limit, complaint):
    with pytest.raises(ValueError, match=complaint):
        rank_moves(Game(3, 0).view(0), **limit)
