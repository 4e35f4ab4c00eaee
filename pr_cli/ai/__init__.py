"""The bots `greedy` and `champion`, and playouts. Private, compiled, and built on the core alone.

The champion is a tree search (search.py) that a neural network guides (network.py). It computes in
integers only, so that a search gives the same result on every machine.
"""
