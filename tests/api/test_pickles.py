"""A `Game` that a release has pickled opens in every later one.

Each sample was written by the release that its folder names, as were the values expected of it.
"""

import pickle
from pathlib import Path

import pytest
from support.commands import PYTHON, run_program

from pr_cli import Move, Rules
from pr_cli.api.rules import format_of

SAMPLES = Path(__file__).parent / "pickles"
RULES = Rules("library,guesthouse,black-market", nobles=True, balanced=True)
each_release = pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])


def loaded(name, release="1.0.0"):
    return pickle.loads((SAMPLES / release / f"{name}.pickle").read_bytes())


def test_a_game_goes_on_with_its_own_chance_and_its_bots():
    game = loaded("game")
    assert (game.rules, game.seed, game.round, game.seat) == (RULES, 7, 6, 2)
    assert game.view(0).rng.random() == 0.6400639826468414
    game.playout()
    assert game.scores == [41, 43, 50]


@each_release
@pytest.mark.parametrize("state", ["fresh", "drafting", "midway", "finished", "from a position"])
def test_a_game_opens_whole_in_any_state(release, state):
    game, expected = loaded("games", release)[state]
    assert game.position() == expected["position"]
    assert (game.seed, game.scores) == (expected["seed"], expected["scores"])
    game.playout()
    assert game.scores == expected["final"]


def test_rules_keep_their_house_rules_and_their_format():
    old, new = (loaded("games", release)["midway"][0].rules for release in ("1.0.0", "1.1.0"))
    assert (old.house, format_of(old)) == ({}, 1)
    assert (new.house, format_of(new)) == ({"bid.P2": 1.5, "cost.harbor": 9}, 2)


def test_rules_and_moves_open_by_themselves():
    assert loaded("rules") == RULES
    assert loaded("move") is Move("ship corn 5")


@each_release
def test_games_open_in_a_process_that_has_imported_nothing(release):
    script = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))"
    assert run_program([*PYTHON, "-c", script, SAMPLES / release / "games.pickle"]) == (0, "", "")
