"""The record against the levels, the level to play next, and the costliest kind of decision."""

import pytest
from support.logs import game_log, logged_games, saved
from support.practice import blunder, seated

from pr_cli.api.position.steps import DECISIONS
from pr_cli.coach.practice.record import (
    GameSummary,
    Weakness,
    next_level,
    results_by_level,
    summary_of,
    weakness_in,
)
from pr_cli.coach.practice.wording import weakness_words


@pytest.mark.parametrize(
    ("log", "level"),
    [
        (seated(game_log("abc"), "human", "hard", "hard"), "hard"),
        (seated(game_log("abc"), "human", "champion", "Bo=easy"), "easy"),
        (seated(game_log("abc"), "human", "hard", "greedy"), None),
        (seated(game_log("abc"), "human", "hard", "champion@playouts=1"), None),
        (seated(game_log("abc", fault=(1, 5, "oops")), "human", "hard", "hard"), None),
        (blunder(("human", "hard")), None),
    ],
    ids=["alike", "mixed", "no level", "weakened", "forfeit", "position"],
)
def test_a_usual_game_counts_against_its_weakest_level(tmp_path, log, level):
    (game,) = logged_games(saved(tmp_path / "log", log))
    assert summary_of(game, 0).level == level


def test_a_game_is_won_lost_or_unfinished(tmp_path):
    finished, stopped = logged_games(saved(tmp_path / "log", blunder() + blunder(stop=1)))
    results = [summary_of(finished, 0), summary_of(finished, 1), summary_of(stopped, 1)]
    assert [summary.won for summary in results] == [True, False, None]


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ({}, "beginner"),
        ({"champion": "LLL"}, "beginner"),
        ({"beginner": "WLW"}, "beginner"),
        ({"beginner": "WLWLW"}, "easy"),
        ({"beginner": "WWLLWL"}, "beginner"),
        ({"easy": "WWW", "medium": "LLLLL"}, "medium"),
        ({"easy": "LLL", "hard": "LW"}, "hard"),
        ({"champion": "WWWWW"}, "champion"),
    ],
)
def test_the_next_level(results, level):
    games = [GameSummary(name, each == "W") for name, row in results.items() for each in row]
    assert next_level(results_by_level(games)) == level


def test_the_costliest_decision_is_that_of_the_last_ten_finished_and_reviewed_games():
    old, lost = GameSummary(None, True, {"role": 99}), GameSummary(None, False, {"builder": 3})
    others = [GameSummary(None, None, {"role": 99}), GameSummary(None, True)]
    recent = [*[lost] * 5, *[GameSummary(None, True, {"role": 2})] * 5]
    assert weakness_in([old, *recent, *others]) == Weakness("builder", 1.5, 10)
    assert weakness_in([GameSummary(None, True, {})]) is None


def test_each_kind_of_decision_has_words_of_its_own():
    kinds = {"role", *(step.decision for step in DECISIONS if not step.is_chance)}
    assert len({weakness_words(Weakness(kind, 1, 1)) for kind in kinds}) == len(kinds)
