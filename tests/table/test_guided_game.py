"""The guided game leads any learner to a sale and a shipment before it can end."""

import random

import pytest

from pr_cli.table import guided_game
from pr_cli.table.guided_game import LEARNER, STEPS, rivals_reply, steps_left
from pr_cli.table.table import Table
from pr_cli.text.rulebook.guide import tip


def played(learner):
    """The table after a whole game, and the round in which the last step was taken, if it was."""
    table, done_in = Table(guided_game.new_game()), None
    while not table.game.over:
        view = table.view(table.game.seat)
        if not (done_in or steps_left(view, view.history)):
            done_in = view.round
        reply = learner(view) if view.seat == LEARNER else rivals_reply(view, view.history)
        table.play(view.seat, reply)
    return table, done_in


def obedient(view):
    advice = tip(view, view.history)
    return (advice and advice.move) or "auto"


def wayward(roles, dice):
    """A learner who takes the first free one of `roles`, always sells, and else moves at random."""

    def choose(view):
        if view.decision == "mayor":
            return "auto"
        wanted = [move for role in roles if (move := f"role {role}") in view.legal]
        wanted += [move for move in view.legal if move.verb == "sell"]
        return wanted[0] if wanted else dice.choice(view.legal)

    return choose


def test_a_learner_who_follows_the_tips_takes_the_steps_in_order_in_two_rounds():
    titles = []

    def reading(view):
        advice = tip(view, view.history)
        titles.append((advice and advice.title, view.decision))
        return obedient(view)

    table, done_in = played(reading)
    assert [each for each in dict.fromkeys(titles) if "Step" in (each[0] or "")] == [
        ("Step 1 of 5", "role"),
        ("Step 1 of 5", "settler"),
        ("Step 2 of 5", "builder"),
        ("Step 3 of 5", "mayor"),
        ("Step 4 of 5", "trader"),
        ("Step 5 of 5", "role"),
        ("Step 5 of 5", "captain"),
    ]
    assert done_in == 2
    assert 5 <= table.game.round <= 8


@pytest.mark.parametrize(
    "roles", [(), *[(role,) for role in (*STEPS, "craftsman")], ("mayor", "captain")]
)
def test_whatever_roles_the_learner_takes_it_does_not_end_before_a_sale_and_a_shipment(roles):
    for seed in range(5):
        table, _ = played(wayward(roles, random.Random(seed)))
        history = table.view(LEARNER).history
        assert {"sell", "ship"} <= {made.move.verb for made in history if made.seat == LEARNER}


def test_a_learner_who_passes_is_offered_the_sale_again_and_the_game_waits():
    offers = []

    def reluctant(view):
        if view.decision == "trader" and len(offers) < 8:
            offers.append(view.round)
            return "pass"
        return (
            obedient(view) if len(offers) in (0, 8) else wayward(unhurried, random.Random(0))(view)
        )

    unhurried = ("prospector", "craftsman", "settler", "builder")
    assert played(reluctant)[1] >= offers[7] >= 9
