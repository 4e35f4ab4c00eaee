"""A Python bot that misbehaves on request, at its third decision: `unruly_bot.py@how=raises`."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path


class Bot:
    """With `pids`, it starts a child, and writes its own process id and the child's there."""

    def __init__(self, how="behaves", pids=None):
        self.misbehave = getattr(self, how)
        self.pids = pids
        self.decisions = 0

    def choose(self, view):
        self.decisions += 1
        if self.decisions == 1 and self.pids:
            self.child = subprocess.Popen(
                [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
            )
            with Path(self.pids).open("a") as file:
                print(os.getpid(), self.child.pid, file=file)
        return self.misbehave(view) if self.decisions == 3 else view.legal[0]

    def behaves(self, view):
        return view.legal[0]

    def raises(self, view):
        return {}["harbour"]

    def recurses(self, view):
        return self.recurses(view)

    def exits(self, view):
        sys.exit(0)

    def vanishes(self, view):
        os._exit(7)

    def is_killed(self, view):
        os.kill(os.getpid(), signal.SIGKILL)

    def cheats(self, view):
        return "build city-hall"

    def forgets(self, view):
        return None

    def answers_an_object(self, view):
        return view

    def changes_the_view(self, view):
        view.me.goods["corn"] = 9

    def loops(self, view):
        while True:
            pass

    def sleeps(self, view):
        print("asleep", file=sys.stderr, flush=True)
        time.sleep(600)

    def catches_everything(self, view):
        while True:
            try:  # noqa: SIM105
                time.sleep(600)
            except BaseException:
                pass

    def catches_once(self, view):
        try:
            self.sleeps(view)
        except BaseException:
            return view.legal[0]

    def sits_in_c(self, view):
        return re.match(r"(a*)*b", "a" * 100)

    def sums_in_c(self, view):
        return sum(range(10**15))

    def scribbles(self, view):
        for descriptor in range(3, 10):
            with suppress(OSError):
                os.write(descriptor, b"nonsense\n")
        return view.legal[0]

    def prints(self, view):
        print("chatter " * 100_000)
        os.write(1, b'{"type": "raw"}\n')
        subprocess.run([sys.executable, "-S", "-c", "print('from a child')"], check=True)
        return view.legal[0]

    def stops_at_a_breakpoint(self, view):
        breakpoint()
        return view.legal[0]
