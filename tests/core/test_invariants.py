"""Random games in every mode, checked as they go. scripts/soak.py plays many more."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import invariants
from support.invariants import MODES, new_game, random_house, wander

from pr_cli import Game, Rules
from pr_cli.api.game import start_game
from pr_cli.api.is_compiled import COMPILED

SEEDS = st.integers(0, 2**53 - 1)


def games(compiled, interpreted):
    count = compiled if COMPILED else interpreted
    return settings(max_examples=count, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(("players", "rules"), MODES, ids=str)
def test_every_mode_ends_with_nothing_created_or_lost(players, rules):
    for seed in range(10 if COMPILED else 1):
        game = new_game(players, rules, seed, rich=seed % 2 == 0)
        game.playout()
        invariants.check_table(game)
        assert game.over
    invariants.check_everything(game)


@games(12, 3)
@given(st.sampled_from(MODES), SEEDS, st.booleans())
def test_components_and_views_are_right_at_every_decision(mode, seed, rich):
    game = new_game(*mode, seed, rich)
    for _ in wander(game, Random(seed)):
        invariants.check_table(game)
        invariants.check_views(game)


@pytest.mark.slow
@games(6, 2)
@given(st.sampled_from(MODES), SEEDS)
def test_the_position_survives_the_round_trip_at_every_decision(mode, seed):
    game = new_game(*mode, seed, rich=True)
    for _ in wander(game, Random(seed)):
        twin = Game.from_position(game.position())
        assert (twin.position(), twin.legal) == (game.position(), game.legal)


@pytest.mark.parametrize("seed", range(60 if COMPILED else 4))
def test_random_house_rules_neither_hang_a_game_nor_lose_a_component(seed):
    """HOU-1."""
    rng = Random(seed)
    players, rules = rng.choice(MODES)
    game = new_game(players, random_house(players, rules, rng), seed, told=seed % 2 == 0)
    for _ in wander(game, rng):
        if rng.random() < 0.002:
            invariants.check_everything(game)
    invariants.check_table(game)
    invariants.check_round_trip(game)


@pytest.mark.parametrize("buildings", ["draft", "base"])
def test_every_check_holds_while_the_first_row_is_wanted(buildings):
    game = new_game(3, Rules(buildings), 1, told=True)
    for _ in range(4):
        assert game.decision == "reveal"
        invariants.check_everything(game)
        game.play(game.legal[-1])


def test_every_check_holds_while_a_later_tile_is_wanted():
    position = {"format": 2, "players": [{"city": ["hacienda"], "colonists": {"hacienda": 1}}, {}]}
    game = start_game(2, 1, Rules(), position, True)
    for move in "role settler", "draw", "reveal corn", "pass", "pass", "reveal corn":
        game.play(move)
        for check in invariants.check_moves, invariants.check_round_trip, invariants.check_copies:
            check(game)
    assert game.decision == "reveal"


@games(12, 1)
@given(st.sampled_from(MODES), st.integers(0, 2**50))
def test_a_seeded_game_is_the_same_with_its_tiles_told(mode, seed):
    invariants.check_telling(*mode, seed)


@pytest.mark.slow
def test_every_kind_of_decision_passes_every_check():
    """Rare decisions get as many checks as common ones."""
    kinds = {
        *("role", "settler", "mayor", "builder", "craftsman", "trader", "captain", "storage"),
        *("draft", "forest", "arrival", "black-market", "guest", "land-office", "small-wharf"),
        *("hunting-lodge", "royal-supplier"),
    }
    wanted, checked = 15 if COMPILED else 2, {}
    rng = Random(1)
    for seed in range(200):
        buildings = "draft" if seed % 3 else "forest-house,hacienda"  # which no draft allows
        game = new_game(2 + seed % 4, Rules(buildings, nobles=True), seed, rich=True)
        seen = set()
        for _ in wander(game, rng):
            decision = game.decision
            if decision not in seen and checked.get(decision, 0) < wanted and rng.random() < 0.3:
                invariants.check_everything(game)
                seen.add(decision)
                checked[decision] = checked.get(decision, 0) + 1
        if checked.keys() >= kinds and min(checked.values()) == wanted:
            break
    assert checked.keys() == kinds


@pytest.mark.parametrize("key", ["colonists", "nobles", "vp", "quarries"])
@pytest.mark.parametrize("change", [-1, 1])
def test_the_checker_notices_a_component_created_or_lost(key, change):
    position = Game(3, 1, Rules(nobles=True)).position()
    position["supply"][key] += change
    with pytest.raises(AssertionError, match="created"):
        invariants.check_components(position)


@pytest.mark.parametrize(
    "holding", [{"doubloons": -1}, {"island": {"corn": 13}}, {"colonists": {"harbor": 1}}]
)
def test_the_checker_notices_a_limit_passed(holding):
    position = Game(3, 1).position()
    position["players"][0] |= holding
    with pytest.raises(AssertionError):
        invariants.check_limits(position)
