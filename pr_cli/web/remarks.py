"""What a replay says besides the moves: bots' notes, faults, mistakes and the result."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from jinja2.utils import htmlsafe_json_dumps

from pr_cli.logs.games import LoggedGame
from pr_cli.text.winner import result_summary
from pr_cli.util.text import safe

if TYPE_CHECKING:
    from pr_cli.coach.analysis import Mistake

_BYTES_FOR_NOTES = 400_000
_FAULT_LENGTH = 1_000


def remarks(logged: LoggedGame, mistakes: Iterable[Mistake]) -> dict[int, list[tuple[str, str]]]:
    """The kind and the text of each remark, by the number of moves made before it."""
    found: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
    for made, note in _notes(logged).items():
        found[made].append(("note", note))
    for mistake in mistakes:
        played, better = map("; ".join, mistake.contrast)
        text = f"“{played}” cost {mistake.lost:.0%} in winning chance. Better: “{better}”."
        found[mistake.number].append(("mistake", text))
    for fault in logged.faults:
        message = safe(fault.message[-_FAULT_LENGTH:], multiline=True)
        text = f"P{fault.seat + 1} forfeits ({fault.kind}), and greedy plays on.\n{message}"
        found[fault.moves].append(("fault", text.rstrip()))
    finished = logged.outcome.finished
    result = result_summary(logged.outcome, logged.names) if finished else "The log ends here."
    found[len(logged.moves)].append(("result", result))
    return found


def _notes(logged: LoggedGame) -> dict[int, str]:
    """The longest are cut, until all of them fit into their share of the page."""
    notes = {
        made: safe(move.note, multiline=True)
        for made, move in enumerate(logged.moves, 1)
        if move.note
    }
    longest = max(map(len, notes.values()), default=0)
    while longest > 1 and len(htmlsafe_json_dumps(list(notes.values()))) > _BYTES_FOR_NOTES:
        longest = longest * 3 // 4
        notes = {
            made: note if len(note) <= longest else f"{note[: longest - 1]}…"
            for made, note in notes.items()
        }
    return notes
