"""The champion in a game with rules that are newer than its network."""

import pytest

from pr_cli import Rules
from pr_cli.ai.actions import single_moves, slots_at
from pr_cli.ai.network import Network
from pr_cli.ai.search import Search
from pr_cli.ai.tree import ROOT
from pr_cli.api.rules import starting_state
from pr_cli.api.weights import shipped_weights
from pr_cli.core import builder
from pr_cli.core.buildings import HARBOR
from pr_cli.core.moves import BUILD, MOVE_LIMIT, PASS

UNKNOWN = [MOVE_LIMIT - 65, MOVE_LIMIT - 1]


def offering(moves, rules):
    """Return a state at the builder's step that offers just `moves`."""
    state = starting_state(3, 0, rules)
    state.step = builder.BUY
    state.withdraw_moves()
    for move in moves:
        state.offer(move)
    return state


@pytest.mark.parametrize("rules", [Rules(), Rules(balanced=True)])
def test_moves_with_unknown_verbs_get_the_same_prior_as_pass(rules):
    search = Search(offering([*UNKNOWN, PASS], rules), Network(shipped_weights()), 0)
    assert [list(search.moves(action)) for action in range(3)] == [[m] for m in (*UNKNOWN, PASS)]
    assert [search.tree.prior(ROOT, action) for action in range(3)] == [65536 // 3] * 3


def test_only_a_purchase_gets_the_slot_of_a_bargain():
    state = offering([BUILD + HARBOR, *UNKNOWN, PASS], Rules(house={"cost.harbor": 2}))
    assert list(single_moves(state, slots_at(state))) == [0b10001, 0b10, 0b100, 0b1000]
