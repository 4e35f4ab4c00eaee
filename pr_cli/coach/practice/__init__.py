"""Practice: a player's own mistakes as exercises, and their record against the levels.

Nothing here prints or reads a keyboard, so that a terminal and a page can share it. These words are
used throughout the package:

- An *own game* is a logged game in which the player had a seat.
- An *exercise* is a position with a *trap*: a choice that is a clear mistake there, as a rule the
  one that the player made.
- A *miss* is an answer that is a mistake. A missed exercise is *due* again on a later day, until it
  is *learned*.
- The *progress* is all that is remembered from one session to the next.
"""
