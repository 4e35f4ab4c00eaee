from collections import Counter
from itertools import combinations, islice, permutations
from math import comb, factorial

import pytest

from pr_cli.arena.schedule import schedule


def first(games, bots, players, seed=1):
    return list(islice(schedule(bots, players, seed), games))


def test_a_deal_is_one_seed_through_every_rotation():
    games = first(8, bots=4, players=4)
    assert [game.number for game in games] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [game.deal for game in games] == [1, 1, 1, 1, 2, 2, 2, 2]
    assert [game.seed == games[0].seed for game in games] == [True] * 4 + [False] * 4
    a, b, c, d = games[0].seating
    assert [game.seating for game in games[1:4]] == [(b, c, d, a), (c, d, a, b), (d, a, b, c)]


@pytest.mark.parametrize(("bots", "players"), [(2, 2), (4, 4), (5, 5), (3, 2), (6, 3), (8, 4)])
def test_every_seating_comes_up_once_before_any_comes_up_twice(bots, players):
    seatings = list(permutations(range(bots), players))
    games = [game.seating for game in first(2 * len(seatings), bots, players)]
    assert sorted(games[: len(seatings)]) == sorted(games[len(seatings) :]) == seatings


def test_every_table_is_drawn_before_any_is_drawn_again():
    line_ups = first(4 * comb(7, 4), bots=7, players=4)[::4]
    assert sorted(tuple(sorted(game.seating)) for game in line_ups) == [*combinations(range(7), 4)]


def test_a_short_match_of_many_bots_seats_them_equally():
    games = first(4 * 20, bots=20, players=4)
    assert set(Counter(bot for game in games for bot in game.seating).values()) == {16}


@pytest.mark.parametrize(("bots", "players"), [(1, 4), (2, 3), (2, 4), (3, 4), (2, 5), (3, 5)])
def test_fewer_bots_than_players_are_repeated_evenly(bots, players):
    games = first(comb(bots, players % bots) * factorial(players), bots, players)
    for game in games:
        counts = [game.seating.count(bot) for bot in range(bots)]
        assert max(counts) - min(counts) <= 1
    assert len(set(Counter(game.seating for game in games).values())) == 1
    places = Counter(place for game in games for place in enumerate(game.seating))
    assert len(places) == bots * players
    assert len(set(places.values())) == 1


def test_a_seed_gives_the_same_deals_whatever_the_bots():
    assert [game.seed for game in first(40, 2, 4)[::4]] == [g.seed for g in first(30, 9, 3)[::3]]


def test_neighbouring_seeds_share_no_deal():
    deals = [game.seed for seed in range(10) for game in first(400, 2, 2, seed)[::2]]
    assert len(set(deals)) == 2000
