"""Benchmarks of the network's kernels, with the shipped weights on the states of real searches.

A kernel is the code that does the network's arithmetic, and a pass is one evaluation by it.
"""

import importlib.util
import shlex
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from librt.vecs import vec
from mypy_extensions import i64

from benchmarks.timing import Row, per_cpu_second
from pr_cli import Rules
from pr_cli.ai import python_kernel
from pr_cli.ai.actions import carry_out
from pr_cli.ai.feature_layout import LIMITS
from pr_cli.ai.layers import MAX_SLOTS, Layers
from pr_cli.ai.network import Kernel, KernelType, Network
from pr_cli.ai.search import Search
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.rules import starting_state
from pr_cli.api.weights import shipped_weights
from pr_cli.core.state import GAME_OVER

_KERNEL_SOURCE = Path(__file__).parents[2] / "pr_cli" / "ai" / "native_kernel.c"
_PLAYOUTS = 40

Pass = tuple[vec[i64], tuple[int, int, int]]  # the features, and the arguments of `run`


class _Recorder:
    """A stand-in for a kernel type and its kernel, which records each pass and then runs it."""

    def __init__(self, kernel: KernelType) -> None:
        self._type = kernel
        self.passes: list[Pass] = []

    def __call__(self, layers: Layers, values: vec[i64], *arrays: vec[i64]) -> Kernel:
        self._values, self._kernel = values, self._type(layers, values, *arrays)
        return self

    def run(self, players: int, seat: int, slots: int, /) -> list[int]:
        self.passes.append((self._values[:], (players, seat, slots)))
        return self._kernel.run(players, seat, slots)


def _passes_of_a_game(kernel: KernelType) -> list[Pass]:
    """Play a game with a short search for each move, and return the passes that `kernel` ran."""
    recorder, state = _Recorder(kernel), starting_state(4, 0, Rules())
    network = Network(shipped_weights(), recorder)
    while state.step is not GAME_OVER:
        search = Search(state, network, 0)
        search.run(_PLAYOUTS, False)
        carry_out(state, search.moves(search.ranking()[0]))
    return recorder.passes


def _scalar_kernel(folder: Path) -> KernelType:
    """Compile the C kernel into `folder` without vector instructions, and return its type."""
    library = folder / "native_kernel.so"
    command = [*shlex.split(sysconfig.get_config_var("LDSHARED")), "-fPIC", "-O3"]
    command += ["-fno-tree-vectorize", "-fno-tree-slp-vectorize"]
    command += ["-I", sysconfig.get_path("include"), str(_KERNEL_SOURCE), "-o", str(library)]
    subprocess.run(command, check=True)
    spec = importlib.util.spec_from_file_location("native_kernel", library)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return partial(module.Kernel, vector_bits=128)


def _job(kernel: KernelType, passes: list[Pass]) -> Callable[[], int]:
    """Return a job that runs `passes` on a new `kernel`, and returns their number."""
    values = bytearray(passes[0][0])
    shared = memoryview(values).cast("q")
    run = kernel(shipped_weights(), shared, LIMITS, vec[i64]([0] * MAX_SLOTS)).run  # type: ignore[arg-type]

    def job() -> int:
        for features, arguments in passes:
            shared[:] = memoryview(features)
            run(*arguments)
        return len(passes)

    return job


def measure() -> Iterator[Row]:
    if not COMPILED:
        return
    from pr_cli.ai.native_kernel import Kernel as Native

    passes = _passes_of_a_game(Native)
    with tempfile.TemporaryDirectory() as folder:
        fastest, avx2, baseline, scalar, python = per_cpu_second(
            _job(Native, passes),
            _job(partial(Native, vector_bits=256), passes),
            _job(partial(Native, vector_bits=128), passes),
            _job(_scalar_kernel(Path(folder)), passes),
            _job(python_kernel.Kernel, passes[:200]),
        )
    yield Row("a pass of the native kernel, for four players", 1e6 / fastest, "µs")
    yield Row("its speed beside the same in scalar C", fastest / scalar, "times", "8 or more")
    yield Row("beside the same without AVX-512", fastest / avx2, "times")
    yield Row("beside the same without AVX2", fastest / baseline, "times")
    yield Row("beside the kernel in Python", fastest / python, "times")
