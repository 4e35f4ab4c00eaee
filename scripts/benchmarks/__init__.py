"""The benchmarks of `scripts/bench`.

Each topic that `__main__.py` lists is a module whose `measure()` yields the `Row`s to print.
"""
