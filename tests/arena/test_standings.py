import pickle
from itertools import permutations
from math import log10
from random import Random

import pytest

from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.arena.stats.cholesky import inverse, solve
from pr_cli.arena.stats.intervals import WIN, WinRate
from pr_cli.arena.stats.ratings import Ratings
from pr_cli.arena.stats.standings import Standings


def outcome(*ranks, end=("vp",), faults=()):
    """A first place scores 40: 20 chips, 15 for buildings, 4 bonus and a noble."""
    seats = len(ranks)
    return Outcome(
        finished=True,
        scores=tuple(41 - rank for rank in ranks),
        winners=tuple(seat for seat, rank in enumerate(ranks) if rank == 1),
        ranks=ranks,
        rounds=15,
        end=end,
        chips=tuple(21 - rank for rank in ranks),
        building_vp=(15,) * seats,
        bonus=(4,) * seats,
        nobles=(1,) * seats,
        faults=faults,
    )


def standings_of(games):
    standings = Standings()
    for seed, names, result in games:
        standings.add(seed, tuple(names), result)
    return standings


def test_a_small_match_worked_out_by_hand():
    data = standings_of(
        [
            (7, "abb", outcome(1, 2, 3)),
            (7, "bba", outcome(1, 3, 1, end=("vp", "city"))),
            (7, "bab", outcome(2, 3, 1, faults=(Forfeit(1, "error", "", 0),))),
        ]
    ).data()
    a, b = data["standings"]
    assert (a["name"], a["games"], a["seats"], a["win_rate"], a["faults"]) == ("a", 3, 3, 0.5, 1)
    assert (b["name"], b["games"], b["seats"], b["win_rate"], b["faults"]) == ("b", 3, 6, 0.25, 0)
    assert [b[key] for key in ("mean_score", "chips", "building_vp", "bonus", "nobles")] == [
        *(39, 19, 15, 4, 1)
    ]
    assert data["head_to_head"] == {"a": {"b": 0.5833}, "b": {"a": 0.4167}}
    assert data["by_seat"] == [{"players": 3, "games": 3, "win_rate": [0.5, 0, 0.5]}]
    assert data["endings"] == {"colonists": 0, "vp": 3, "city": 1, "round-limit": 0}
    assert (data["games"], data["mean_rounds"]) == (3, 15)


def test_whole_deals_won_or_lost_give_wilsons_published_interval():
    rate = WinRate()
    for won in [4] * 81 + [0] * 182:  # Newcombe's 81 of 263
        rate.add_deal(won * WIN, 4)
    assert rate.interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_repeating_each_game_within_its_deal_does_not_narrow_the_interval():
    games = [(seed, "ab", outcome(1, 2) if seed % 3 else outcome(2, 1)) for seed in range(30)]
    once = standings_of(games).data()["standings"][0]
    repeated = standings_of([game for game in games for _ in range(4)]).data()["standings"][0]
    assert (repeated["win_low"], repeated["win_high"]) == (once["win_low"], once["win_high"])


def random_games(count, bots="abcde"):
    rng = Random(5)
    return [
        (seed, rng.sample(bots, 3), outcome(*rng.sample([1, 2, 3], 3))) for seed in range(count)
    ]


def test_standings_do_not_depend_on_the_order_of_the_deals():
    games = random_games(3000, "abcdefghij")
    assert standings_of(games).data() == standings_of(games[::-1]).data()


