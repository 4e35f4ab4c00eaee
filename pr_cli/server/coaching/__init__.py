"""The coach at a host: warnings of costly moves, reviews of finished games, and practice.

`jobs.py` and `practice_jobs.py` run in worker processes. They import the coach only when they run,
so that the server's own process stays small.
"""
