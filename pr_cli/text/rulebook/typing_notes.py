"""What a terminal adds to the rules on a topic: how to type its moves and options."""

from pr_cli.api.names import move_name
from pr_cli.util.language import N_, _, one_of

# For each building that has moves of its own, an example of each.
_MOVES = {
    "hacienda": ["draw"],
    "forest-house": ["forest corn"],
    "guesthouse": ["guest wharf"],
    "trading-post": ["post coffee"],
    "small-wharf": ["small-wharf corn"],
    "land-office": ["draw", "discard corn"],
    "hunting-lodge": ["discard corn"],
    "royal-supplier": ["supply corn"],
}
_OPTIONS = {"nobles": "--nobles", "balanced": "--balanced"}
_NOTES = {
    "mayor": N_(
        "To go without the chooser's colonist, say `off mayor` before you choose the role."
    ),
    "circle": N_("In [xN.] x is a colonist, N a noble, and the dot an empty circle."),
    "strategy": N_(
        "Type `hint` to see what the champion would do, and run `pr-cli analyze` on your log "
        "afterwards."
    ),
    "draft": N_(
        "The option is --buildings draft. --buildings random picks by the seed, and --buildings "
        "ID,ID puts those in, with base buildings in the places left."
    ),
}


def typing_note(topic: str) -> str:
    """Return the note on what to type for `topic`, which is an id, or "" if it has none."""
    if topic in _MOVES:
        examples = one_of(f"`{move_name(move)}`" for move in _MOVES[topic])
        return _("To use it, type a move such as {examples}.", examples=examples)
    if topic in _OPTIONS:
        return _("The option is {option}.", option=_OPTIONS[topic])
    return _(_NOTES[topic]) if topic in _NOTES else ""
