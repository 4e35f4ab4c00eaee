import pytest
from support.endgames import BUILDING, blank_network  # noqa: F401 (a fixture)

from pr_cli import Game, Move
from pr_cli.api.game import view_with_chips
from pr_cli.coach import advice
from pr_cli.coach.advice import Prospects
from pr_cli.coach.decisions import Decision, first_decision, last_decision
from pr_cli.coach.verdicts import verdict_on
from pr_cli.table.table import Table

pytestmark = pytest.mark.usefixtures("blank_network")

PLAYOUTS = 40


def passing():
    game = Game.from_position(BUILDING, 1)
    return Decision(1, view_with_chips(game.view(game.seat)), [Move("pass")])


def verdict_if(monkeypatch, loss_by_playouts):
    """The verdict on a pass whose loss of chance depends on the length of the search."""

    def prospects(_before, moves, _deal, playouts):
        return Prospects(0.5 - loss_by_playouts(playouts) * (moves[0] == "pass"), 0)

    monkeypatch.setattr("pr_cli.coach.verdicts._prospects_after", prospects)
    return verdict_on(passing(), PLAYOUTS)


def test_a_loss_that_holds_up_is_a_mistake_at_about_the_cost_of_the_longest_search(monkeypatch):
    verdict = verdict_if(monkeypatch, lambda playouts: 0.05 if playouts > PLAYOUTS else 0.11)
    assert verdict.mistake.lost == verdict.lost == pytest.approx(0.05, abs=0.015)


def test_a_loss_that_a_longer_search_does_not_confirm_is_no_mistake(monkeypatch):
    verdict = verdict_if(monkeypatch, lambda playouts: 0.01 if playouts > PLAYOUTS else 0.11)
    assert verdict.mistake is None
    assert 0.4 < verdict.accuracy < 0.6


def test_the_choice_that_a_hint_advises_is_no_mistake(monkeypatch):
    """Here the hint's search, which is longer than the first, comes to prefer the pass."""
    moves_of = advice.moves_of

    def changing_its_mind(tree, action):
        return [Move("pass")] if tree.playouts > PLAYOUTS else moves_of(tree, action)

    assert verdict_on(passing(), PLAYOUTS).mistake
    monkeypatch.setattr(advice, "moves_of", changing_its_mind)
    verdict = verdict_on(passing(), PLAYOUTS)
    assert (verdict.mistake, verdict.best, verdict.accuracy) == (None, ("pass",), 1)


def test_a_placement_is_no_decision_until_it_is_complete():
    owner = {"island": {"corn": 2, "indigo": 2}}
    table = Table(Game.from_position({"players": [owner, {}, {}]}, 1), with_events=True)
    assert last_decision(table) is None
    for move in ("role mayor", "place corn"):
        table.play(0, move)
    assert (first_decision(table).played, last_decision(table)) == (["role mayor"], None)
    table.play(0, "place indigo")
    assert last_decision(table).played == ["place corn", "place indigo"]
