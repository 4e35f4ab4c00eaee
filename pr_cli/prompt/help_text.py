"""The text that the command `help` prints at the prompt."""

from pr_cli.util.language import _, pgettext
from pr_cli.util.tables import fitted, table


def help_table() -> str:
    """Return a table of the lines that may be typed, each with what it does.

    Each example is translated as a whole, so that it can be typed as it is shown.
    """
    rows = [
        ("3", _("the move with that number")),
        (
            pgettext("example", "build harbor"),
            _("a move, or enough of it: 'harbor', 'b har'; Tab completes"),
        ),
        (
            pgettext("example", "off harbor; pass"),
            _("several of your moves in a row, all or none"),
        ),
        (
            pgettext("example", "Ann: pass; Ben: pass"),
            _("the moves of several people, up to a whole phase"),
        ),
        ("auto", _("the greedy bot decides this one, or places all the rest")),
        (pgettext("command", "keep"), _("your colonists go back where they stood")),
        (
            pgettext("example", "keep corn 3"),
            _("and then one goes to corn, and one as in move 3"),
        ),
        (
            pgettext("example", "move corn harbor"),
            _("as they stood, but one goes from corn to the harbor"),
        ),
        (
            pgettext("example", "fill corn harbor"),
            _("one on each that has room, and 'auto' for the rest"),
        ),
        (pgettext("example", "off hospice"), _("decline a building's effect until 'on hospice'")),
        (
            pgettext("example", "off mayor"),
            _("as you choose a role: decline the mayor's extra colonist"),
        ),
        (pgettext("command", "menu"), _("the question again, with what each move does")),
        (pgettext("command", "score"), _("everyone's score so far")),
        (
            pgettext("example", "board [P2]"),
            _("one player's island and city, or the whole table"),
        ),
        (
            pgettext("command", "hint"),
            _("the champion bot's best moves, with their winning chances"),
        ),
        (
            pgettext("example", "rules [TOPIC]"),
            _("how to play; a topic is a role, a building or 'strategy'"),
        ),
        (pgettext("example", "write FILE"), _("save the position, as you may know it")),
        (
            pgettext("example", "reveal corn sugar"),
            _("with --tiles ask, the tiles that are turned up"),
        ),
        (
            pgettext("command", "undo"),
            _("back to your last decision, if no tile was dealt since"),
        ),
        (pgettext("example", "history [ROUND]"), _("the moves so far, with their numbers")),
        (
            pgettext("example", "fix 14 plant corn"),
            _("change move 14, and play the later moves again"),
        ),
        (pgettext("command", "quit"), _("stop; a logged game can be resumed")),
    ]
    return table(fitted(rows), align="ll")
