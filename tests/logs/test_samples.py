"""Logs of format 1, as users have them. They are never written again: each must always replay."""

from pathlib import Path

import pytest
from support.commands import invoke

from pr_cli import read_log

SAMPLES = Path(__file__).parent / "samples"
SCORES = {
    "base.jsonl": [[49, 39, 64]],
    "two-balanced.jsonl": [[77, 39]],
    "draft.jsonl": [[50, 14, 60]],
    "random.jsonl": [[52, 13, 71, 14]],
    "listed.jsonl": [[20, 63, 13]],
    "nobles.jsonl": [[9, 51, 47, 52, 49]],
    "position-undo-fault.jsonl": [[56, 9, 13, 6, 9]],
    "match.jsonl.gz": [[3, 4, 1], [1, 4, 2], [3, 4, 1], [3, 0, 0], [0, 0, 0], [0, 4, 1]],
}


@pytest.mark.parametrize("name", SCORES)
def test_a_log_of_format_1_still_verifies_and_replays(name):
    assert [game.scores for game in read_log(SAMPLES / name)] == SCORES[name]
    replay = invoke("replay", SAMPLES / name, "--game", 1, "--format", "json")
    assert '{"type":"result"' in replay.out.splitlines()[-1]
