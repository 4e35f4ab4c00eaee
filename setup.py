"""The build: mypyc compiles the hot modules, and C the network's kernel: all of them or none.

PR_CLI_COMPILE=0 skips compiling, and PR_CLI_COMPILE=1 makes a failure to compile an error.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILE = os.environ.get("PR_CLI_COMPILE")
COMPILED = [
    "pr_cli/core/*.py",
    "pr_cli/ai/*.py",
    "pr_cli/api/base_view.py",
    "pr_cli/api/following.py",
    "pr_cli/api/game.py",
    "pr_cli/api/legal_moves.py",
    "pr_cli/api/position/key.py",
    "pr_cli/api/position/writer.py",
    "pr_cli/api/search_arguments.py",
    "pr_cli/api/seeds.py",
    "pr_cli/env/batch.py",
    "pr_cli/env/encoding.py",
    "pr_cli/env/layout.py",
    "pr_cli/processes/child.py",
    *([] if sys.platform == "win32" else ["pr_cli/processes/posix.py"]),
    "pr_cli/seats/inner_loop.py",
    "pr_cli/seats/process/asker.py",
    "pr_cli/seats/process/bot_process.py",
    "pr_cli/seats/process/exchange.py",
    "pr_cli/seats/protocol.py",
    "pr_cli/seats/python/caller.py",
    "pr_cli/seats/timer.py",
    "pr_cli/table/shorthands.py",
    "pr_cli/table/table.py",
]
NOT_COMPILED = ["__init__.py", "python_kernel.py"]
# The kernel counts on being vectorised. The rules are many small functions, of which GCC inlines
# too few by default; Clang ignores those two flags.
OPTIMISING = ["-O3", "--param=inline-unit-growth=300", "--param=max-inline-insns-auto=120"]
# A fused multiply-add rounds otherwise than Python does, and would change some of greedy's moves.
EXACT_FLOATS = ["-ffp-contract=off"]


class AllOrNothing(build_ext):
    """Half a build would not import, so a failure takes every extension out of the wheel."""

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            flags = [*OPTIMISING, *EXACT_FLOATS]
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        super().build_extension(extension)

    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            if COMPILE == "1":
                raise
            print(f"pr-cli: not compiled, so it will run interpreted: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def extensions():
    if COMPILE == "0":
        return []
    from mypyc.build import mypycify

    paths = [path for pattern in COMPILED for path in sorted(Path().glob(pattern))]
    modules = [path.as_posix() for path in paths if path.name not in NOT_COMPILED]
    # The full type check is a test's job. Reading whatever libraries happen to be installed would
    # take minutes here, and the compiled modules use none.
    flags = ["--config-file=", "--no-site-packages", "--follow-imports=silent"]
    kernel = Extension("pr_cli.ai.native_kernel", ["pr_cli/ai/native_kernel.c"])
    return [*mypycify([*flags, *modules], group_name="pr_cli._compiled", debug_level="0"), kernel]


setup(
    packages=[*find_packages(include=["pr_cli*"]), "pr_cli.bots"],
    package_dir={"pr_cli.bots": "bots"},
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
)
