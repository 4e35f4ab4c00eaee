from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.layers import Layers

class Kernel:
    """As in python_kernel.py. It uses no vectors wider than `vector_bits`, if it can choose."""

    def __init__(
        self,
        layers: Layers,
        values: vec[i64],
        limits: vec[i64],
        slots: vec[i64],
        /,
        vector_bits: int = 512,
    ) -> None: ...
    def run(self, players: int, seat: int, slots: int, /) -> list[int]: ...
