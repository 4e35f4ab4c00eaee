"""The searches are tiny: what is said of a line has to be true however poor the line is."""

import random

import pytest
from support.explanations import checked_facts
from support.logs import EVERYTHING
from support.scenario import Scenario, barrels, player

from pr_cli import Game, Move, Rules, load_bot
from pr_cli.api.game import view_with_chips
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach.advice import Budget
from pr_cli.coach.hints import hint_for
from pr_cli.coach.lines import line_of
from pr_cli.table.outlooks import Estimate, explanation
from pr_cli.terminal.hint import hint_text
from pr_cli.text.advice import preference
from pr_cli.text.choices import choice_words
from pr_cli.text.explanations import players_of
from pr_cli.util.language import in_language, languages

NAMES = ["Ann", "Ben", "Cy", "Dov", "Eva"]
MODES = [(2, Rules("draft")), (3, EVERYTHING), (4, Rules()), (5, Rules("random", nobles=True))]


def views_of_a_game(players, rules, seed):
    """At each decision of a game that is partly sensible and partly random."""
    game, rng, bot = Game(players, seed, rules), random.Random(seed), load_bot("greedy")
    while not game.over:
        view = game.view(game.seat)
        yield view
        move = rng.choice(game.legal) if rng.random() < 0.4 else bot.choose(view)
        game.play(move if isinstance(move, str) else move[0])


@pytest.mark.parametrize(("players", "rules"), MODES)
def test_each_fact_of_200_explanations_is_true_when_its_line_is_played_out(players, rules):
    views = list(views_of_a_game(players, rules, players))
    random.Random(0).shuffle(views)
    wanted, facts = 200 // len(MODES) if COMPILED else 2, []
    while len(facts) < wanted:
        view = views.pop()
        if why := hint_for(view, playouts=16).why:
            facts.append(checked_facts(view, why, view.seat))
            text = preference(why, players_of(NAMES[:players], view.seat))
            assert max(map(len, text.splitlines())) <= 80
    assert sum(facts) > 5 * wanted


def explained(scenario, better, other, **options):
    before = view_with_chips(scenario.game.view(scenario.game.seat))
    lines = [
        (Estimate(0, 0), line_of(before, [Move(move)], Budget(2), **options))
        for move in (better, other)
    ]
    return preference(explanation(*lines), players_of(NAMES[:3], scenario.game.seat))


def test_an_explanation_tells_what_a_role_does_for_a_rival():
    """CAP-3, STO-1: the full ships leave the coffee ashore."""
    cargo = [("corn", 6, 1), ("sugar", 5, 1), ("indigo", 4, 1)]
    ships = [{"good": good, "size": size, "load": load} for good, size, load in reversed(cargo)]
    scenario = Scenario(barrels(coffee=3), barrels(corn=5), ships=ships)
    said = explained(scenario, "role captain", "role trader")
    assert "captain (you): you lose 2 coffee; Ben ships 5 corn (+5 VP)\n" in said
    assert "trader (you): you sell 1 coffee (+5 doubloons)\n" in said


def test_a_tile_that_no_one_has_seen_is_not_told_as_known():
    said = explained(Scenario(player("hacienda")).play("role settler"), "draw", "plant quarry")
    assert "settler: you get perhaps " in said
    assert "settler: you take quarry" in said


def test_a_hint_owes_nothing_to_the_order_of_the_stack(monkeypatch):
    """HID-1."""
    monkeypatch.setattr("pr_cli.coach.advice.DEFAULT_PLAYOUTS", 32)
    monkeypatch.setattr("pr_cli.terminal.hint.COMPILED", True)
    position = Scenario(player("hacienda")).play("role settler").game.position()
    games = [
        Game.from_position(position | {"stack": position["stack"][::way]}, way + 2)
        for way in (1, -1)
    ]
    first, second = (hint_text(game.view(0), NAMES[:3]) for game in games)
    assert first == second
    assert "final margin" in first


def test_a_hint_does_not_tell_a_rivals_chips_by_the_customs_house():
    """HID-2: with a fourth chip, the customs-house earns a point."""
    scenario = Scenario({}, player("customs-house", goods={"corn": 1}, vp=3))
    assert "Ben ships 1 corn (+2 VP)" in explained(scenario, "role captain", "role mayor")
    assert "Ben ships 1 corn (+1 VP)" in explained(scenario, "role captain", "role mayor", viewer=0)


@pytest.mark.parametrize("language", languages())
def test_every_choice_has_words_of_its_own(language):
    with in_language(language):
        for seed in range(3):
            for view in views_of_a_game(3, EVERYTHING, seed):
                words = {choice_words(view.decision, [move]) for move in view.legal}
                assert len(words) == len(view.legal) or view.decision == "settler", words
