"""Train the champion's network by self-play. Needs the `train` extra.

    python scripts/train.py FOLDER

FOLDER gets a checkpoint, from which a later run carries on, and weights.bin, to be copied to
pr_cli/ai/.
"""

import pickle
import random
import time
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np
import torch
from training import selfplay
from training.buffer import ReplayBuffer, as_arrays, losses, recalibrate
from training.model import Model

from pr_cli.ai.network import Network
from pr_cli.coach import weights
from pr_cli.util.whole_files import write_whole


class Stage(NamedTuple):
    until: int  # games played
    halvings: list[tuple[int, int]]  # the search of a decision: see selfplay._decide
    softness: float  # of the result: see selfplay.chance_targets
    rate: float  # of learning
    latest: int  # how many samples back the batches reach


class Schedule(NamedTuple):
    stages: list[Stage]
    first_steps: int  # the stages that trained weights can skip
    games_a_round: int
    rounds_a_checkpoint: int


STAGES = [
    Stage(2_000, [(5, 1)], 5.0, 1e-3, 40_000),
    Stage(12_000, [(6, 1), (2, 2)], 4.0, 1e-3, 200_000),
    Stage(40_000, [(6, 1), (2, 3)], 3.0, 6e-4, 500_000),
    Stage(66_000, [(6, 2), (2, 4)], 2.0, 3e-4, 1_500_000),
    Stage(76_000, [(6, 2), (2, 4)], 1.5, 1.6e-4, 1_500_000),
    Stage(84_000, [(6, 2), (2, 4)], 1.2, 7e-5, 1_500_000),
    Stage(88_000, [(6, 2), (2, 4)], 1.0, 2e-5, 1_500_000),
]
SCHEDULE = Schedule(STAGES, first_steps=3, games_a_round=50, rounds_a_checkpoint=20)
BATCH = 512
USES_OF_A_SAMPLE = 1.25


class Training:
    def __init__(self, schedule: Schedule, start: Path | None) -> None:
        self.schedule = schedule
        torch.manual_seed(0)
        self.model = Model()
        if start:
            self.model.adopt(start.read_bytes())
        self.optimizer = torch.optim.AdamW(self.model.parameters(), weight_decay=0.15, fused=True)
        self.buffer = ReplayBuffer(max(stage.latest for stage in schedule.stages))
        self.games = schedule.stages[schedule.first_steps - 1].until if start else 0

    def play(self, stage: Stage) -> list[float]:
        """Add a round of games to the buffer, and return their mean score and length."""
        network = Network(weights.decode(self.model.export()))
        rng = random.Random(self.games)
        stats = []
        for _ in range(self.schedule.games_a_round):
            end, samples = selfplay.play(network, stage.halvings, rng)
            chances = selfplay.chance_targets(end, samples, stage.softness)
            self.buffer.add(as_arrays(self.model, end, samples, chances))
            stats.append([fmean(selfplay.scores_of(end)), int(end.round), len(samples)])
        self.games += self.schedule.games_a_round
        return list(np.mean(stats, axis=0))

    def learn(self, stage: Stage, samples: int) -> list[float]:
        """Take steps in proportion to the new samples, and return the mean losses."""
        rng = np.random.default_rng(self.games)
        self.optimizer.param_groups[0]["lr"] = stage.rate
        rounds = self.games // self.schedule.games_a_round
        if (rounds - 1) % self.schedule.rounds_a_checkpoint == 0:
            recalibrate(self.model, self.buffer.batch(16 * BATCH, stage.latest, rng))
        seen = []
        for _ in range(round(samples * USES_OF_A_SAMPLE / BATCH)):
            parts = losses(self.model, self.buffer.batch(BATCH, stage.latest, rng))
            self.optimizer.zero_grad()
            torch.autograd.backward(parts.sum())
            self.optimizer.step()
            seen.append(parts.tolist())
        return list(np.mean(seen, axis=0))


def train(folder: Path, schedule: Schedule, start: Path | None = None) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pickle"
    is_resumed = checkpoint.exists()
    training = pickle.loads(checkpoint.read_bytes()) if is_resumed else Training(schedule, start)
    print("games  score rounds samples | chances policy margin | CPU seconds")
    for stage in schedule.stages:
        while training.games < stage.until:
            rows = []
            for _ in range(schedule.rounds_a_checkpoint):
                before = training.buffer.added
                stats = training.play(stage)
                rows.append(stats + training.learn(stage, training.buffer.added - before))
            means = " ".join(f"{mean:.4g}" for mean in np.mean(rows, axis=0))
            print(training.games, means, round(time.process_time()), flush=True)
            write_whole(folder / "weights.bin", training.model.export())
            write_whole(checkpoint, pickle.dumps(training))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Start from these weights, and skip the first stages.",
)
def main(folder: Path, start: Path | None) -> None:
    train(folder, SCHEDULE, start)


if __name__ == "__main__":
    main()
