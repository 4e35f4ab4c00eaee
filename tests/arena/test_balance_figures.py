"""The statistics of `balance`, on made-up games."""

from random import Random

import pytest
from simulate_balance import coverage, with_a_rare_change, with_equal_seats

from pr_cli.arena.balance.bids import MIN_GAMES, even_bids
from pr_cli.arena.balance.estimates import change, margin, mean, rate
from pr_cli.arena.balance.figures import figures
from pr_cli.arena.balance.records import Purchase, Record
from pr_cli.text.results.balance import MEASURES

FOR_SALE = frozenset(["harbor", "wharf"])


def record(scores, *purchases, for_sale=FOR_SALE, rounds=15):
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    return Record(scores, scores, winners, rounds, for_sale, [Purchase(*p) for p in purchases])


def made_up_deal(rng):
    """Its two games share luck. Harbors go to leaders, mostly early, and a wharf is rare."""
    luck = [rng.gauss(40 + edge, 4) for edge in (1, 0, 3)]
    deal = []
    for _ in range(2):
        scores = [round(rng.gauss(points, 3)) for points in luck]
        buyers = [seat for seat, score in enumerate(scores) if score > 41]
        bought = [("harbor", seat, 1 + int(rng.expovariate(0.3))) for seat in buyers]
        bought += [("wharf", 0, rng.randint(9, 15))] * (rng.random() < 0.1)
        deal.append(record(scores, *bought, rounds=rng.randint(14, 18)))
    return deal


def by_name(deals):
    return {(row["subject"], row["measure"]): row for row in figures(deals)}


def test_the_figures_of_three_games():
    found = by_name(
        [
            [record([50, 40], ("harbor", 0, 8), ("harbor", 1, 11), rounds=14)],
            [record([45, 45], ("harbor", 1, 14), for_sale=frozenset(["harbor"]))],
            [record([31, 50], ("wharf", 0, 9), rounds=19)],
        ]
    )
    assert {name: row["value"] for name, row in found.items()} == {
        ("game", "rounds"): 16,
        ("P1", "wins"): 0.5,
        ("P1", "score"): 42,
        ("P1", "bid"): None,
        ("P2", "wins"): 0.5,
        ("P2", "score"): 45,
        ("P2", "bid"): None,
        ("harbor", "bought"): 0.5,
        ("harbor", "round"): 11,
        ("harbor", "buyers_win"): 0.5,
        ("wharf", "bought"): 0.25,
        ("wharf", "round"): 9,
        ("wharf", "buyers_win"): 0,
    }


def test_a_building_that_is_taken_out_has_no_change():
    deal = [record([50, 40], ("wharf", 0, 8)), record([50, 40], for_sale=frozenset())]
    row = by_name([deal])["wharf", "bought"]
    assert (row["before"], row["value"], row["change"]) == (0.5, None, None)


def test_a_seats_interval_is_wilsons():
    assert rate([(1, 1)] * 20 + [(0, 1)] * 80).interval == pytest.approx((0.133, 0.289), abs=0.001)


def test_a_margin_is_students():
    assert margin([1.0], 10) / (10 / 9) ** 0.5 == pytest.approx(2.262, abs=0.005)


def test_pairing_narrows_a_change():
    rng = Random(1)
    before = [(rng.gauss(40, 6), 1) for _ in range(500)]
    after = [(rng.gauss(score + 1, 1), 1) for score, _ in before]
    low, high = change(mean(before), mean(after)).interval
    assert 0.7 < low < 1 < high < 1.3
    low, high = change(mean(before), mean(after[::-1])).interval
    assert high - low > 1.2


def test_the_bids_are_the_seats_head_starts():
    rng = Random(1)
    games = [[round(rng.gauss(40 + edge, 5)) for edge in (1, 0, 4, 2.5)] for _ in range(4000)]
    assert [bid.value for bid in even_bids(games)] == pytest.approx([1, 0, 4, 2.5], abs=0.3)


def test_bids_even_out_wins_and_not_mean_scores():
    """A seat whose scores vary more wins more often at the same mean."""
    rng = Random(1)
    games = [[round(rng.gauss(40, spread)) for spread in (12, 3, 3, 3)] for _ in range(4000)]
    bids = [bid.value for bid in even_bids(games)]
    winners = [max(range(4), key=lambda seat: game[seat] - bids[seat]) for game in games]
    assert bids[0] > 4
    assert winners.count(0) / len(games) == pytest.approx(0.25, abs=0.015)


def test_bids_where_no_game_is_close():
    alike = even_bids([[900, 3, 10]] * MIN_GAMES)
    assert [bid.value for bid in alike] == pytest.approx([897, 0, 7])
    for bid in even_bids([[900, 0], [900, 0], [0, 900]] * MIN_GAMES):
        assert 0 <= bid.interval[0] <= bid.value <= bid.interval[1] < float("inf")


@pytest.mark.parametrize("world", [list, with_equal_seats, with_a_rare_change])
def test_every_kind_of_interval_holds_the_truth(world):
    rng = Random(1)
    held = coverage(world([made_up_deal(rng) for _ in range(600)]), size=40, studies=200)
    assert len(held) == 2 * len(MEASURES)
    assert min(held.values()) >= 0.92
    assert max(held["wins", "value"], held["score", "value"]) < 0.985
