"""A few seconds of the real training."""

import pickle
from random import Random

import numpy as np
import pytest
import torch
from train import train
from training import candidate, selfplay
from training.first_layer import clipped_square, sum_of_rows
from training.inputs import PLAYER
from training.losses import losses
from training.model import Model
from training.samples import samples_of
from training.schedule import Schedule, Stage

from pr_cli import Game
from pr_cli.ai.actions import slots_at
from pr_cli.ai.fixed_point import CERTAIN, LOGIT_UNIT
from pr_cli.ai.forecast import CHANCES, part_of
from pr_cli.ai.layers import SUMMARY
from pr_cli.ai.network import Network
from pr_cli.api import weights
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach import advice
from pr_cli.util.errors import InputError

pytestmark = pytest.mark.skipif(not COMPILED, reason="self-play takes minutes interpreted")
EFFORT = selfplay.Effort([(2, 1)], [(3, 1), (2, 1)], 0.5)


def schedule(games):
    stages = [Stage(games, 128, EFFORT, 4.0, 3e-3, 128, 4_000, 1.0)]
    return Schedule(stages, games_a_round=2, rounds_a_checkpoint=2)


def test_training_lowers_the_loss_and_goes_on_from_its_checkpoint_on_any_number_of_jobs(tmp_path):
    train(tmp_path / "whole", schedule(8), jobs=2)
    train(tmp_path / "parts", schedule(4), jobs=1)
    halfway = (tmp_path / "parts" / "weights.bin").read_bytes()
    train(tmp_path / "parts", schedule(8), jobs=1)
    learned = (tmp_path / "whole" / "weights.bin").read_bytes()
    assert (tmp_path / "parts" / "weights.bin").read_bytes() == learned != halfway
    assert weights.decode(learned).games == 8

    training = pickle.loads((tmp_path / "whole" / "checkpoint.pickle").read_bytes())
    batch = training.buffer.batch(1_000, 4_000, np.random.default_rng(1))
    models = training.learner.model, Model(128)
    trained, blank = (losses(model(batch, model.rows()), batch).sum() for model in models)
    assert trained < blank


def test_a_start_that_is_unusable_or_at_the_schedules_end_is_refused(tmp_path):
    with pytest.raises(InputError, match="add a stage"):
        train(tmp_path, schedule(8), 1, weights.SHIPPED)
    (tmp_path / "empty.bin").touch()
    with pytest.raises(InputError, match=r"empty\.bin: not a file of weights"):
        train(tmp_path, schedule(8), 1, tmp_path / "empty.bin")


def test_a_candidate_searches_like_the_champion_with_the_weights_that_it_is_given(tmp_path):
    (tmp_path / "blank.bin").write_bytes(weights.encode(Model(128).export(), 0))
    views = [Game(4, seed).view(0) for seed in range(8)]
    champions = [advice.best_moves(view, advice.Budget(50)) for view in views]
    assert list(map(candidate.Bot(playouts=50).choose, views)) == champions
    assert list(map(candidate.Bot(str(tmp_path / "blank.bin"), 50).choose, views)) != champions


@pytest.mark.parametrize("more_units", [0, 128])
def test_a_model_that_adopts_the_shipped_weights_computes_what_the_engine_does(more_units):
    layers = weights.shipped_weights()
    model = Model(len(layers.summary) // SUMMARY + more_units)
    model.adopt(layers)
    assert (model.export() == list(map(bytes, layers))) == (more_units == 0)

    network, searched = Network(layers), EFFORT._replace(full_share=1.0)
    for seed in range(4):
        end, decisions = selfplay.play(network, searched, Random(seed))
        found = model(samples_of(end, decisions[:1], 1.0), model.rows())
        state = selfplay.new_game(Random(seed))
        slots = slots_at(state)
        logits = slots[:]
        chances = np.array(part_of(network.evaluate(state, slots, logits), CHANCES)) / CERTAIN
        expected = found.win_logits[0].softmax(0)[: len(chances)]
        assert expected.tolist() == pytest.approx(chances, abs=0.01)
        expected = found.slot_logits[0, : len(slots)]
        assert expected.tolist() == pytest.approx(np.array(logits) / LOGIT_UNIT, abs=0.15)


def test_the_sum_of_rows_has_the_gradient_of_a_product_of_matrices():
    chosen = np.random.default_rng(0).random((7, PLAYER.count)) < 0.1
    rows, weight = torch.randn(PLAYER.count, 3, requires_grad=True), torch.randn(7, 3)
    sums = sum_of_rows(rows, np.packbits(chosen, axis=1)), torch.tensor(chosen).float() @ rows
    found, expected = (torch.autograd.grad((each * weight).sum(), rows)[0] for each in sums)
    assert torch.allclose(*sums, atol=1e-4)
    assert torch.allclose(found, expected, atol=1e-4)


def test_the_clipped_square_has_the_gradient_of_its_two_steps():
    sums = torch.linspace(-0.95, 1.95, 30, requires_grad=True)
    squares = clipped_square(sums.clone()), sums.clamp(0, 1).square()
    found, expected = (torch.autograd.grad(each.sum(), sums)[0] for each in squares)
    assert torch.allclose(*squares)
    assert torch.allclose(found, expected)
