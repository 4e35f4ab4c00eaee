import random
import re

import pytest
from support.endgames import blank_network  # noqa: F401 (a fixture)
from support.logs import EVERYTHING
from support.scenario import Scenario, barrels, player

from pr_cli import Game, Move, Rules, load_bot
from pr_cli.api.game import view_with_chips
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach.advice import Prospects
from pr_cli.coach.hints import Hint, hint_for
from pr_cli.coach.measures import MEASURES
from pr_cli.coach.reasons import Choice, Difference, Figure, Rollouts, explanation
from pr_cli.coach.wording.advice import preference
from pr_cli.coach.wording.explanations import players_of
from pr_cli.coach.wording.hint import hint_text
from pr_cli.coach.wording.reasons import difference_sentence, reason_lines
from pr_cli.text.decisions.choices import choice_words
from pr_cli.util.language import in_language, languages

pytestmark = pytest.mark.usefixtures("blank_network")

NAMES = ["Ann", "Ben", "Cy", "Dov", "Eva"]
MODES = [(2, Rules("draft")), (3, EVERYTHING), (5, Rules("random", nobles=True))]
# The first player chooses the game's last role, so that few moves are left to the blank network.
LAST_ROLE = {"governor": 1, "taken": ["settler", "builder"], "ending": ["city"]}

needs_speed = pytest.mark.skipif(not COMPILED, reason="it plays hundreds of rollouts")


def views_of_a_game(players, rules, seed):
    """At each decision of a game that is partly sensible and partly random."""
    game, rng, bot = Game(players, seed, rules), random.Random(seed), load_bot("greedy")
    while not game.over:
        view = game.view(game.seat)
        yield view
        move = rng.choice(game.legal) if rng.random() < 0.4 else bot.choose(view)
        game.play(move if isinstance(move, str) else move[0])


def compared(scenario, better, other, playouts=2, chances=(0.6, 0.4)):
    before = view_with_chips(scenario.game.view(scenario.game.seat))
    choices = [
        Choice((Move(move),), Prospects(chance, 0))
        for move, chance in zip((better, other), chances, strict=True)
    ]
    return explanation(before, *choices, playouts)


def reasons(scenario, *arguments, **options):
    why = compared(scenario, *arguments, **options)
    return reason_lines(why, players_of(NAMES[:3], why.seat))


def coffee_and_no_ship_for_it():
    cargo = [("indigo", 4, 1), ("sugar", 5, 1), ("corn", 6, 1)]
    ships = [{"good": good, "size": size, "load": load} for good, size, load in cargo]
    return Scenario(barrels(coffee=3), barrels(corn=5), barrels(sugar=3), ships=ships, **LAST_ROLE)


def test_a_reason_tells_what_a_role_does_for_the_next_player():
    """CAP-3."""
    assert reasons(coffee_and_no_ship_for_it(), "role mayor", "role captain") == [
        "Ben (next in turn) scores 0 VP from shipping by the end of the game, instead of 5.",
        "Cy scores 0 VP from shipping by the end of the game, instead of 3.",
        "You have 2 colonists at the end of the game, instead of 0.",
    ]


def test_a_reason_names_the_blocked_ship_even_if_no_barrel_spoils():
    """CAP-2, STO-1."""
    cargo = [("indigo", 4, 1), ("sugar", 5, 1)]
    ships = [{"good": good, "size": size, "load": load} for good, size, load in cargo]
    rival = player("small-warehouse", goods={"corn": 5})
    scenario = Scenario(barrels(coffee=1, corn=1), rival, ships=[*ships, {"size": 6}], **LAST_ROLE)
    assert reasons(scenario.play("role captain"), "ship coffee 6", "ship corn 6") == [
        "Ben (next in turn) scores 0 VP from shipping by the end of the game, instead of 5.",
        "Ben finds no ship for corn in 1 captain phase by the end of the game, instead of 0.",
    ]


def test_reasons_are_told_round_by_round_and_say_once_who_is_next():
    def fewer(measure, round):
        return Difference(Figure(1, measure, 0, round), 1, 4, False)

    why = compared(coffee_and_no_ship_for_it(), "role mayor", "role captain")
    why = why._replace(differences=(fewer("building points", 6), fewer("sales", 4)))
    assert reason_lines(why, players_of(NAMES, 0)) == [
        "Ben (next in turn) earns 1 doubloon from sales by the end of round 4, instead of 4.",
        "Ben has 1 VP in buildings at the end of round 6, instead of 4.",
    ]


def test_nothing_is_told_that_argues_for_the_other_choice():
    assert reasons(coffee_and_no_ship_for_it(), "role captain", "role trader") == [
        "No single difference stands out: the gain is spread thin, or comes late."
    ]


def test_close_choices_are_called_close():
    said = reasons(coffee_and_no_ship_for_it(), "role captain", "role trader", chances=(0.5, 0.49))
    assert said == ["The two choices are close."]


def test_a_gain_is_no_reason_if_the_rivals_gain_more_of_the_same():
    scenario = Scenario(barrels(corn=1), barrels(sugar=5), barrels(indigo=4), **LAST_ROLE)
    assert compared(scenario, "role captain", "role mayor").differences == ()


