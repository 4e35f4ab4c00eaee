"""The end of a game in words and as a table: why it ended, the scores by source, and who won."""

from collections.abc import Callable, Sequence

from pr_cli.api.names import place_name
from pr_cli.api.outcome import RESIGNED, Outcome
from pr_cli.text.phrases import endings
from pr_cli.text.players import player_label
from pr_cli.text.story.winner import verdict
from pr_cli.util.language import _, all_of, ngettext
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


def best_first(outcome: Outcome) -> list[int]:
    """Return the seats of `outcome` in the order of their ranks."""
    return sorted(range(len(outcome.ranks)), key=outcome.ranks.__getitem__)


def forfeit_remarks(outcome: Outcome) -> dict[int, str]:
    """Return a remark such as "forfeit: timeout" for each seat of `outcome` that forfeited."""
    return {
        fault.seat: _("resigned")
        if fault.kind == RESIGNED
        else _("forfeit: {kind}", kind=fault.kind)
        for fault in outcome.faults
    }


def large_building_bonuses(outcome: Outcome, seat: int) -> list[str]:
    """Return what each large building of `seat` earned in `outcome`, such as ["fortress +6"]."""
    return [
        f"{place_name(building)} {_('0 (no colonist)') if bonus is None else f'+{bonus}'}"
        for owner, building, bonus in outcome.large_buildings
        if owner == seat
    ]


def tie_breaks(outcome: Outcome, label: Callable[[int], str]) -> list[str]:
    """Return a sentence on each tie for points in `outcome`, in which `label` names each seat."""
    by_score: dict[float, list[str]] = {}
    for seat in best_first(outcome):
        if seat not in outcome.forfeits:
            held = _("{player} has {count}", player=label(seat), count=outcome.tie_breaks[seat])
            by_score.setdefault(outcome.scores[seat], []).append(held)
    return [
        _(
            "The tie at {score} VP goes by doubloons plus barrels: {counts}.",
            score=score,
            counts=all_of(counts),
        )
        for score, counts in by_score.items()
        if len(counts) > 1
    ]


def final_table(
    outcome: Outcome, names: Sequence[str], style: Style = PLAIN, as_if_over: bool = False
) -> str:
    """Return the scores of `outcome` as a table, best first, and who won.

    An unfinished game shows its scores so far, and names a winner only if `as_if_over` is true.
    """
    sources = score_sources(outcome)
    remarks = forfeit_remarks(outcome)
    rows = [
        [
            outcome.ranks[seat],
            player_label(names, seat, style),
            *[points[seat] for points in sources.values()],
            style.paint(str(outcome.scores[seat]), bold=True),
            *([remarks.get(seat, "")] if remarks else []),
        ]
        for seat in best_first(outcome)
    ]
    headers = ["#", _("player"), *sources, _("score"), *([_("fault")] if remarks else [])]
    scores = style.table(rows, headers, "rl" + "r" * len(sources) + "rl")
    ties = tie_breaks(outcome, lambda seat: f"P{seat + 1}")
    winner = [*ties, verdict(outcome, names)] if outcome.finished or as_if_over else []
    title = style.paint(wrapped(ending(outcome, as_if_over)), bold=True)
    return "\n".join([title, scores, *_bonuses(outcome, names, style), *map(wrapped, winner)])


def _bonuses(outcome: Outcome, names: Sequence[str], style: Style) -> list[str]:
    """Return a table of the bonuses that the large buildings earned in `outcome`.

    The table is the one item of a list. The list is empty if no seat has a large building.
    """
    earned = {seat: large_building_bonuses(outcome, seat) for seat in best_first(outcome)}
    owners = [seat for seat in earned if earned[seat]]
    rows = [
        [_("Bonus of {player}", player=player_label(names, seat, style)), ""] for seat in owners
    ]
    for row, seat in zip(rows, owners, strict=True):
        row[1] = folded(earned[seat], room_for(1, rows))
    return [style.table(rows, align="ll")] if rows else []


def ending(outcome: Outcome, as_if_over: bool = False) -> str:
    """Return a heading for the scores of `outcome`, which says in which round and why it ended."""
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
