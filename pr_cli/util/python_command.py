"""The command line that starts a Python process of our own."""

import sys
from pathlib import Path


def command_for(module: str) -> list[str]:
    """It calls the module's `serve`, with our import path: so it runs this very pr_cli."""
    script = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import serve; serve()"
    path = [str(Path(folder).absolute()) for folder in sys.path]
    return [sys.executable, "-P", "-u", "-c", script, *path]
