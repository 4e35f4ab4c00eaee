import pickle
from math import log10
from random import Random

import pytest

from pr_cli.api.outcome import Forfeit, Outcome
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
