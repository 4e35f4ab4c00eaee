"""The command line that starts a Python process of our own."""

import sys
from pathlib import Path

_HOME = Path(__file__).absolute().parents[2]
# By now our import path may lead to another pr_cli first, such as a checkout's source.
_START = """\
import sys
from importlib import machinery, util
home, *sys.path[:] = sys.argv[1:]
spec = machinery.PathFinder.find_spec("pr_cli", [home])
sys.modules["pr_cli"] = package = util.module_from_spec(spec)
spec.loader.exec_module(package)
from {module} import serve
serve()"""


def command_for(module: str) -> list[str]:
    """It calls the module's `serve`, in this very pr_cli and with our import path."""
    path = [str(Path(folder).absolute()) for folder in sys.path]
    return [sys.executable, "-P", "-u", "-c", _START.format(module=module), str(_HOME), *path]
