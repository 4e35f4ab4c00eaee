"""What the host's workers do."""

from support.logs import game_log, saved

from pr_cli.coach import judging
from pr_cli.server import jobs


def test_a_review_makes_no_progress_bar(monkeypatch, tmp_path):
    monkeypatch.setattr("tqdm.tqdm.__init__", None)  # a bar leaks a semaphore if its worker dies
    monkeypatch.setattr(judging, "DEFAULT_PLAYOUTS", 1)
    last_turn = {"ending": ["vp"], "taken": ["mayor", "builder"], "players": [{}, {}, {}]}
    log = saved(tmp_path / "game.jsonl", game_log(["a", "b", "c"], position=last_turn))
    assert "<html" in jobs.replay(log, is_reviewed=True)
