"""The pages on comparing bots, and on the way from a new bot to a better one."""

import pytest
from support.docs import blocks, follow

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def test_comparing():
    codes, (table, verdict) = follow("comparing")
    assert (codes, [table]) == ([1], blocks("comparing", "text"))
    assert verdict.startswith("better ")
