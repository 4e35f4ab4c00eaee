"""Logs as users have them. They are never written again: each must always replay."""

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
    "nobles-out-of-colonists.jsonl": [[48, 43, 52, 42, 36]],
    "position-undo-fault.jsonl": [[56, 9, 13, 6, 9]],
    "match.jsonl.gz": [[3, 4, 1], [1, 4, 2], [3, 4, 1], [3, 0, 0], [0, 0, 0], [0, 4, 1]],
    "format2/house.jsonl": [[52, 48, 53.5]],
    "format2/told.jsonl": [[47, 50, 57]],
}


@pytest.mark.parametrize("name", SCORES)
def test_a_stored_log_still_verifies_and_replays(name):
    assert [game.scores for game in read_log(SAMPLES / name)] == SCORES[name]
    replay = invoke("replay", SAMPLES / name, "--game", 1, "--format", "json")
    assert '{"type":"result"' in replay.out.splitlines()[-1]


def test_a_paused_game_of_format_1_ends_as_it_did_under_its_own_rules(tmp_path):
    """Only in that format do the colonists end it."""
    whole = (SAMPLES / "nobles-out-of-colonists.jsonl").read_text()
    log = tmp_path / "log"
    log.write_text("".join(whole.splitlines(keepends=True)[:300]))
    assert invoke("play", "--resume", log, "--nobles", "--format", "quiet").code == 0
    assert log.read_text() == whole
