"""The names by which players know the bots that a hosted page offers."""

from pr_cli.util.language import N_

# By the bot's spelling, from the weakest to the strongest.
LEVELS = {
    "beginner": N_("beginner"),
    "easy": N_("easy"),
    "medium": N_("medium"),
    "hard": N_("hard"),
    "champion": N_("champion"),
}
