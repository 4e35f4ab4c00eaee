"""A few seconds of the real training."""

import pickle
from random import Random

import numpy as np
import pytest
import torch
from train import train
from training import selfplay
from training.first_layer import clipped_square, sum_of_rows
from training.inputs import PLAYER
from training.losses import losses
from training.model import Model
from training.processes import play_round
from training.samples import samples_of, surprises
from training.schedule import Schedule, Stage

from pr_cli import Rules
from pr_cli.ai.actions import slots_at
from pr_cli.ai.fixed_point import CERTAIN, LOGIT_UNIT
from pr_cli.ai.forecast import CHANCES, part_of
from pr_cli.ai.layers import SUMMARY
from pr_cli.ai.network import Network
from pr_cli.api import weights
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.rules import starting_state
from pr_cli.core.buildings import LARGE_WAREHOUSE
from pr_cli.core.moves import BUILD
from pr_cli.util.errors import InputError

pytestmark = pytest.mark.skipif(not COMPILED, reason="self-play takes minutes interpreted")
EFFORT = selfplay.Effort([(2, 1)], [(3, 1), (2, 1)], 0.5, [(3, 2), (2, 2)], 0.5)


def schedule(games):
    stages = [
        Stage(games, 128, EFFORT, 4.0, 3e-3, 128, 4_000, 1.0, focus=0.5, restarts=0.5, orders=0.5)
    ]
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


@pytest.mark.parametrize("more_units", [0, 128])
def test_a_model_that_adopts_the_shipped_weights_computes_what_the_engine_does(more_units):
    layers = weights.shipped_weights()
    model = Model(len(layers.summary) // SUMMARY + more_units)
    model.adopt(layers)
    assert (model.export() == list(map(bytes, layers))) == (more_units == 0)

    network, searched = Network(layers), EFFORT._replace(full_share=1.0)
    for seed in range(4):
        end = selfplay.new_game(Random(seed))
        decisions = selfplay.play(end, network, searched, Random(seed))
        found = model(samples_of(end, decisions[:1], 1.0, 0.0), model.rows())
        state = decisions[0].position.state
        slots = slots_at(state)
        logits = slots[:]
        chances = np.array(part_of(network.evaluate(state, slots, logits), CHANCES)) / CERTAIN
        expected = found.win_logits[0].softmax(0)[: len(chances)]
        assert expected.tolist() == pytest.approx(chances, abs=0.01)
        expected = found.slot_logits[0, : len(slots)]
        assert expected.tolist() == pytest.approx(np.array(logits) / LOGIT_UNIT, abs=0.15)


def test_a_sideline_teaches_what_the_search_found_after_it_and_no_policy():
    state, network = starting_state(4, 1, Rules()), Network(weights.shipped_weights())
    effort = EFFORT._replace(deep=[(2, 30)], deep_share=1)
    first = selfplay.play(state, network, effort, Random(1))[0]
    [action] = first.sidelines
    assert action != first.played
    samples = samples_of(state, [first], 1.0, 0.0)
    totals = np.frombuffer(first.totals, np.int64).reshape(len(first.improved), -1, 4)
    found = totals[action, CHANCES] / (30 * CERTAIN)
    assert samples["chances"][1, :4] == pytest.approx(found, abs=0.001)
    assert samples["policy_weight"].tolist() == [3, 0]
    assert (samples["table"][0] != samples["table"][1]).any()


def test_focus_moves_the_policys_weight_to_where_the_search_departed_from_the_network():
    state, network = starting_state(4, 1, Rules()), Network(weights.shipped_weights())
    first = selfplay.play(state, network, EFFORT, Random(1))[0]
    count = len(first.priors)
    even = first._replace(priors=[1 / count] * count, improved=[0.0] * count, weight=1.0)
    sure = even._replace(improved=[50.0] + [0.0] * (count - 1))
    assert surprises([even, sure]) == pytest.approx([0, np.log(count)])
    plain, focused = (samples_of(state, [even, sure], 1.0, focus) for focus in (0, 0.5))
    assert plain["policy_weight"].tolist() == [1, 1]
    assert focused["policy_weight"][0] == pytest.approx(0.5)
    assert focused["policy_weight"][1] > 1


def test_a_restart_adds_samples_that_begin_at_a_position_of_the_game():
    data, [stage] = weights.SHIPPED.read_bytes(), schedule(1).stages
    once, twice = (play_round(data, stage._replace(restarts=n), range(1))[0] for n in (0, 1))
    played = len(once["seat"])
    assert twice["seats"][:played].tolist() == once["seats"].tolist()
    assert twice["seats"][played].tolist() in once["seats"].tolist()


def test_a_seat_buys_the_building_that_it_is_ordered_to_buy():
    network, owners = Network(weights.shipped_weights()), []
    for order in (None, selfplay.Order(2, BUILD + LARGE_WAREHOUSE)):
        state = starting_state(4, 1, Rules())
        selfplay.play(state, network, EFFORT, Random(1), order)
        owners.append(state.players[2].owns(LARGE_WAREHOUSE))
    assert owners == [False, True]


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
