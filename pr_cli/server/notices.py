"""What the server says in a table's chat. It is kept by key, and worded for each reader."""

from pr_cli.util.language import N_

NOTICES = {
    "sat": N_("{name} sits down."),
    "left": N_("{name} leaves the table."),
    "started": N_("The game has started."),
    "hint": N_("{name} asks for a hint."),
    "undo": N_("{name} takes a move back."),
    "timer": N_("{name} is out of time, and a move is made for them."),
    "timer-set": N_("The turn timer has been changed."),
    "resigned": N_("{name} resigns, and a bot plays on."),
    "replaced": N_("The seat of {name} is given away."),
    "rematch": N_("A rematch is waiting for players."),
}
