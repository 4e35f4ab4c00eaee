"""The names of things, which are in `api/names.py`, since refusals use them too."""

from pr_cli.api.names import move_name, name_of, place_name

__all__ = ["move_name", "name_of", "place_name"]
