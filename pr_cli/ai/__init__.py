"""`greedy`, playouts, and the champion. Private, compiled, and built on the core alone.

The champion is all in integers, so that a search gives the same result on every machine.
"""