def test_a_reason_names_the_trading_house_that_blocks_a_rival():
    """TRA-1."""
    taken = {"governor": 1, "taken": ["settler", "builder"]}
    scenario = Scenario(
        barrels(coffee=1, tobacco=1), barrels(tobacco=1), barrels(tobacco=1), **taken
    )
    said = reasons(scenario.play("role trader"), "sell tobacco", "pass")
    assert any(line.startswith("The trading house refuses tobacco from Ben") for line in said)


def test_a_reason_does_not_just_repeat_the_building():
    scenario = Scenario({"doubloons": 9}, **LAST_ROLE | {"taken": ["settler", "mayor"]})
    said = reasons(scenario.play("role builder"), "build fortress", "build hacienda")
    assert "You have 4 VP in buildings at the end of the game, instead of 1." in said
    assert not any("fortress" in line for line in said)


@pytest.mark.parametrize(("building", "is_told"), [("residence", True), ("customs-house", False)])
def test_a_reason_tells_a_rivals_bonus_unless_it_rests_on_chips(building, is_told):
    """HID-2. The mayor would let Ben occupy his large building."""
    scenario = Scenario({}, {"city": [building], "vp": 16}, **LAST_ROLE)
    said = reasons(scenario, "role trader", "role mayor")
    told = "Ben (next in turn) has a bonus of 0 VP from large buildings at the end of the game"
    assert (f"{told}, instead of 4." in said) == is_told
    assert any("bonus" in line for line in said) == is_told


def test_a_reason_does_not_tell_a_rivals_chips_by_the_customs_house():
    """HID-2."""

    def said(chips):
        rival = player("customs-house", goods={"corn": 5}, vp=chips)
        return reasons(Scenario({}, rival, **LAST_ROLE), "role trader", "role captain")

    assert said(0) == said(7)
    assert "Ben (next in turn) scores 0 VP from shipping" in said(0)[0]


@needs_speed
@pytest.mark.slow
@pytest.mark.parametrize(("players", "rules"), MODES)
def test_the_reasons_of_hints_favour_the_advice_and_hold_on_fresh_seeds(players, rules):
    held = []
    for view in random.Random(0).sample(list(views_of_a_game(players, rules, players)), 4):
        if (why := hint_for(view, playouts=800).why) is None:
            continue
        text = preference(why, players_of(NAMES[:players], view.seat))
        assert max(map(len, text.splitlines())) <= 80
        rounds = sorted({each.figure.round for each in why.differences})
        fresh = Rollouts(view_with_chips(view), (why.better.moves, why.other.moves), rounds)
        fresh.play(range(1000, 1040))
        for figure, *_ in why.differences:
            for_its_seat = fresh.gap(figure) * MEASURES[figure.measure].worths[figure.thing]
            held.append(for_its_seat > 0 if figure.seat == view.seat else for_its_seat < 0)
    assert sum(held) >= 0.85 * len(held) > 0


@pytest.mark.parametrize("language", languages())
def test_every_measure_has_a_sentence_of_its_own_with_both_averages(language):
    with in_language(language):
        said = [
            difference_sentence(
                Difference(Figure(seat, name, max(measure.worths), 9), 0.7, 0.2, False),
                players_of(NAMES, 0),
                None,
            )
            for name, measure in MEASURES.items()
            for seat in (0, 1)
        ]
    assert len(set(said)) == len(said)
    assert all(re.search(r"(0[.,]7|70%).*(0[.,]2|20%)\.$", each) and "9" in each for each in said)


@pytest.fixture
def small_hints(monkeypatch):
    monkeypatch.setattr("pr_cli.coach.advice.DEFAULT_PLAYOUTS", 32)
    monkeypatch.setattr("pr_cli.coach.wording.hint.COMPILED", True)


def test_a_hint_gives_fewer_reasons_to_fit_a_low_screen(monkeypatch):
    scenario = coffee_and_no_ship_for_it()
    why = compared(scenario, "role mayor", "role captain")
    hint = Hint([why.better, why.other], why, None)
    monkeypatch.setattr("pr_cli.coach.wording.hint.hint_for", lambda view, time: hint)
    whole, lowest = (hint_text(scenario.game.view(0), NAMES[:3], height) for height in (None, 1))
    assert hint_text(scenario.game.view(0), NAMES[:3], whole.count("\n") + 1) == whole
    assert whole.startswith(lowest + "\n")
    assert (whole.count("instead"), lowest.count("instead")) == (3, 1)


@pytest.mark.usefixtures("small_hints")
@pytest.mark.parametrize(
    ("colonists", "expected"),
    [
        ({}, "Keep everyone in place, and add workers to corn and small-market."),
        ({"coffee-roaster": 1}, "Take workers off coffee-roaster, and add workers to "),
    ],
)
def test_a_hint_on_a_placement_says_what_to_move_and_what_it_makes(colonists, expected):
    """There is no coffee for the roaster."""
    city = ["small-market", "coffee-roaster", *["office"] * len(colonists)]
    scenario = Scenario({"island": {"corn": 1}, "city": city, "colonists": colonists})
    said = " ".join(hint_text(scenario.play("role mayor").game.view(0), NAMES[:3]).split())
    assert expected in said
    assert "You could then produce 1 corn." in said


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


@pytest.mark.parametrize("language", languages())
def test_every_choice_has_words_of_its_own(language):
    with in_language(language):
        for seed in range(3):
            for view in views_of_a_game(3, EVERYTHING, seed):
                words = {choice_words(view.decision, [move]) for move in view.legal}
                assert len(words) == len(view.legal) or view.decision == "settler", words
