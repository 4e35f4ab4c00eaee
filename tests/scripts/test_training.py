"""A few seconds of the real training."""

import pickle
from random import Random

import numpy as np
import pytest
import torch
from train import Schedule, Stage, train
from training.buffer import as_arrays, losses
from training.model import Model
from training.selfplay import chance_targets, play

from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.network import Network
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach import weights

pytestmark = pytest.mark.skipif(not COMPILED, reason="self-play takes minutes interpreted")


def schedule(games):
    stages = [
        Stage(4, [(2, 1)], 5.0, 1e-3, 4_000),
        Stage(games, [(3, 1), (2, 1)], 4.0, 1e-3, 4_000),
    ]
    return Schedule(stages, first_steps=1, games_a_round=2, rounds_a_checkpoint=2)


def test_training_lowers_the_loss_and_goes_on_from_its_checkpoint(tmp_path):
    train(tmp_path / "whole", schedule(12))
    train(tmp_path / "parts", schedule(8))
    halfway = (tmp_path / "parts" / "weights.bin").read_bytes()
    train(tmp_path / "parts", schedule(12))
    learned = (tmp_path / "whole" / "weights.bin").read_bytes()
    assert (tmp_path / "parts" / "weights.bin").read_bytes() == learned != halfway

    training = pickle.loads((tmp_path / "whole" / "checkpoint.pickle").read_bytes())
    batch = training.buffer.batch(2_000, 4_000, np.random.default_rng(1))
    assert training.games == 12
    assert losses(training.model, batch).sum() < losses(Model(), batch).sum()


def test_training_can_start_from_the_shipped_weights_which_it_computes_as_the_engine_does():
    model = Model()
    model.adopt(weights.SHIPPED.read_bytes())
    assert weights.arrays_in(model.export()) == weights.arrays_in(weights.SHIPPED.read_bytes())

    network = Network(weights.shipped_weights())
    end, (sample, *_) = play(network, [(2, 1)], Random(1))
    in_integers = [chance / CERTAIN for chance in network.evaluate(end)]
    lists = (network.features.table, *network.features.players)
    sample = sample._replace(values=b"".join(memoryview(each.values) for each in lists))
    batch = as_arrays(model, end, [sample], chance_targets(end, [sample], 1.0))
    players = batch["players"][batch["present"]]
    hidden = model.hidden(batch["table"], players, torch.zeros(len(players), dtype=torch.long))
    assert model.strength(hidden)[:, 0].softmax(0).tolist() == pytest.approx(in_integers, abs=0.01)
