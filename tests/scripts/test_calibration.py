from calibrate import forecasts

from pr_cli.api.position.reader import read_position
from pr_cli.coach import Budget


def test_each_chance_is_paired_with_its_own_seats_result():
    position = {"players": [{}, {"vp": 50}, {}], "ending": ["colonists"]}
    pairs = list(forecasts(read_position(position, 1)[0], Budget(2)))
    assert [won for _, won in pairs] == [0, 1, 0] * 3
    assert all(chance > 0.5 for chance, won in pairs if won)
