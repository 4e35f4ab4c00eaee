"""These run compiled and interpreted alike, so both must give the very same bytes."""

import pytest
from support.commands import run
from support.golden import GAMES, GOLDEN, play


@pytest.mark.parametrize("name", GAMES)
def test_the_golden_game_is_unchanged(tmp_path, name):
    """If the change is meant, run scripts/rewrite_golden.py."""
    transcript = play(name, (GOLDEN / f"{name}.moves").read_text(), tmp_path / "log")
    assert (tmp_path / "log").read_bytes() == (GOLDEN / f"{name}.jsonl").read_bytes()
    assert transcript.splitlines() == (GOLDEN / f"{name}.txt").read_text().splitlines()


def test_a_seed_gives_the_same_bytes_in_fresh_interpreters_whatever_the_hash_seed(tmp_path):
    game = ["play", "greedy", "builder", "shipper", "--seed=9", "--buildings=random", "--nobles"]
    outputs = []
    for hash_seed in "12":
        log = tmp_path / f"{hash_seed}.jsonl.gz"
        ran = run(*game, "--log", log, cwd=tmp_path, env={"PYTHONHASHSEED": hash_seed})
        assert ran.code == 0
        outputs.append((ran.out, log.read_bytes()))
    assert outputs[0] == outputs[1]
