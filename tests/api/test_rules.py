"""`Rules`: what it accepts and refuses."""

import pickle

import pytest

from pr_cli import Rules


@pytest.mark.parametrize(
    "buildings",
    [
        "library,aqueduct",
        " Aqueduct , LIBRARY,",
        ["library", "aqueduct", "library"],
        {"aqueduct", "library"},
    ],
)
def test_a_list_of_buildings_has_one_form(buildings):
    assert Rules(buildings).buildings == ("aqueduct", "library")


def test_rules_are_values():
    rules = Rules(" Draft", nobles=True)
    assert {rules, pickle.loads(pickle.dumps(rules))} == {Rules("draft", True, False, False)}
    with pytest.raises(AttributeError):
        rules.nobles = False


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"buildings": "libary"}, "buildings: unknown building 'libary'; did you mean 'library'?"),
        ({"buildings": "drafy"}, "did you mean 'draft'?"),
        ({"buildings": ""}, "buildings: unknown building ''"),
        ({"buildings": "draft,library"}, "buildings: 'draft' stands alone, not in a list"),
        ({"buildings": "villa"}, "buildings: villa is in play only with nobles"),
        (
            {"buildings": "hospice,guesthouse"},
            "hospice, guesthouse each have the printed cost 4, "
            "and the board has room for only 1 of that cost",
        ),
        ({"buildings": "harbor,library,university"}, "room for only 2"),
        ({"buildings": "factory,lighthouse", "balanced": True}, "each have the printed cost 7"),
        (
            {"buildings": 5},
            "buildings: expected base, draft, random or a list of buildings, found 5",
        ),
        ({"buildings": [5]}, "buildings: expected text, found 5"),
        ({"nobles": "no"}, "nobles: expected true or false, found 'no'"),
        ({"balanced": 1}, "balanced: expected true or false, found 1"),
        ({"open_scores": None}, "open_scores: expected true or false, found nothing"),
    ],
)
def test_bad_options_are_refused_with_the_reason(options, message):
    """DRA-4, X2-1."""
    with pytest.raises(ValueError) as caught:
        Rules(**options)
    assert message in str(caught.value)
