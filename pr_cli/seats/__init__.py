"""Who decides at each seat (Python bots, programs and pipes), and the loop that asks them.

`base.py` has the `Seat` interface, `seating.py` makes the seats, and `loop.py` plays a game with
them. `loading/` finds a bot from what the user typed, `python/` imports Python bots and calls them
in our process, and `process/` runs bots in processes of their own.
"""
