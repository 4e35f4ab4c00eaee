"""Rounds of playouts, made in several copies of one tree."""

import pytest
from support.bot_games import random_states

from pr_cli import Game, Rules
from pr_cli.ai import rounds
from pr_cli.ai.tree import NO_NODE, ROOT
from pr_cli.api.game import game_as_seen
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach import advice
from pr_cli.coach.packed_tree import packed, unpacked
from pr_cli.core.visibility import EVERYONE


def searched(state, playouts):
    search = advice.new_search(state)
    search.run(playouts, False)
    return search


def copy_of(search):
    tree = unpacked(*packed(search.tree, search.tree.branches[:1]))
    return advice.new_search(search.state, known=tree)


def contents(tree):
    """The same for trees that differ only in the order in which their nodes were added."""
    return tree.from_node(ROOT).to_bytes()


def make_round(copies, playouts):
    """How many playouts each copy made itself."""
    before = copies[0].playouts
    parts = rounds.divide(copies[0].growth, playouts, len(copies))
    reports = [rounds.make(copy.growth, part) for copy, part in zip(copies, parts, strict=True)]
    made = [copy.playouts - before for copy in copies]
    for maker, report in zip(copies, reports, strict=True):
        for copy in copies:
            if copy is not maker:
                rounds.count(copy.tree, report)
    return made


def test_a_copy_of_a_tree_grows_as_the_tree_does():
    for state in random_states(4, 1, Rules("draft", nobles=True), every=3 if COMPILED else 200):
        search = searched(state, 30)
        copy, original = copy_of(search), advice.new_search(state, known=search.tree)
        for each in copy, original:
            each.run(30, False)
        assert copy.tree.to_bytes() == original.tree.to_bytes()


@pytest.mark.skipif(not COMPILED, reason="needs thousands of playouts")
@pytest.mark.parametrize(("players", "rules"), [(2, Rules()), (5, Rules("random", nobles=True))])
def test_the_copies_stay_alike_at_any_decision(players, rules):
    states = list(random_states(players, 2, rules))
    for state in states[::15] + states[-10:]:
        search = searched(state, 40)
        copies = [search, copy_of(search), copy_of(search)]
        for playouts in 1, 20, 100, 300, 300:
            assert sum(make_round(copies, playouts)) == playouts
        assert search.playouts == 761
        assert len({contents(copy.tree) for copy in copies}) == 1


@pytest.mark.skipif(not COMPILED, reason="needs thousands of playouts")
@pytest.mark.parametrize("processes", [2, 4])
def test_each_process_makes_about_its_share(processes):
    for seed in range(5):
        search = searched(game_as_seen(Game(4, seed), EVERYONE), 1_000)
        copies = [search] + [copy_of(search) for _ in range(processes - 1)]
        made = [make_round(copies, 64 * processes) for _ in range(10)]
        assert all(540 < sum(own) < 740 for own in zip(*made, strict=True))


def test_every_playout_of_a_round_finds_a_new_position():
    def nodes(node):
        if node == NO_NODE:
            return 0
        below = sum(nodes(tree.child(node, action)) for action in range(tree.actions(node)))
        return 1 + below + nodes(tree.twin(node))

    search = searched(game_as_seen(Game(3, 1), EVERYONE), 60)
    tree = search.tree
    assert min(make_round([search, copy_of(search)], 60)) > 0
    assert nodes(ROOT) == 121


def test_sharing_out_playouts_leaves_the_tree_as_it_was():
    largest_shares = []
    for state in list(random_states(3, 2, Rules()))[::60]:
        tree = searched(state, 40).tree
        before, shares = tree.to_bytes(), list(tree.share_out(ROOT, 50))
        assert tree.to_bytes() == before
        assert sum(shares) == 50
        assert shares[tree.select(ROOT)] > 0
        largest_shares.append(max(shares))
    assert min(largest_shares) < 40
