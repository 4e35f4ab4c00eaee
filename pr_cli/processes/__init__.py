"""The one way in which pr-cli starts a process. Nothing here knows about the game.

A `Child` is any program, with pipes to it. A `Worker` is a Python child that answers requests, and
a `Pool` shares requests among several workers.

No process that we start may outlive us, nor may any process that it starts in turn. That has to
hold even if we are killed and can run no clean-up. So each child runs in a *group* of its own,
which is killed when a pipe or handle that we hold closes. The operating system closes that for us
however we end. `posix.py` and `windows.py` say how.
"""
