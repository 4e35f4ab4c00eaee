"""The names by which players know the bots that a hosted page offers."""

from pr_cli.util.language import N_, _

# By the bot's spelling, from the weakest to the strongest.
LEVELS = {
    "beginner": N_("beginner"),
    "easy": N_("easy"),
    "medium": N_("medium"),
    "hard": N_("hard"),
    "champion": N_("champion"),
}


def seat_name(name: str, spec: str | None) -> str:
    """Return the `name` of a seat that `spec` plays, translated if it is just that of a level."""
    return _(LEVELS[name]) if name == spec and name in LEVELS else name
