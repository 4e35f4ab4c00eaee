"""`builder` and `shipper` earn their points where their names say."""

from functools import cache
from statistics import mean

import pytest
from support.bot_games import against_three, play, win_rate

from pr_cli import Rules


@cache
def points(bot):
    """The bot's mean chips, and its mean points from buildings, against three `greedy`."""
    results = list(against_three(bot, "greedy", 24))
    chips = mean(game.view(seat).me.vp for seat, game in results)
    return chips, mean(game.scores[seat] for seat, game in results) - chips


def test_the_builder_scores_mostly_with_buildings():
    chips, buildings = points("builder")
    assert buildings > 1.5 * chips
    assert buildings > points("greedy")[1] + 3


def test_the_shipper_scores_mostly_with_chips():
    chips, buildings = points("shipper")
    assert chips > 1.5 * buildings
    assert chips > points("greedy")[0] + 3


@pytest.mark.parametrize("bot", ["builder", "shipper"])
def test_a_plan_beats_three_random_bots(bot):
    assert win_rate(against_three(bot, "random", 12)) >= 0.9


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("buildings", ["draft", "random"])
def test_the_plans_finish_a_game_whatever_buildings_are_in_play(players, buildings):
    seats = ["builder", "shipper", "shipper", "builder", "shipper"][:players]
    game = play(seats, players, Rules(buildings=buildings, nobles=True))
    assert "round-limit" not in game.end
