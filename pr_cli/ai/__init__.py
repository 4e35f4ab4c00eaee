"""The champion's evaluation and search. Private, compiled, and built on the core alone.

Everything is in integers, so that a search gives the same result on every machine.
"""
