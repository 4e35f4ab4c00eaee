"""The pages on comparing bots, and on the way from a new bot to a better one."""

import pytest
from support.docs import blocks, follow

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def test_comparing():
    codes, (table, verdict) = follow("comparing")
    assert (codes, [table]) == ([1], blocks("comparing", "text"))
    assert verdict.startswith("better ")


@pytest.mark.slow
def test_improving(monkeypatch):
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_NAME", "test")
        monkeypatch.setenv(f"GIT_{who}_EMAIL", "test@example.invalid")
    codes, printed = follow(
        "improving", {"--games 20000": "--games 400", "--games 600": "--games 8"}
    )
    assert codes == [0] * 8
    assert "\nBetter: my_bot is better than my_bot at " in printed[1]
    assert "my_bot.py@lead=" in printed[3]
