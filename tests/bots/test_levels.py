"""The levels below the champion."""

import pytest
from support.bot_games import random_decisions
from support.memory import bytes_leaked_by

from pr_cli import Game, Rules, load_bot, run_match

LEVELS = ["easy", "medium", "hard"]


@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_every_kind_of_game_without_a_fault(level):
    rules = Rules("draft", nobles=True)
    result = run_match([level, "greedy", "greedy"], games=1, seed=1, rules=rules, jobs=1)
    assert [row["faults"] for row in result["standings"]] == [0, 0]


def test_the_higher_the_level_the_less_it_goes_by_the_rules_of_thumb():
    games = (game.copy() for seed in range(4) for game in random_decisions(3, seed))
    views = [view for game in games if (view := game.view(game.seat)).decision != "mayor"]
    greedy = load_bot("greedy")
    habits = [
        sum(load_bot(level).choose(view) == greedy.choose(view) for view in views)
        for level in LEVELS
    ]
    assert len(views) > habits[0] > habits[1] > habits[2]


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_misses_what_anyone_would_see(level):
    """Ben's last role: as captain he ships 2 barrels, and Ann 8."""
    ann = {"vp": 20, "goods": {"corn": 8}, "city": ["wharf"], "colonists": {"wharf": 1}}
    ben = {"vp": 24, "goods": {"sugar": 2}}
    taken = ["settler", "mayor", "builder", "craftsman", "prospector"]
    game = Game.from_position({"ending": ["vp"], "taken": taken, "players": [ann, ben]}, 1)
    assert load_bot(level).choose(game.view(1)) == "role trader"


@pytest.mark.slow
def test_a_decision_leaves_no_memory_behind():
    views = [game.copy().view(game.seat) for game in random_decisions(3, 1, every=4)]
    easy = load_bot("easy")

    assert bytes_leaked_by(lambda: list(map(easy.choose, views))) < 20 * len(views)
