"""The stages of training."""

from typing import NamedTuple

from training.selfplay import Effort


class Stage(NamedTuple):
    until: int  # games played, at a checkpoint
    hidden: int  # the width of the first layer, which can only grow
    effort: Effort
    softness: float  # of a result: the points of a lead that make one logit
    rate: float  # of learning
    batch: int
    latest: int  # how many samples back the batches reach
    uses: float  # of each sample
    averaged: int = 100  # the weights that play are a running average over about so many steps


class Schedule(NamedTuple):
    stages: list[Stage]
    games_a_round: int
    rounds_a_checkpoint: int

    @property
    def capacity(self) -> int:
        return max(stage.latest for stage in self.stages)


_GLANCE = Effort([(4, 1)], [(8, 1)], 0.25)
_QUICK = Effort([(3, 1), (2, 1)], [(7, 1), (3, 2), (2, 3)], 0.25)
_STEADY = Effort([(3, 2), (2, 2)], [(7, 2), (3, 3), (2, 5)], 0.2)

STAGES = [
    Stage(4_000, 128, _GLANCE, 5.0, 2e-3, 512, 60_000, 1.5),
    Stage(8_000, 256, _QUICK, 4.0, 1.5e-3, 2048, 300_000, 1.5),
    Stage(24_000, 256, _QUICK, 3.0, 1.2e-3, 2048, 500_000, 1.0),
    Stage(40_000, 256, _STEADY, 2.0, 8e-4, 4096, 1_200_000, 1.2),
    Stage(108_000, 256, _STEADY, 2.0, 6e-4, 4096, 1_000_000, 0.8),
    Stage(120_000, 256, _STEADY, 1.5, 3e-4, 4096, 1_200_000, 1.0),
    Stage(128_000, 256, _STEADY, 1.2, 1.2e-4, 4096, 1_200_000, 1.0),
    Stage(148_000, 512, _STEADY, 1.5, 5e-4, 4096, 1_200_000, 1.0),
    Stage(224_000, 512, _STEADY, 1.5, 5e-4, 4096, 1_200_000, 0.6, 250),
    Stage(244_000, 512, _STEADY, 1.5, 2.5e-4, 4096, 1_200_000, 0.6, 250),
    Stage(256_000, 512, _STEADY, 1.2, 1e-4, 4096, 1_200_000, 0.6, 250),
    Stage(348_000, 512, _STEADY, 1.2, 3e-4, 4096, 1_200_000, 0.6, 250),
    Stage(364_000, 512, _STEADY, 1.2, 1.2e-4, 4096, 1_200_000, 0.6, 250),
    Stage(372_000, 512, _STEADY, 1.2, 5e-5, 4096, 1_200_000, 0.6, 250),
    Stage(444_000, 512, _STEADY, 1.2, 3e-4, 4096, 1_200_000, 0.6, 250),
    Stage(572_000, 512, _STEADY, 1.2, 1.5e-4, 4096, 1_200_000, 0.6, 500),
    Stage(604_000, 512, _STEADY, 1.2, 1e-4, 4096, 1_200_000, 0.6, 750),
    Stage(632_000, 512, _STEADY, 1.2, 5e-5, 4096, 1_200_000, 0.6, 750),
    Stage(704_000, 512, _STEADY, 1.2, 1.5e-4, 4096, 1_200_000, 0.6, 750),
    Stage(752_000, 512, _STEADY, 1.2, 8e-5, 4096, 1_200_000, 0.6, 750),
    Stage(796_000, 512, _STEADY, 1.2, 4e-5, 4096, 1_200_000, 0.6, 1000),
]
SCHEDULE = Schedule(STAGES, games_a_round=200, rounds_a_checkpoint=20)
