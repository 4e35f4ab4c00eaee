"""The rulings that differ between the formats of logs and positions.

A format is never changed once it is released, since the games stored in it have to replay.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import set_of
from pr_cli.core.buildings import BUILDINGS, ROYAL_GARDEN


class Format:
    """The rulings of one format, and the set of `buildings` that its games can have.

    Those are the buildings with ids up to `last_building`. One that is added later has a higher id,
    and so stays out of this format's games.
    """

    def __init__(
        self,
        number: int,
        *,
        last_building: int,
        colonists_end_nobles_games: bool,
        extras_count_for_specialty: bool,  # X1-12
        second_tile_may_be_quarry: bool,  # X1-14
        replaced_colonist_stays: bool,  # X2-3
        mayor_may_decline: bool,  # OFF-5
    ) -> None:
        self.number = number
        self.buildings: i64 = set_of([each for each in BUILDINGS if each <= last_building])
        self.colonists_end_nobles_games = colonists_end_nobles_games
        self.extras_count_for_specialty = extras_count_for_specialty
        self.second_tile_may_be_quarry = second_tile_may_be_quarry
        self.replaced_colonist_stays = replaced_colonist_stays
        self.mayor_may_decline = mayor_may_decline


FORMATS: Final = {
    1: Format(
        1,
        last_building=ROYAL_GARDEN,
        colonists_end_nobles_games=True,
        extras_count_for_specialty=False,
        second_tile_may_be_quarry=False,
        replaced_colonist_stays=False,
        mayor_may_decline=False,
    ),
    2: Format(
        2,
        last_building=ROYAL_GARDEN,
        colonists_end_nobles_games=False,
        extras_count_for_specialty=True,
        second_tile_may_be_quarry=True,
        replaced_colonist_stays=True,
        mayor_may_decline=True,
    ),
}
FIRST_FORMAT: Final = min(FORMATS)
NEWEST_FORMAT: Final = max(FORMATS)
