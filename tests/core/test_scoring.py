"""The large buildings' bonuses, and who wins."""

import pytest
from support.printed import MAKES
from support.scenario import Scenario, player


def bonus(building, **keys):
    """What occupying the building adds to the score."""
    empty = keys.pop("empty", [])
    occupied = Scenario(player(building, empty=empty, **keys))
    return occupied.scores[0] - Scenario(player(empty=[building, *empty], **keys)).scores[0]


@pytest.mark.parametrize(
    ("city", "points"),
    [([], 0), (["small-sugar-mill", "small-market"], 1), (list(MAKES), 10), (["jeweler"], 2)],
)
def test_the_guild_hall(city, points):
    """SCO-2, X2-12."""
    assert bonus("guild-hall", empty=city) == points


@pytest.mark.parametrize(("tiles", "points"), [(2, 4), (9, 4), (10, 5), (11, 6), (12, 7)])
def test_the_residence(tiles, points):
    """SCO-2: quarries and forests are tiles."""
    assert bonus("residence", island={"indigo": tiles - 2, "quarry": 1, "forest": 1}) == points


@pytest.mark.parametrize(("others", "points"), [(0, 0), (1, 1), (3, 1), (4, 2)])
def test_the_fortress(others, points):
    """X2-2: a noble counts, as does the colonist on the fortress."""
    assert bonus("fortress", colonists={"san-juan": others}, nobles={"corn": 1}) == points


@pytest.mark.parametrize(("chips", "points"), [(3, 0), (4, 1), (7, 1), (80, 20)])
def test_the_customs_house(chips, points):
    """SCO-2: chips alone count, even beyond the supply."""
    assert bonus("customs-house", vp=chips, empty=["harbor"], nobles={"corn": 1}) == points


@pytest.mark.parametrize(
    ("city", "points"),
    [
        (["sugar-mill", "jeweler"], 1),
        (["harbor", "fortress"], 3),
        (["statue"], 2),
        (["chapel", "royal-garden"], 3),
    ],
)
def test_the_city_hall(city, points):
    """SCO-2, X1-17, X2-12."""
    assert bonus("city-hall", empty=city) == points


@pytest.mark.parametrize(
    ("island", "points"),
    [
        ({"corn": 2, "sugar": 2}, 0),
        ({"quarry": 5}, 1),
        ({"indigo": 6}, 3),
        ({"corn": 3, "sugar": 3, "forest": 3}, 6),
        ({"indigo": 12}, 10),
    ],
)
def test_the_cloister(island, points):
    """X1-16."""
    assert bonus("cloister", island=island) == points


def test_the_royal_garden():
    """SCO-1."""
    assert bonus("royal-garden", nobles={"corn": 2, "san-juan": 1}) == 3


def test_the_statue_needs_no_colonist():
    """X1-17."""
    assert Scenario(player(empty=["statue"])).scores[0] == 8


@pytest.mark.parametrize(
    "building",
    [
        "guild-hall",
        "residence",
        "fortress",
        "customs-house",
        "city-hall",
        "cloister",
        "royal-garden",
    ],
)
def test_a_large_building_scores_while_switched_off(building):
    """OFF-2, R-11."""
    keys = {"empty": ["sugar-mill"], "nobles": {"corn": 3}, "vp": 4}
    assert bonus(building, off=[building, "sugar-mill"], **keys) == bonus(building, **keys) > 0


def test_no_tie_break_makes_up_for_a_point():
    """SCO-3."""
    assert Scenario(player(vp=10, doubloons=1_000_000), player(vp=11)).winners == [1]
