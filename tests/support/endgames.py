"""Last phases, in which a search with a blank network reads each verdict off the game's end."""

import pytest

from pr_cli import Game
from pr_cli.api.weights import decode, encode, shipped_weights


@pytest.fixture(scope="module")
def blank_network():
    blank = decode(encode([bytes(array.nbytes) for array in shipped_weights()], 0)).layers
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pr_cli.coach.advice.shipped_weights", lambda: blank)
        yield


def last_phase(role, ann, ben):
    """Ben has chosen the last role of the game."""
    roles = ["settler", "mayor", "builder", "craftsman", "trader", "captain"]
    taken = [other for other in roles if other != role]
    game = Game.from_position({"ending": ["vp"], "taken": taken, "players": [ann, ben]}, 1)
    game.play(f"role {role}")
    return game.position()


# Ben wins with any building of 2 VP, and with nothing less.
BUILDING = last_phase("builder", {"vp": 1, "goods": {"corn": 3}}, {"doubloons": 2})
# Ben wins if the residence is occupied, and only then.
PLACING = last_phase(
    "mayor",
    {"vp": 7},
    {"city": ["residence", "small-market"], "island": {"corn": 1, "indigo": 3}},
)
