"""The stages of training."""

from typing import NamedTuple

from training.selfplay import Effort


class Stage(NamedTuple):
    """The settings of training for one stretch of games."""

    until: int  # the stage ends at the first checkpoint with at least this many games played
    hidden: int  # the width of the first layer, which can only grow
    effort: Effort
    softness: float  # the lead in points that counts as one logit in a game's result
    rate: float  # the learning rate
    batch: int  # samples in one learning step
    latest: int  # batches are drawn from this many of the newest samples
    uses: float  # how often each sample is drawn, on average
    averaged: int = 100  # the weights that play are a running average over about this many steps


class Schedule(NamedTuple):
    """The stages of a run in order, and how often it updates its players and saves."""

    stages: list[Stage]
    games_a_round: int
    rounds_a_checkpoint: int

    @property
    def capacity(self) -> int:
        """The number of samples that the replay buffer must hold."""
        return max(stage.latest for stage in self.stages)


_LOW_EFFORT = Effort([(4, 1)], [(8, 1)], 0.25)
_HIGH_EFFORT = Effort([(3, 2), (2, 2)], [(7, 2), (3, 3), (2, 5)], 0.2)

# From stage to stage the network grows and its learning rate falls.
STAGES = [
    Stage(4_000, 128, _LOW_EFFORT, 5.0, 2e-3, 512, 60_000, 1.5),
    Stage(24_000, 256, _HIGH_EFFORT, 3.0, 1.2e-3, 2048, 500_000, 1.0),
    Stage(128_000, 256, _HIGH_EFFORT, 2.0, 6e-4, 4096, 1_200_000, 1.0),
    Stage(444_000, 512, _HIGH_EFFORT, 1.2, 3e-4, 4096, 1_200_000, 0.6, 250),
    Stage(704_000, 512, _HIGH_EFFORT, 1.2, 1.5e-4, 4096, 1_200_000, 0.6, 750),
    Stage(796_000, 512, _HIGH_EFFORT, 1.2, 5e-5, 4096, 1_200_000, 0.6, 1000),
]
SCHEDULE = Schedule(STAGES, games_a_round=200, rounds_a_checkpoint=5)
