import pytest

from pr_cli import Rules, run_match


@pytest.mark.parametrize(
    ("players", "rules"), [(2, Rules()), (4, Rules()), (5, Rules("random", nobles=True))]
)
def test_even_a_small_search_beats_greedy(players, rules):
    seats = ["champion@playouts=30", *["greedy"] * (players - 1)]
    result = run_match(seats, games=20, seed=1, rules=rules, jobs=1)
    best = result["standings"][0]
    assert best["name"].startswith("champion")
    assert best["win_rate"] > 0.55
    assert best["faults"] == 0
