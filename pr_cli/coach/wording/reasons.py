"""The reasons for the coach's advice, as sentences that the terminal and the pages share."""

from pr_cli.coach.outlooks import Explanation
from pr_cli.coach.wording.explanations import Players, differences


def reason_lines(why: Explanation, players: Players) -> list[str]:
    """Return the lines that say why the better choice in `why` is better."""
    return differences(why, players)
