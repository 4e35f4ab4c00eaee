import pytest

from pr_cli import Game
from pr_cli.api.outcome import Forfeit, outcome_of


def outcome(players, out=()):
    game = Game.from_position({"players": players})
    return outcome_of(game, [Forfeit(seat, "error", "", 0) for seat in out])


@pytest.mark.parametrize(
    ("out", "ranks", "winners"),
    [
        ([], (3, 1, 1, 4), (1, 2)),
        ([1], (2, 4, 1, 3), (2,)),
        ([1, 2], (1, 4, 4, 2), (0,)),
        ([0, 1, 2, 3], (4, 4, 4, 4), ()),
    ],
)
def test_ties_share_a_rank_and_forfeits_come_last(out, ranks, winners):
    """SCO-3."""
    players = [{"vp": 9}, {"vp": 9, "doubloons": 1}, {"vp": 9, "goods": {"corn": 1}}, {"vp": 2}]
    result = outcome(players, out)
    assert (result.ranks, result.winners, result.forfeits) == (ranks, winners, tuple(out))


def test_the_sources_add_up_to_the_score():
    """SCO-1."""
    rich = {"vp": 8, "city": ["customs-house"], "colonists": {"customs-house": 1}}
    data = {"rules": {"nobles": True}, "players": [{**rich, "nobles": {"san-juan": 3}}, {}]}
    result = outcome_of(Game.from_position(data))
    sources = (result.chips, result.building_vp, result.bonus, result.nobles, result.scores)
    assert [points[0] for points in sources] == [8, 4, 2, 3, 17]
    assert not result.finished
