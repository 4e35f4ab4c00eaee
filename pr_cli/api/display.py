"""Showing a `Game` or a `View` to a person, for `print` and for notebooks.

The words and the drawing belong to outer layers, on which this layer must not depend. But Python
asks the object itself how to show it. So these two functions, and no others in `api/`, look up an
outer module by name when they are called.
"""

from importlib import import_module

from pr_cli.core.state import State


def as_text(state: State) -> str:
    """Return the board of `state` as plain text. The caller has removed any secrets."""
    names = [""] * state.ruleset.players
    text: str = import_module("pr_cli.text.board.tables").board(state, names)
    return text


def as_html(state: State) -> str:
    """Return the board of `state` as HTML for a notebook. The caller has removed any secrets."""
    html: str = import_module("pr_cli.web.table.notebook").notebook_board(state)
    return html
