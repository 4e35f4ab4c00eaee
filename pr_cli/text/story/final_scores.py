"""The end of a game as a table: each player's score by source, and who won."""

from collections.abc import Sequence

from pr_cli.api.names import place_name
from pr_cli.api.outcome import Outcome
from pr_cli.text.phrases import endings
from pr_cli.text.players import player_label
from pr_cli.text.story.winner import verdict
from pr_cli.util.language import _, ngettext
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import room_for
from pr_cli.util.text import folded, wrapped


def score_sources(outcome: Outcome) -> dict[str, Sequence[float]]:
    """Return the points of each seat in `outcome`, under a heading for each source of points.

    The sources are chips, buildings and bonuses, and also nobles and bids if any seat has those.
    """
    sources: dict[str, Sequence[float]] = {
        _("chips"): outcome.chips,
        _("buildings"): outcome.building_vp,
        _("bonus"): outcome.bonus,
    }
    if any(outcome.nobles):
        sources[_("nobles")] = outcome.nobles
    if any(outcome.bid):
        sources[_("bid")] = outcome.bid
    return sources


def final_table(
    outcome: Outcome, names: Sequence[str], style: Style = PLAIN, as_if_over: bool = False
) -> str:
    """Return the scores of `outcome` as a table, best first, and who won.

    An unfinished game shows its scores so far, and names a winner only if `as_if_over` is true.
    """
    sources = score_sources(outcome)
    remarks = {fault.seat: _("forfeit: {kind}", kind=fault.kind) for fault in outcome.faults}
    best_first = sorted(range(len(names)), key=outcome.ranks.__getitem__)
    rows = [
        [
            outcome.ranks[seat],
            player_label(names, seat, style),
            *[points[seat] for points in sources.values()],
            style.paint(str(outcome.scores[seat]), bold=True),
            *([remarks.get(seat, "")] if remarks else []),
        ]
        for seat in best_first
    ]
    headers = ["#", _("player"), *sources, _("score"), *([_("fault")] if remarks else [])]
    scores = style.table(rows, headers, "rl" + "r" * len(sources) + "rl")
    winner = [wrapped(verdict(outcome, names))] if outcome.finished or as_if_over else []
    title = style.paint(wrapped(_title(outcome, as_if_over)), bold=True)
    return "\n".join([title, scores, *_bonuses(outcome, names, best_first, style), *winner])


def _bonuses(
    outcome: Outcome, names: Sequence[str], seats: Sequence[int], style: Style
) -> list[str]:
    """Return a table of the bonuses that the large buildings of `seats` earned.

    The table is the one item of a list. The list is empty if no seat has a large building.
    """
    earned: dict[int, list[str]] = {seat: [] for seat in seats}
    for seat, building, bonus in outcome.large_buildings:
        points = _("0 (no colonist)") if bonus is None else f"+{bonus}"
        earned[seat].append(f"{place_name(building)} {points}")
    owners = [seat for seat in seats if earned[seat]]
    rows = [
        [_("Bonus of {player}", player=player_label(names, seat, style)), ""] for seat in owners
    ]
    for row, seat in zip(rows, owners, strict=True):
        row[1] = folded(earned[seat], room_for(1, rows))
    return [style.table(rows, align="ll")] if rows else []


def _title(outcome: Outcome, as_if_over: bool) -> str:
    """Return the heading of `final_table`, which says in which round and why the game ended."""
    if as_if_over and not outcome.finished:
        return _("As if the game ended now, in round {round}:", round=outcome.rounds)
    if not outcome.finished:
        return _("Unfinished, in round {round}. The scores so far:", round=outcome.rounds)
    return ngettext(
        "Game over after {count} round: {reasons}.",
        "Game over after {count} rounds: {reasons}.",
        outcome.rounds,
        reasons=endings(outcome.end),
    )
