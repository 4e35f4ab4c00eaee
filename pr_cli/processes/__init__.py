"""Child processes that end when we do: the one way in which pr-cli starts a process.

A `Child` is any program, with pipes to it. A `Worker` is a Python child that answers requests, and
a `Pool` shares requests among several workers. Nothing here knows about the game.
"""
