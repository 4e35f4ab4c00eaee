"""The searches are tiny: what is said of a line has to be true however poor the line is."""

import random
import re
from functools import partial

import pytest
from support.explanations import checked_facts, checked_line, words_of
from support.logs import EVERYTHING
from support.scenario import Scenario, barrels, player

from pr_cli import Game, Move, Rules, load_bot
from pr_cli.api.game import view_with_chips
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach.advice import Budget
from pr_cli.coach.hints import Hint, hint_for
from pr_cli.coach.lines import line_of
from pr_cli.coach.outlooks import Prospects, explanation
from pr_cli.coach.wording.advice import preference
from pr_cli.coach.wording.explanations import players_of
from pr_cli.coach.wording.hint import hint_text
from pr_cli.text.decisions.choices import choice_words
from pr_cli.util.language import in_language, languages

NAMES = ["Ann", "Ben", "Cy", "Dov", "Eva"]
MODES = [(2, Rules("draft")), (3, EVERYTHING), (4, Rules()), (5, Rules("random", nobles=True))]
# The first player chooses the game's last role, so that no line owes anything to the network.
LAST_ROLE = {"governor": 1, "taken": ["settler", "builder"], "ending": ["city"]}


def views_of_a_game(players, rules, seed):
    """At each decision of a game that is partly sensible and partly random."""
    game, rng, bot = Game(players, seed, rules), random.Random(seed), load_bot("greedy")
    while not game.over:
        view = game.view(game.seat)
        yield view
        move = rng.choice(game.legal) if rng.random() < 0.4 else bot.choose(view)
        game.play(move if isinstance(move, str) else move[0])


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rules"), MODES)
def test_each_fact_of_200_explanations_is_true_when_its_line_is_played_out(players, rules):
    views = list(views_of_a_game(players, rules, players))
    random.Random(0).shuffle(views)
    wanted, facts = 200 // len(MODES) if COMPILED else 2, []
    while len(facts) < wanted:
        view = views.pop()
        _, expected, why = hint_for(view, playouts=16)
        if why is None:
            checked_line(view, expected, view.seat)
        else:
            facts.append(checked_facts(view, why, view.seat))
            text = preference(why, players_of(NAMES[:players], view.seat))
            assert max(map(len, text.splitlines())) <= 80
    assert sum(facts) > 5 * wanted


def compared(scenario, better, other, **options):
    before = view_with_chips(scenario.game.view(scenario.game.seat))
    lines = [
        (Prospects(0, 0), line_of(before, [Move(move)], Budget(2), **options))
        for move in (better, other)
    ]
    return explanation(*lines)


def explained(scenario, better, other, **options):
    why = compared(scenario, better, other, **options)
    return preference(why, players_of(NAMES[:3], scenario.game.seat))


def coffee_and_no_ship_for_it(**changes):
    cargo = [("corn", 6, 1), ("sugar", 5, 1), ("indigo", 4, 1)]
    ships = [{"good": good, "size": size, "load": load} for good, size, load in reversed(cargo)]
    return Scenario(barrels(coffee=3), barrels(corn=5), ships=ships, **LAST_ROLE | changes)


def test_the_check_of_the_facts_fails_on_any_amount_that_is_changed():
    scenario = coffee_and_no_ship_for_it()
    view, why = scenario.game.view(0), compared(scenario, "role captain", "role trader")
    words = words_of(why)
    amounts = list(re.finditer(r"(?<![P\d])\d+", words))
    assert checked_facts(view, why) > 6 < len(amounts)
    for amount in amounts:
        untrue = f"{words[: amount.start()]}{int(amount[0]) + 1}{words[amount.end() :]}"
        with pytest.raises(AssertionError):
            checked_facts(view, why, words=untrue)


def test_a_line_says_where_a_new_round_begins():
    scenario = coffee_and_no_ship_for_it(ending=[])
    assert explained(scenario, "role captain", "role trader").count("\n  round 2, ") == 2


def test_an_explanation_tells_what_a_role_does_for_a_rival():
    """CAP-3, STO-1: the full ships leave the coffee ashore."""
    said = explained(coffee_and_no_ship_for_it(), "role captain", "role trader")
    assert "captain (you): you lose 2 coffee; Ben ships 5 corn (+5 VP)\n" in said
    assert "trader (you): you sell 1 coffee (+5 doubloons)\n" in said


def test_a_tile_that_no_one_has_seen_is_not_told_as_known():
    said = explained(Scenario(player("hacienda")).play("role settler"), "draw", "plant quarry")
    assert "settler: you get perhaps " in said
    assert "settler: you take quarry" in said


@pytest.fixture
def small_hints(monkeypatch):
    monkeypatch.setattr("pr_cli.coach.advice.DEFAULT_PLAYOUTS", 32)
    monkeypatch.setattr("pr_cli.coach.wording.hint.COMPILED", True)


def test_a_hint_says_less_of_the_rivals_to_fit_a_low_screen(monkeypatch):
    scenario = coffee_and_no_ship_for_it()
    why = compared(scenario, "role captain", "role trader")
    hint = Hint([([Move("role captain")], why.better.estimate)], why.better, why)
    monkeypatch.setattr("pr_cli.coach.wording.hint.hint_for", lambda view, time: hint)
    said = partial(hint_text, scenario.game.view(0), NAMES[:3])
    height = said().count("\n") + 1
    assert said(height) == said()
    assert said().startswith(said(height - 1) + "\n")
    assert ("you lose 2 coffee" in said(1), "Ben ships" in said(1)) == (True, False)


@pytest.mark.usefixtures("small_hints")
def test_a_hint_with_no_other_choice_to_compare_still_says_what_follows():
    """There are colonists for the corn and the market, and no coffee for the roaster."""
    owner = {"island": {"corn": 1}, "city": ["small-market", "coffee-roaster"]}
    scenario = Scenario(owner).play("role mayor")
    said = hint_text(scenario.game.view(0), NAMES[:3])
    assert "It then expects:\n  mayor: you staff corn, small-market" in said


@pytest.mark.usefixtures("small_hints")
def test_a_hint_owes_nothing_to_the_order_of_the_stack():
    """HID-1."""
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
    scenario = Scenario({}, player("customs-house", goods={"corn": 1}, vp=3), **LAST_ROLE)
    assert "Ben ships 1 corn (+2 VP)" in explained(scenario, "role captain", "role mayor")
    assert "Ben ships 1 corn (+1 VP)" in explained(scenario, "role captain", "role mayor", viewer=0)


@pytest.mark.parametrize("language", languages())
def test_every_choice_has_words_of_its_own(language):
    with in_language(language):
        for seed in range(3):
            for view in views_of_a_game(3, EVERYTHING, seed):
                words = {choice_words(view.decision, [move]) for move in view.legal}
                assert len(words) == len(view.legal) or view.decision == "settler", words
