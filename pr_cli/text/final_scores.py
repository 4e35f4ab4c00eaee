"""The end of a game: the score by source, and who won."""

from collections.abc import Sequence

from pr_cli.api.outcome import Outcome
from pr_cli.text.phrases import endings
from pr_cli.text.players import player_label
from pr_cli.text.winner import verdict
from pr_cli.util.output import paint
from pr_cli.util.tables import table
from pr_cli.util.text import plural, wrapped


def final_table(outcome: Outcome, names: Sequence[str], as_if_over: bool = False) -> str:
    """Best first. An unfinished game has its scores so far, and a winner only `as_if_over`."""
    sources: dict[str, Sequence[float]] = {
        "chips": outcome.chips,
        "buildings": outcome.building_vp,
        "bonus": outcome.bonus,
    }
    if any(outcome.nobles):
        sources["nobles"] = outcome.nobles
    if any(outcome.bid):
        sources["bid"] = outcome.bid
    remarks = {fault.seat: f"forfeit: {fault.kind}" for fault in outcome.faults}
    rows = [
        [
            outcome.ranks[seat],
            player_label(names, seat),
            *[points[seat] for points in sources.values()],
            paint(str(outcome.scores[seat]), bold=True),
            *([remarks.get(seat, "")] if remarks else []),
        ]
        for seat in sorted(range(len(names)), key=outcome.ranks.__getitem__)
    ]
    headers = ["#", "player", *sources, "score", *(["fault"] if remarks else [])]
    scores = table(rows, headers, "rl" + "r" * len(sources) + "rl")
    winner = [wrapped(verdict(outcome, names))] if outcome.finished or as_if_over else []
    return "\n".join([paint(wrapped(_title(outcome, as_if_over)), bold=True), scores, *winner])


def _title(outcome: Outcome, as_if_over: bool) -> str:
    if as_if_over and not outcome.finished:
        return f"As if the game ended now, in round {outcome.rounds}:"
    if not outcome.finished:
        return f"Unfinished, in round {outcome.rounds}. The scores so far:"
    reasons = endings(outcome.end)
    return f"Game over after {plural(outcome.rounds, 'round')}: {reasons}."
