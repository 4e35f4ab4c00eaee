"""The signatures that scripts/bench prints. They are equal compiled and interpreted.

They stand for the rules and the chance of log format 1, so a change to either needs a new format.
"""

from benchmarks.signature import BASE, EXPANSIONS, signature


def test_base_games_keep_their_signature():
    assert signature(BASE) == "997ec74982f2"


def test_games_with_expansions_keep_their_signature():
    assert signature(EXPANSIONS) == "7671ac9be133"
