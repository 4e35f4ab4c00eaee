from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.layers import Layers

class Kernel:
    """The C version of `python_kernel.Kernel`.

    On x86, `vector_bits` limits the width of the vector instructions that it chooses.
    """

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
