"""The drawing that a notebook shows for a `Game` or a `View`."""

from markupsafe import Markup

from pr_cli.api.game import deciders_view
from pr_cli.api.seeds import BotRandom
from pr_cli.core import scoring
from pr_cli.core.bits import ids_in
from pr_cli.core.state import GAME_OVER, State
from pr_cli.text.board.tables import board, heading
from pr_cli.util.language import english_spelled
from pr_cli.web.page import render
from pr_cli.web.table.components import components, ids_as_words
from pr_cli.web.table.drawn_table import drawn_table

# The frame keeps the page's styles and script apart from the notebook's. A viewer that allows no
# frames, as for a notebook that is not trusted, still has the board as text.
_OUTPUT = Markup(
    '<iframe title="{heading}" srcdoc="{page}" width="100%" height="900" style="border: 0">'
    "</iframe><details><summary>{heading}</summary><pre>{text}</pre></details>"
)


@english_spelled(ids_as_words)
def notebook_board(state: State) -> str:
    """Return `state` as a piece of HTML that needs no other file and no network."""
    names = [""] * state.ruleset.players
    winners = ids_in(scoring.winners(state)) if state.step is GAME_OVER else []
    title = heading(state, names)
    page = render(
        "notebook/board.html",
        ["table/table.css", "notebook/board.css"],
        ["notebook/board.js"],
        heading=title,
        game=components(deciders_view(state, BotRandom(0)), names),
        position=drawn_table(state, winners),
    )
    return str(_OUTPUT.format(heading=title, page=page, text=board(state, names)))
