"""What a release has pickled loads in every later one. The values are those that it gave."""

import pickle
from pathlib import Path

import pytest
from support.commands import PYTHON, run_program

from pr_cli import IllegalMove, Move, Rules, read_log

SAMPLES = Path(__file__).parent / "pickles" / "1.0.0"
LOGS = Path(__file__).parents[1] / "logs" / "samples"
RULES = Rules("library,guesthouse,black-market", nobles=True, balanced=True)


def loaded(name):
    return pickle.loads((SAMPLES / f"{name}.pickle").read_bytes())


def test_a_game_goes_on_with_its_own_chance_and_its_bots():
    game = loaded("game")
    assert (game.rules, game.seed, game.round, game.seat) == (RULES, 7, 6, 2)
    assert game.view(0).rng.random() == 0.6400639826468414
    game.playout()
    assert game.scores == [41, 43, 50]


def test_rules_moves_and_errors():
    assert loaded("rules") == RULES
    assert loaded("move") is Move("ship corn 5")
    illegal, wrong_input = loaded("errors")
    assert isinstance(illegal, IllegalMove) and "'build harbor'" in str(illegal)
    assert isinstance(wrong_input, ValueError) and "'human'" in str(wrong_input)


def test_the_parts_of_a_view():
    island, ships, supply, phase, factory, (past,) = loaded("view_parts")
    assert (island["indigo"], island["corn"], ships[2].load, supply.vp) == (2, 0, 2, 67)
    assert (phase.role, factory.cost, past.move) == ("mayor", 8, "role settler")


def test_a_game_of_read_log():
    game = loaded("logged_game")
    assert (game.scores, game.seats[0].name) == ([56, 9, 13, 6, 9], "Zoë")
    assert (game.faults[0].kind, len(list(game.steps()))) == ("illegal", 238)
    assert game == pickle.loads(pickle.dumps(game))
    assert [game] == list(read_log(LOGS / "position-undo-fault.jsonl"))


@pytest.mark.parametrize("name", ["game", "logged_game"])
def test_it_loads_in_a_process_that_has_imported_nothing(name):
    script = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))"
    assert run_program([*PYTHON, "-c", script, SAMPLES / f"{name}.pickle"]) == (0, "", "")