def test_looking_at_the_standings_in_mid_deal_changes_nothing():
    games = [(seed // 3, names, result) for seed, names, result in random_games(30)]
    watched = Standings()
    for seed, names, result in games:
        watched.add(seed, tuple(names), result)
        watched.data()
    assert watched.data() == standings_of(games).data()


def test_what_is_kept_does_not_grow_with_the_games():
    few, many = (len(pickle.dumps(standings_of(random_games(n)))) for n in (2000, 20000))
    assert many < 1.2 * few


def test_three_wins_to_one_are_191_rating_points():
    ratings = Ratings()
    ratings.add("ab", (1, 2), times=3000)
    ratings.add("ab", (2, 1), times=1000)
    assert ratings.fit("ab") == pytest.approx({"a": 200 * log10(3), "b": -200 * log10(3)}, abs=0.1)


def test_the_fit_finds_the_strengths_that_drew_the_rankings():
    rng, truth, ratings = Random(1), {"a": 250, "b": 50, "c": -100, "d": -200}, Ratings()
    for _ in range(6000):
        names = [*rng.sample(sorted(truth), 3), "a"]
        times = [rng.expovariate(10 ** (truth[name] / 400)) for name in names]
        ratings.add(names, [1 + sorted(times).index(time) for time in times])
    assert ratings.fit("abcd") == pytest.approx(truth, abs=10)


def test_ratings_stay_finite_for_bots_that_always_lose_and_bots_that_never_met():
    ratings = Ratings()
    ratings.add("abc", (1, 2, 3), times=10**9)
    ratings.add("de", (1, 1))
    fit = ratings.fit("abcde")
    assert 5000 > fit["a"] > fit["b"] > fit["c"] > -5000
    assert fit["d"] == fit["e"] == 0


def test_equations_are_solved_and_a_matrix_inverted():
    matrix = [[2, -1, 0], [-1, 2, -1], [0, -1, 2]]
    assert solve(matrix, [0, 0, 4]) == pytest.approx([1, 2, 3])
    assert [4 * x for row in inverse(matrix) for x in row] == pytest.approx(
        [3, 2, 1, 2, 4, 2, 1, 2, 3]
    )


def duel(won, lost, copies=1):
    ranks = [(1, 2)] * won + [(2, 1)] * lost
    return standings_of(
        (seed * 7919 % 10007, "ab", outcome(*game))
        for seed, game in enumerate(ranks)
        for _ in range(copies)
    )


@pytest.mark.parametrize("copies", [1, 4])
def test_the_leads_of_two_bots_come_to_wilsons_published_interval(copies):
    standings, wilson = duel(81, 182, copies), (0.2553, 0.3662)
    assert standings.win_lead("a", "b") == pytest.approx([2 * p - 1 for p in wilson], abs=2e-4)
    in_points = [400 * log10(p / (1 - p)) for p in wilson]
    assert standings.rating_lead("a", "b") == pytest.approx(in_points, abs=1)
    row = standings.data()["standings"][1]
    assert [2 * row["rating_low"], 2 * row["rating_high"]] == pytest.approx(in_points, abs=1)


@pytest.mark.parametrize(
    ("won", "lost", "is_clear"),
    [(1, 0, False), (55, 45, False), (65, 35, True), (10, 0, True), (900, 0, True)],
)
def test_a_lead_in_rating_is_clear_only_with_enough_evidence(won, lost, is_clear):
    standings = duel(won, lost, copies=2)
    assert standings.is_rated_clearly_above("a", "b") == is_clear
    assert not standings.is_rated_clearly_above("b", "a")


def test_two_bots_far_ahead_of_the_rest_can_be_told_apart_although_their_intervals_overlap():
    tops, bottoms = [(1, 2), (1, 2), (2, 1)], [*permutations((3, 4))]
    standings = standings_of(
        (n, "abcd", outcome(*tops[n % 3], *bottoms[n % 2])) for n in range(120)
    )
    a, b, *_ = standings.data()["standings"]
    assert a["rating_low"] < b["rating_high"]
    clear = [a + b for a, b in permutations("abcd", 2) if standings.is_rated_clearly_above(a, b)]
    assert clear == ["ab", "ac", "ad", "bc", "bd"]


def test_bots_that_never_met_are_not_told_apart():
    standings = standings_of(
        (n, "ab" if n % 2 else "cd", outcome(1, 2) if n % 4 else outcome(2, 1)) for n in range(40)
    )
    assert not standings.is_rated_clearly_above("a", "c")


def test_a_lone_bot_is_rated_zero_for_certain():
    (row,) = standings_of([(1, "aa", outcome(1, 2))]).data()["standings"]
    assert (row["rating_low"], row["rating"], row["rating_high"]) == (0, 0, 0)
