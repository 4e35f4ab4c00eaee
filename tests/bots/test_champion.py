import gc
import pickle

import psutil
import pytest
from support.bot_games import play

from pr_cli import Game, Rules, load_bot, run_match
from pr_cli.coach import advice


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


def playouts_run(monkeypatch):
    """For each search of the champion's, the visits that its root began with and ended with."""
    searches, spend = [], advice.spend

    def noting(budget, tree, run, hasty):
        known = tree.playouts
        spend(budget, tree, run, hasty)
        searches.append((known, tree.playouts))

    monkeypatch.setattr(advice, "spend", noting)
    return searches


def test_it_keeps_its_tree_from_one_decision_to_the_next(monkeypatch):
    searches = playouts_run(monkeypatch)
    play(["champion@playouts=100"] * 2, 1)
    known, ended = map(sum, zip(*searches, strict=True))
    assert known > ended / 5


def test_a_tree_of_another_game_is_of_no_use_and_no_harm():
    used, fresh = (load_bot("champion@playouts=60") for _ in range(2))
    used.choose(Game(4, 1, Rules(house={"cost.harbor": 0})).view(0))
    view = Game(4, 1).view(0)
    assert used.choose(view) == fresh.choose(view)


def test_a_champion_that_has_searched_can_be_pickled():
    bot, view = load_bot("champion@playouts=60"), Game(3, 1).view(0)
    move = bot.choose(view)
    assert pickle.loads(pickle.dumps(bot)).choose(view) == move


def test_on_several_processes_it_repeats_its_moves_and_leaves_no_worker(monkeypatch):
    searches, before = playouts_run(monkeypatch), set(psutil.Process().children())
    games = [Game(3, 2), Game(3, 2)]
    for game in games:
        bot = load_bot("champion@playouts=4000,jobs=3")
        for _ in range(12):
            game.play(bot.choose(game.view(game.seat)))
        assert len(set(psutil.Process().children()) - before) == 2
        del bot
        gc.collect()
    assert games[0].position() == games[1].position()
    assert searches[: len(searches) // 2] == searches[len(searches) // 2 :]
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("jobs", [0, 65, "two"])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(ValueError, match="jobs: expected a whole number from 1 to 64"):
        load_bot(f"champion@jobs={jobs}")
