import gc
import pickle
import subprocess
import sys
from copy import deepcopy

import psutil
import pytest
from support.bot_games import play

from pr_cli import Game, Rules, load_bot, run_match
from pr_cli.ai import rounds
from pr_cli.api.game import game_as_seen
from pr_cli.coach import advice, kept_tree
from pr_cli.coach.shared_search import SearchWorkers
from pr_cli.core.visibility import EVERYONE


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


def test_it_uses_no_tree_of_another_game(monkeypatch):
    searches, bot = playouts_run(monkeypatch), load_bot("champion@playouts=60")
    for rules in Rules(house={"cost.harbor": 0}), Rules(), Rules():
        bot.choose(Game(4, 1, rules).view(0))
    assert [known > 0 for known, _ in searches] == [False, False, True]


def pickled(bot):
    return pickle.loads(pickle.dumps(bot))


@pytest.mark.parametrize("copied", [deepcopy, pickled])
@pytest.mark.parametrize("rules", [Rules(), Rules("draft", nobles=True, house={"vp.harbor": 1})])
def test_a_copy_goes_on_alike(monkeypatch, copied, rules):
    searches, bot = playouts_run(monkeypatch), load_bot("champion@playouts=120")
    game = Game(3, 1, rules)
    while not game.over:
        view, copy = game.view(game.seat), copied(bot)
        moves = bot.choose(view)
        assert copy.choose(view) == moves
        game.play(moves)
    assert searches[::2] == searches[1::2]
    assert any(known for known, _ in searches)


def test_from_a_pickle_of_another_release_it_searches_afresh(monkeypatch):
    searches, bot = playouts_run(monkeypatch), load_bot("champion@playouts=60")
    view = Game(3, 1).view(0)
    move, data = bot.choose(view), pickle.dumps(bot)
    monkeypatch.setattr(kept_tree, "_search_hash", lambda: 0)
    assert pickle.loads(data).choose(view) == move
    assert [known for known, _ in searches] == [0, 0]


def pythons_besides(before):
    return [each for each in set(psutil.Process().children()) - before if "python" in each.name()]


def test_workers_make_their_share_of_the_playouts_until_they_die(monkeypatch):
    before, heard, count = set(psutil.Process().children()), [], rounds.count
    search, workers = advice.new_search(game_as_seen(Game(3, 2), EVERYONE)), SearchWorkers(2)

    def counting(tree, report):
        known = search.playouts
        count(tree, report)
        heard.append(search.playouts - known)

    def share_of_workers(run):
        heard.clear()
        goal = search.playouts + 3_000
        advice.spend(advice.Budget(goal), search, run, hasty=False)
        assert search.playouts == goal
        return sum(heard) / 3_000

    monkeypatch.setattr(rounds, "count", counting)
    search.run(1_024, False)
    with workers.sharing(search) as run:
        shares = [share_of_workers(run)]
        for worker in pythons_besides(before):
            worker.kill()
            shares.append(share_of_workers(run))
    assert shares == pytest.approx([2 / 3, 1 / 2, 0], abs=0.1)
    assert set(psutil.Process().children()) <= before


def test_a_small_search_is_made_alone():
    before, view = set(psutil.Process().children()), Game(3, 2).view(0)
    bot = load_bot("champion@playouts=1000,jobs=2")
    assert bot.choose(view) == load_bot("champion@playouts=1000").choose(view)
    assert set(psutil.Process().children()) <= before


@pytest.mark.slow
def test_on_several_processes_it_repeats_its_moves_and_leaves_no_worker(monkeypatch):
    searches, before = playouts_run(monkeypatch), set(psutil.Process().children())
    games = [Game(3, 2), Game(3, 2)]
    for game in games:
        bot = load_bot("champion@playouts=20000,jobs=3")
        for _ in range(12):
            game.play(bot.choose(game.view(game.seat)))
        assert len(pythons_besides(before)) == 2
        del bot
        gc.collect()
    assert games[0].position() == games[1].position()
    assert searches[: len(searches) // 2] == searches[len(searches) // 2 :]
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("seat", ["champion", "easy"])
def test_with_unusable_weights_the_seat_is_refused(seat):
    script = (
        "import pr_cli; from pr_cli.api import weights\n"
        "weights.SHIPPED = weights.SHIPPED.with_name('__init__.py')\n"
        f"try: pr_cli.load_bot({seat!r})\n"
        "except ValueError as error: print(error)"
    )
    said = subprocess.check_output([sys.executable, "-P", "-c", script], text=True)
    assert f"cannot load {seat}" in said
    assert "not a file of weights" in said


@pytest.mark.parametrize("jobs", [0, 65, "two"])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(ValueError, match="jobs: expected a whole number from 1 to 64"):
        load_bot(f"champion@jobs={jobs}")
