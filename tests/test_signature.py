"""The signatures that scripts/bench prints. They are equal compiled and interpreted.

They stand for the rules and the chance of each format, so a change to either needs a new format.
"""

import pytest
from benchmarks.signature import BASE, EXPANSIONS, signature


@pytest.mark.parametrize("format", [1, 2])
def test_base_games_keep_their_signature(format):
    assert signature(BASE, format) == "997ec74982f2"


@pytest.mark.parametrize(("format", "expected"), [(1, "7671ac9be133"), (2, "84a72e0adaaf")])
def test_games_with_expansions_keep_their_signature(format, expected):
    assert signature(EXPANSIONS, format) == expected
