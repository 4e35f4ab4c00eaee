"""Small seeded cases of scripts/simulate_matches.py."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from pr_cli.arena.stats.sequential_test import SequentialTest

script = Path(__file__).parents[2] / "scripts" / "simulate_matches.py"
simulate = SimpleNamespace(**runpy.run_path(str(script)))
World, League = simulate.World, simulate.League


@pytest.mark.parametrize(
    "world", [World("ABBB"), World("ABBB", edge=0.9), World("ABCD", luck=0.5, seat_luck=0.3)]
)
def test_the_intervals_cover_and_are_not_idly_wide(world):
    assert 0.93 <= simulate.coverage(world, deals=25, matches=300) <= 0.995


@pytest.mark.parametrize(
    ("league", "stops", "matches"),
    [
        (League(6, 2), (1, 14, 150), 200),
        (League(12, 8, luck=0.5), (12, 61), 150),
        (League(200, 100, players=5), (250, 1003), 5),
    ],
)
def test_equal_bots_among_many_get_true_intervals_wherever_a_match_stops(league, stops, matches):
    for strong_and_weak in simulate.win_intervals(league, stops, matches):
        for quality in strong_and_weak:
            assert quality.coverage >= 0.93
            assert quality.width <= 1.5


@pytest.mark.parametrize("league", [League(4, 2, luck=0.7), League(8, 3, players=3)])
def test_the_intervals_of_ratings_and_of_leads_cover(league):
    for quality in simulate.comparisons(
        league, games=15 * league.bots, matches=480 // league.bots
    ).values():
        assert quality.coverage >= 0.93
        assert quality.width <= 1.3


def test_intervals_that_took_the_games_of_a_deal_as_independent_would_not_cover():
    assert simulate.coverage(World("ABCD", luck=0.7), deals=25, matches=200, by_game=True) < 0.85


@pytest.mark.parametrize(
    "world", [World("ABBB", luck=0.3), World("AB", 3), World("ABCDE", 5, follower=0.7)]
)
def test_equal_bots_seldom_get_a_verdict(world):
    verdicts = [verdict for verdict, _ in simulate.verdicts_of(world, deals=100, matches=120)]
    assert verdicts.count("undecided") >= 0.95 * 120


def test_looking_at_an_interval_after_every_deal_would_often_give_one():
    assert simulate.peeking(World("ABBB", luck=0.3), deals=100, matches=120) > 0.1


def test_a_bot_that_wins_two_games_in_five_is_soon_found_better():
    results = simulate.verdicts_of(World("ABBB", edge=0.2), deals=250, matches=40)
    assert {verdict for verdict, _ in results} == {"better"}
    assert sum(games for _, games in results) / 40 < 200


def games_until(verdict, names, winner):
    test = SequentialTest("a", "b")
    for games in range(1, 200):
        test.add_game(names, [names.index(winner)])
        if test.verdict == verdict:
            return games
    return None


def test_winning_every_game_decides_after_nine_whole_deals():
    """The eight purses, 1.95^n + 1.7^n + ..., first pass 8 * 40 at n = 9."""
    assert games_until("better", "ab", winner="a") == 18
    assert games_until("worse", "abcd", winner="b") == 36


def test_a_table_without_the_rival_is_no_evidence():
    assert games_until("better", "acd", winner="a") is None
