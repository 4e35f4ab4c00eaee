"""With this folder on PYTHONPATH, pr_cli finds a system that has nothing POSIX-only.

Python and the libraries still see the real one, since their own Windows code could not run here.
"""

import builtins
import os
import signal
import subprocess

MISSING_MODULES = {"fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
SIGNALS = {"SIGABRT", "SIGFPE", "SIGILL", "SIGINT", "SIGSEGV", "SIGTERM", "SIG_DFL", "SIG_IGN"}
MISSING = {
    "faulthandler": {"register"},
    "os": {"fork", "getpgid", "killpg", "register_at_fork", "sched_getaffinity", "set_blocking"}
    | {"setpgid", "setsid"},
    "select": {"poll"},
    "signal": {name for name in dir(signal) if name.startswith(("SIG", "ITIMER", "pthread"))}
    - SIGNALS
    | {"alarm", "setitimer"},
}


class Popen(subprocess.Popen):
    def __init__(self, *arguments, process_group=None, **options):
        if process_group is not None:
            raise ValueError("there are no process groups")
        super().__init__(*arguments, **options)


OTHERWISE = {"os": {"name": "nt"}, "sys": {"platform": "win32"}, "subprocess": {"Popen": Popen}}


def disguised(module):
    missing, otherwise = MISSING.get(module.__name__, ()), OTHERWISE.get(module.__name__, {})

    class Disguise:
        def __getattr__(self, name):
            if name in missing:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return otherwise[name] if name in otherwise else getattr(module, name)

        def __setattr__(self, name, value):
            setattr(module, name, value)

    return Disguise()


def import_like_windows(name, scope=None, *rest, real=builtins.__import__, **options):
    is_ours = str((scope or {}).get("__name__")).startswith("pr_cli")
    if is_ours and name in MISSING_MODULES:
        raise ModuleNotFoundError(f"No module named {name!r}")
    module = real(name, scope, *rest, **options)
    return disguised(module) if is_ours and name in MISSING | OTHERWISE else module


builtins.__import__ = import_like_windows
del os.fork
