"""The levels below the champion."""

import pytest
from ladder import measured
from support.bot_games import random_decisions
from support.memory import bytes_leaked_by

from pr_cli import Game, Rules, load_bot, run_match
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach.levels import LADDER, LEVELS, Level
from pr_cli.text import level_names

STEADY, ERRATIC = Level(1, 0), Level(1, 1)


@pytest.fixture(scope="module")
def views():
    return [game.copy().view(game.seat) for seed in range(4) for game in random_decisions(3, seed)]


@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_every_kind_of_game_without_a_fault(level):
    rules = Rules("draft", nobles=True)
    result = run_match([level, "greedy", "greedy"], games=1, seed=1, rules=rules, jobs=1)
    assert [row["faults"] for row in result["standings"]] == [0, 0]


def test_each_level_has_a_name_for_players():
    assert tuple(level_names.LEVELS) == LADDER


def test_a_lapse_changes_only_a_role_a_tile_or_a_building_and_never_to_a_pass(views):
    pairs = [(view.decision, STEADY.choose(view), ERRATIC.choose(view)) for view in views]
    lapses = [(decision, made) for decision, best, made in pairs if made != best]
    assert {decision for decision, _ in lapses} == {"role", "settler", "builder"}
    assert ["pass"] not in [made for _, made in lapses]


def test_the_same_seed_gives_the_same_lapses():
    def choices():
        return [ERRATIC.choose(Game(3, seed).view(0))[0] for seed in range(20)]

    assert choices() == choices()
    assert choices() != [STEADY.choose(Game(3, seed).view(0))[0] for seed in range(20)]


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_misses_what_anyone_would_see(level):
    """Ben's last role: as captain he ships 2 barrels, and Ann 8."""
    ann = {"vp": 20, "goods": {"corn": 8}, "city": ["wharf"], "colonists": {"wharf": 1}}
    ben = {"vp": 24, "goods": {"sugar": 2}}
    taken = ["settler", "mayor", "builder", "craftsman", "prospector"]
    position = {"ending": ["vp"], "taken": taken, "players": [ann, ben]}
    views = [Game.from_position(position, seed).view(1) for seed in range(10)]
    assert {load_bot(level).choose(view) for view in views} == {"role trader"}


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="plays many games")
def test_the_script_measures_a_level_against_two_of_the_one_below():
    level, rival, games, wins, _interval, lead = measured("easy", 30, 1, 1)
    assert (level, rival, games) == ("easy", "beginner", 30)
    assert int(wins.removesuffix("%")) > 33 and float(lead) > 0


@pytest.mark.slow
def test_a_decision_leaves_no_memory_behind():
    views = [game.copy().view(game.seat) for game in random_decisions(3, 1, every=4)]
    easy = load_bot("easy")

    assert bytes_leaked_by(lambda: list(map(easy.choose, views))) < 20 * len(views)
