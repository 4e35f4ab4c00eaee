"""The build, which compiles the speed-critical modules with mypyc and the network's kernel from C.

Either all of them are compiled or none is: without a working C compiler, the package is built from
the same Python files and runs interpreted. PR_CLI_COMPILE=0 skips compiling, and PR_CLI_COMPILE=1
makes a failure to compile an error.

mypyc puts all the modules into one big C file, which becomes the library `ENGINE`, and adds a tiny
extension for each module that loads it from there. The big file takes most of the build's time.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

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
    "pr_cli/api/preview.py",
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
ENGINE = "pr_cli._compiled"
# These commands need no C, so they skip mypyc. pip runs the first two before every build.
METADATA_COMMANDS = {"dist_info", "egg_info", "sdist"}

# The flags for GCC and Clang. MSVC keeps its defaults.
FLAGS = [
    "-O3",  # the kernel depends on being vectorised
    # The rules are many small functions, and GCC inlines too few by default. Clang ignores these.
    "--param=inline-unit-growth=300",
    "--param=max-inline-insns-auto=120",
    # A fused multiply-add rounds differently from Python, and would change some of greedy's moves.
    "-ffp-contract=off",
    # GCC would spend over 20 seconds on this one warning in the big file.
    "-Wno-misleading-indentation",
]
# More flags for the big file, if the compiler is a GCC that accepts them. Link-time optimisation
# spreads the work over all cores. The rest turn off passes that take long and do not speed up play.
# Turning off the later passes too, such as scheduling, would cost 3% of the speed of playouts.
GCC_ENGINE_FLAGS = [
    "-flto=auto",
    "-O2",
    "-fno-code-hoisting",
    "-fno-gcse",
    "-fno-rerun-cse-after-loop",
    "-fno-tree-pre",
    "-fno-tree-vectorize",
]
GCC_PROBE = """
#ifdef __clang__
#error "Not a fault: this test file tells Clang from GCC."
#endif
int probe(void) { return 0; }
"""


class AllOrNothing(build_ext):
    """A `build_ext` that builds on all cores, and drops every extension if one of them fails.

    A package with only some of its extensions could not be imported.
    """

    def initialize_options(self):
        super().initialize_options()
        self.parallel = True

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            flags = FLAGS
            if extension.name.startswith(ENGINE) and self.accepts_gcc_engine_flags():
                flags = [*FLAGS, *GCC_ENGINE_FLAGS]
                extension.extra_link_args = [*extension.extra_link_args, *flags]
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        super().build_extension(extension)

    def accepts_gcc_engine_flags(self):
        """Return whether the compiler is a GCC that can build a library with `GCC_ENGINE_FLAGS`.

        GCC before version 10 cannot. Clang is ruled out, since it would not use more cores.
        """
        with TemporaryDirectory() as folder:
            source, library = Path(folder, "probe.c"), Path(folder, "probe.so")
            source.write_text(GCC_PROBE)
            options = {"extra_postargs": GCC_ENGINE_FLAGS}
            try:
                objects = self.compiler.compile([str(source)], output_dir=folder, **options)
                self.compiler.link_shared_object(objects, str(library), **options)
            except CCompilerError:
                return False
        return True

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
    """Return the extensions to build, after having mypyc write their C files."""
    if COMPILE == "0":
        return []
    kernel = Extension("pr_cli.ai.native_kernel", ["pr_cli/ai/native_kernel.c"])
    if METADATA_COMMANDS.intersection(sys.argv):
        return [kernel]
    from mypyc.build import mypycify

    paths = [path for pattern in COMPILED for path in sorted(Path().glob(pattern))]
    modules = [path.as_posix() for path in paths if path.name not in NOT_COMPILED]
    # The full type check is left to scripts/test. The compiled modules need no library's types,
    # and reading those of whatever happens to be installed would take minutes.
    flags = ["--config-file=", "--no-site-packages", "--follow-imports=silent"]
    return [*mypycify([*flags, *modules], group_name=ENGINE, debug_level="0"), kernel]


setup(
    packages=[*find_packages(include=["pr_cli*"]), "pr_cli.bots"],
    package_dir={"pr_cli.bots": "bots"},
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
)
