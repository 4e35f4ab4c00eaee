"""The result of a game as data for the replay and the hosted page to draw."""

from typing import Any

from pr_cli.api.outcome import Outcome
from pr_cli.text.story import final_scores
from pr_cli.text.story.winner import verdict_on
from pr_cli.util.language import english_spelled
from pr_cli.web.table.components import ids_as_words, player_mark


@english_spelled(ids_as_words)
def drawn_result(outcome: Outcome) -> dict[str, Any]:
    """Return `outcome` as the `Result` of `table/result.js`, in the words of the terminal's table.

    An unfinished game has no verdict and no tie-breaks.
    """
    sources, forfeits = final_scores.score_sources(outcome), final_scores.forfeit_remarks(outcome)
    return {
        "ending": final_scores.ending(outcome),
        "verdict": verdict_on(outcome, player_mark) if outcome.finished else "",
        "ties": final_scores.tie_breaks(outcome, player_mark) if outcome.finished else [],
        "sources": list(sources),
        "rows": [
            {
                "seat": seat,
                "rank": outcome.ranks[seat],
                "points": [points[seat] for points in sources.values()],
                "score": outcome.scores[seat],
                "bonuses": final_scores.large_building_bonuses(outcome, seat),
                "forfeit": forfeits.get(seat, ""),
            }
            for seat in final_scores.best_first(outcome)
        ],
    }
