from collections import Counter
from hashlib import sha256
from itertools import combinations, islice, permutations
from math import factorial
from statistics import mean, pstdev

import pytest

from pr_cli.arena.plan import plan_match
from pr_cli.arena.schedule import SCHEDULES, Schedule


def first(games, bots, players, seed=1, version=2):
    """`bots` is how many different ones there are, or a letter for each."""
    names = [*map(str, range(bots))] if isinstance(bots, int) else bots
    return list(islice(SCHEDULES[version](names, players, seed), games))


def spelled(names, game):
    return "".join(names[bot] for bot in game.seating)


def test_a_deal_is_one_seed_through_every_rotation():
    games = first(8, bots=4, players=4)
    assert [game.number for game in games] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [game.deal for game in games] == [1, 1, 1, 1, 2, 2, 2, 2]
    assert [game.seed == games[0].seed for game in games] == [True] * 4 + [False] * 4
    a, b, c, d = games[0].seating
    assert [game.seating for game in games[1:4]] == [(b, c, d, a), (c, d, a, b), (d, a, b, c)]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_with_a_seat_for_each_bot_every_seating_comes_up_in_turn_as_it_always_did(players):
    seatings = list(permutations(range(players)))
    games = first(2 * len(seatings), players, players)
    seated = [game.seating for game in games]
    assert sorted(seated[: len(seatings)]) == sorted(seated[len(seatings) :]) == seatings
    assert games == first(len(games), players, players, version=1)


@pytest.mark.parametrize(("version", "digest"), [(1, "9d5d50193780"), (2, "2885b3117d7b")])
def test_a_version_never_changes(version, digest):
    """Logs are resumed on it. The first digest is from release 1.0.0."""
    line_ups = ("A", "AB", "ABC", "ABAB", "ABCDE", "AABCDEF", "ABCDEFGHIJKL")
    games = [first(300, names, size, 7, version) for names in line_ups for size in (2, 3, 4, 5)]
    text = repr(games).replace(", parameters=None", "")  # a field that no schedule sets
    assert sha256(text.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("bots", "players"), [(2, 3), (3, 2), (3, 4), (3, 5), (5, 4), (6, 5), (7, 4), (12, 4), (200, 3)]
)
def test_wherever_a_match_stops_the_bots_are_within_one_deal_of_each_other(bots, players):
    seats = Counter(dict.fromkeys(range(bots), 0))
    for game in first(players * 450, bots, players)[::players]:
        at_table = [game.seating.count(bot) for bot in range(bots)]
        seats.update(game.seating)
        assert max(at_table) - min(at_table) <= 1
        assert max(seats.values()) - min(seats.values()) <= 1


@pytest.mark.parametrize(("bots", "players", "deals"), [(6, 4, 2), (12, 4, 5), (9, 5, 20)])
def test_no_two_bots_are_likelier_to_meet_for_the_order_typed(bots, players, deals):
    met = Counter(
        pair
        for seed in range(1000)
        for game in first(players * deals, bots, players, seed)[::players]
        for pair in combinations(sorted(game.seating), 2)
    )
    counts = [met[pair] for pair in combinations(range(bots), 2)]
    assert pstdev(counts) < 1.2 * mean(counts) ** 0.5


def test_a_spare_seat_goes_first_to_any_bot():
    doubled = Counter(sum(first(1, 3, 4, seed)[0].seating) - 3 for seed in range(900))
    assert doubled == pytest.approx({0: 300, 1: 300, 2: 300}, abs=45)


@pytest.mark.parametrize(
    ("names", "players"),
    [("A", 4), ("A", 5), ("AA", 3), ("AB", 4), ("ABAB", 4), ("AAAABB", 4), ("AAB", 2)],
)
def test_no_game_is_played_twice(names, players):
    games = first(240, names, players)
    assert [game.number for game in games] == [*range(1, 241)]
    assert len({(game.seed, spelled(names, game)) for game in games}) == 240
    sizes = Counter(game.deal for game in games)
    assert [*sizes] == [*range(1, len(sizes) + 1)]
    schedule = Schedule(names, players, 1)
    assert all(schedule.deal_size(game.number) == sizes[game.deal] for game in games)


def test_new_deals_leave_every_order_its_weight():
    seatings = Counter(spelled("AB", game) for game in first(factorial(4), "AB", 4))
    assert seatings == dict.fromkeys(["AABB", "ABBA", "BBAA", "BAAB", "ABAB", "BABA"], 4)


def test_a_seed_gives_the_same_deals_whatever_the_bots():
    assert [game.seed for game in first(10, 1, 4)] == [game.seed for game in first(30, 9, 3)[::3]]


def test_neighbouring_seeds_share_no_deal():
    deals = [game.seed for seed in range(10) for game in first(400, 2, 2, seed)[::2]]
    assert len(set(deals)) == 2000


@pytest.mark.parametrize(
    ("seats", "games", "version", "unfinished"),
    [
        ("greedy", 7, 2, None),
        ("greedy", 7, 1, (3, 4)),
        ("greedy random builder", 8, 2, None),
        ("greedy random builder", 10**12 - 2, 2, (2, 4)),
    ],
)
def test_a_plan_knows_whether_its_last_deal_is_whole(seats, games, version, unfinished):
    plan = plan_match(seats.split(), games=games, players=4, schedule=version)
    assert plan.unfinished_deal() == unfinished


def test_the_first_schedule_is_left_out_of_the_log_as_it_was_then():
    assert plan_match(["greedy"], games=1).settings()["schedule"] == 2
    assert "schedule" not in plan_match(["greedy"], games=1, schedule=1).settings()
