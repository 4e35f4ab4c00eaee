"""A seed means what docs/rules.md says. The generator is written afresh here from that page."""

from itertools import count

import pytest
from support.printed import SETUPS
from support.scenario import GOODS, Scenario

from pr_cli import Game, Rules

SEEDS = [0, 1, 2**32 - 1, 2**32, 123_456_789_012_345, 2**53 - 1]
WORD = 2**32


def sfc32(seed):
    a, b, c = 0, seed % WORD, seed // WORD
    for counter in count(1):
        word = (a + b + counter) % WORD
        high, low = divmod(c, 2**11)
        a, b, c = b ^ b // 2**9, c * 9 % WORD, (low * 2**21 + high + word) % WORD
        if counter > 12:
            yield word


def below(words, limit):
    return next(words) * limit // WORD


def shuffled(words, tiles):
    """The new stack, top first."""
    tiles = sorted(tiles, key=GOODS.index)
    for last in reversed(range(1, len(tiles))):
        other = below(words, last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]
    return tiles[::-1]


def first_stack(words, players):
    setup = SETUPS[players]
    tiles = [good for good, n in zip(GOODS, setup.plantations, strict=True) for _ in range(n)]
    for tile in setup.tiles.split():
        tiles.remove(tile)
    return shuffled(words, tiles)


@pytest.mark.parametrize("players", SETUPS)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_seed_fixes_the_stack(seed, players):
    stack, position = first_stack(sfc32(seed), players), Game(players, seed).position()
    assert position["face_up"] == sorted(stack[: players + 1], key=GOODS.index)
    assert position["stack"] == stack[players + 1 :]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_draft_draws_its_picks_after_the_shuffle(seed):
    """DRA-3."""
    words, game = sfc32(seed), Game(4, seed, Rules("draft"))
    first_stack(words, 4)
    while game.decision == "draft":
        game.play(game.legal[below(words, len(game.legal))])
    assert Game(4, seed, Rules("random")).position() == game.position()


@pytest.mark.parametrize("seed", SEEDS)
def test_discards_are_reshuffled_by_the_same_generator(seed):
    """SET-6. Every tile is stated, so that reading the position shuffles none."""
    tiles = first_stack(sfc32(0), 3) + SETUPS[3].tiles.split()
    table = Scenario(face_up=tiles[:4], discard=tiles[4:], stack=[], seed=seed)
    table.play("role settler", "pass", "pass", "pass")
    assert table.position()["stack"] == shuffled(sfc32(seed), tiles)[4:]


def test_a_playout_picks_uniformly_by_the_same_generator():
    """The last round has no need of a shuffle, so the moves alone draw on the seed."""
    table = Scenario(*[{"doubloons": 9, "goods": {"corn": 2, "sugar": 2}}] * 3, round=100)
    for seed in SEEDS:
        words, by_hand, inside = sfc32(seed), table.copy(), table.copy()
        while not by_hand.over:
            by_hand.play(by_hand.legal[below(words, len(by_hand.legal))])
        inside.playout(seed)
        assert inside.position() == by_hand.position()
