"""The board that a notebook shows for a `Game` or a `View`."""
