"""The network and its kernels."""

import math
import random
import zlib
from array import array
from functools import partial

import pytest
from librt.vecs import vec
from mypy_extensions import i64
from support.bot_games import random_states

from pr_cli import Rules
from pr_cli.ai import python_kernel
from pr_cli.ai.actions import slots_at
from pr_cli.ai.feature_layout import LIMITS
from pr_cli.ai.features import Features
from pr_cli.ai.fixed_point import CERTAIN, LOGIT_UNIT, softmax
from pr_cli.ai.layers import MAX_SLOTS, WEIGHT_LIMIT, Layers
from pr_cli.ai.network import Network
from pr_cli.ai.slots import SLOT_LIMIT
from pr_cli.api import weights
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.position.reader import read_position
from pr_cli.api.position.writer import write_position

EVERYTHING = Rules("draft", nobles=True, house={"cost.harbor": 2, "vp.indigo-plant": 5})
compiled = pytest.mark.skipif(not COMPILED, reason="the native kernel is built with the core")


def outputs(network, state):
    slots = slots_at(state)
    logits = slots[:]
    return list(network.evaluate(state, slots, logits)), list(logits)


def wild_layers():
    """Rows whose sums wrap around, and dense weights up to their limit."""
    rng = random.Random(0)
    limits = [32767, 32767, *[WEIGHT_LIMIT] * 3, *[32767] * 3]
    pools = [array("h", [rng.randint(-most, most) for _ in range(4099)]) for most in limits]
    pairs = zip(pools, map(len, weights.shipped_weights()), strict=True)
    return Layers(*(memoryview((pool * (size // 4099 + 1))[:size]) for pool, size in pairs))


def test_softmax_agrees_with_floating_point():
    logits = [0.0, 1.5, -2.25, 3.0, -40.0]
    chances = vec[i64]([int(logit * LOGIT_UNIT) for logit in logits])
    softmax(chances)
    total = sum(math.exp(logit) for logit in logits)
    expected = [math.exp(logit) / total for logit in logits]
    assert [chance / CERTAIN for chance in chances] == pytest.approx(expected, abs=1e-4)


@compiled
@pytest.mark.parametrize("make_layers", [weights.shipped_weights, wild_layers])
def test_every_kernel_gives_the_same_integers_whatever_it_saw_before(make_layers):
    """The one in Python sums its rows afresh each time."""
    from pr_cli.ai.native_kernel import Kernel

    layers = make_layers()
    native = [Network(layers, partial(Kernel, vector_bits=bits)) for bits in (128, 256, 512)]
    python = Network(layers, python_kernel.Kernel)
    for players in (5, 2, 4, 3):
        for state in random_states(players, 1, EVERYTHING, every=25):
            assert [outputs(each, state) for each in native] == [outputs(python, state)] * 3


@compiled
def test_the_native_kernel_refuses_what_would_take_it_outside_its_arrays():
    from pr_cli.ai.native_kernel import Kernel

    layers, values = weights.shipped_weights(), Features().lists.values
    slots = vec[i64]([0, SLOT_LIMIT] + [0] * (MAX_SLOTS - 2))
    for name, whole in layers._asdict().items():
        with pytest.raises(ValueError, match="do not fit"):
            Kernel(layers._replace(**{name: whole[:-1]}), values, LIMITS, slots)
    kernel = Kernel(layers, values, LIMITS, slots)
    assert len(kernel.run(2, 1, 1)) == 7
    for arguments in [(6, 0, 0), (2, 2, 0), (2, -1, 0), (2, 0, 2)]:
        with pytest.raises(ValueError, match="no such"):
            kernel.run(*arguments)
    kernel = Kernel(layers, values, LIMITS, vec[i64]([0] * MAX_SLOTS))
    assert len(kernel.run(2, 0, MAX_SLOTS)) == 6 + MAX_SLOTS
    with pytest.raises(ValueError, match="no such"):
        kernel.run(2, 0, MAX_SLOTS + 1)


@pytest.mark.parametrize("players", [2, 5])
def test_the_features_are_of_the_position_and_not_of_how_it_was_reached(players):
    played, read = Features(), Features()
    for state in random_states(players, 2, EVERYTHING, every=1 if COMPILED else 10):
        played.describe(state)
        read.describe(read_position(write_position(state, False), 0)[0])
        assert played.lists.values == read.lists.values


def test_the_weights_are_under_eight_megabytes():
    assert weights.SHIPPED.stat().st_size < 8_000_000


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda data: zlib.compress(data[:99]), "not a file of weights"),
        (lambda data: data[:14] + b"\x09\0" + data[16:], "of version 9, and this release reads 2"),
        (lambda data: data[:16] + bytes(4) + data[20:], "trained for other features"),
        (lambda data: data[:-1], "damaged"),
    ],
)
def test_weights_that_do_not_match_are_refused_with_the_cause(change, complaint):
    with pytest.raises(ValueError, match=f"my.bin: .*{complaint}"):
        weights.decode(change(weights.SHIPPED.read_bytes()), "my.bin")


def test_the_hash_sees_what_the_features_are_and_not_just_their_limits(monkeypatch):
    values = weights.sample_values()
    values[0], values[1] = values[1], values[0]
    monkeypatch.setattr(weights, "sample_values", lambda: values)
    assert weights.features_hash.__wrapped__() != weights.features_hash()
