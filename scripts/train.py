"""Train the champion's network by self-play, from nothing. Needs the `train` extra.

FOLDER gets a checkpoint, from which a later run carries on, and weights.bin, to be copied to
pr_cli/ai/.
"""

import multiprocessing
import os
import pickle
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import numpy as np
import torch
from training.buffer import ReplayBuffer
from training.learner import Learner
from training.losses import WEIGHTS
from training.processes import end_with_parent, play_round
from training.schedule import SCHEDULE, Schedule, Stage

from pr_cli.api import weights
from pr_cli.util.errors import InputError
from pr_cli.util.whole_files import write_whole

_TASKS_PER_ROUND = 4


class Training:
    """The state of a training run, which is pickled whole as its checkpoint."""

    def __init__(self, start: Path | None, capacity: int) -> None:
        self.weights = start.read_bytes() if start else None
        self.games = 0 if self.weights is None else weights.decode(self.weights, str(start)).games
        self.learner: Learner | None = None
        self.buffer = ReplayBuffer(capacity)
        self.fresh = 0  # samples that no step has been taken for yet
        self.seconds = 0.0

    def round(self, stage: Stage, games: int, players: Executor) -> list[np.ndarray]:
        """Have `players` play `games` games while the model learns from earlier ones.

        Return the losses of each learning step.
        """
        began = time.process_time()
        if not self.learner or self.learner.model.hidden != stage.hidden:
            self.learner = Learner(stage.hidden, self.weights)
        self.weights = self.weights or self.learner.export(0)
        numbers = range(self.games, self.games + games)
        parts = [numbers[part::_TASKS_PER_ROUND] for part in range(min(games, _TASKS_PER_ROUND))]
        played = players.map(partial(play_round, self.weights, stage.effort, stage.softness), parts)

        # After --start the buffer is empty. Wait until it has filled somewhat, since learning from
        # a few samples would spoil the weights that were taken over.
        is_ready = self.buffer.added >= min(stage.latest // 2, self.games * 50)
        steps = round(self.fresh * stage.uses / stage.batch) if is_ready else 0
        rng = np.random.default_rng(self.games)
        batches = (self.buffer.batch(stage.batch, stage.latest, rng) for _ in range(steps))
        losses = [self.learner.step(batch, stage.rate, stage.averaged) for batch in batches]

        self.fresh = 0
        for samples, seconds in played:
            self.buffer.add(samples)
            self.fresh += len(samples["seat"])
            self.seconds += seconds
        self.games += games
        self.weights = self.learner.export(self.games)
        self.seconds += time.process_time() - began
        return losses


def train(folder: Path, schedule: Schedule, jobs: int, start: Path | None = None) -> None:
    """Run `schedule` with `jobs` playing processes, saving checkpoints and weights in `folder`.

    A checkpoint there is resumed. Without one, training begins from the weights in `start`, or from
    nothing. The result does not depend on `jobs`, nor on where a run was stopped.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pickle"
    if checkpoint.exists():
        training = pickle.loads(checkpoint.read_bytes())
    else:
        training = Training(start, schedule.capacity)
    if training.games >= schedule.stages[-1].until:
        raise InputError(
            f"the weights have had {training.games:,} games, which is all of the schedule: "
            "to go on, add a stage to scripts/training/schedule.py"
        )
    print("games", *WEIGHTS, "CPU-minutes")
    with ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), end_with_parent
    ) as players:
        for stage in schedule.stages:
            while training.games < stage.until:
                losses = []
                for _ in range(schedule.rounds_a_checkpoint):
                    losses += training.round(stage, schedule.games_a_round, players)
                means = [f"{mean:.5f}" for mean in np.mean(losses, axis=0)] if losses else []
                print(training.games, *means, f"{training.seconds / 60:.1f}", flush=True)
                write_whole(folder / "weights.bin", training.weights)
                write_whole(checkpoint, pickle.dumps(training, pickle.HIGHEST_PROTOCOL))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="With no checkpoint: go on from these weights, at the game that they have reached.",
)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), help="Processes that play.")
def main(folder: Path, start: Path | None, jobs: int) -> None:
    try:
        train(folder, SCHEDULE, jobs, start)
    except InputError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
