"""What a replay says besides the moves: bots' notes, faults and the result."""

from collections import defaultdict

from jinja2.utils import htmlsafe_json_dumps

from pr_cli.logs.games import LoggedGame
from pr_cli.text.story.winner import verdict_on
from pr_cli.util.language import _
from pr_cli.util.text import safe
from pr_cli.web.table.components import player_mark

_MAX_BYTES_OF_NOTES = 400_000
_MAX_FAULT_LENGTH = 1_000


def _remark(kind: str, words: str = "", quoted: str = "") -> dict[str, str]:
    """Return a remark of one `kind`, with our own `words` and the `quoted` text of a bot.

    `kind` is "note", "fault" or "result". A page replaces each `player_mark` in the words with a
    name, and never in the quoted text.
    """
    return {"kind": kind, "words": words, "quoted": quoted}


def remarks(logged: LoggedGame) -> dict[int, list[dict[str, str]]]:
    """Return the remarks on `logged`, by the number of moves that were made before them."""
    found: defaultdict[int, list[dict[str, str]]] = defaultdict(list)
    for made, note in _notes(logged).items():
        found[made].append(_remark("note", quoted=note))
    for fault in logged.faults:
        message = safe(fault.message[-_MAX_FAULT_LENGTH:], multiline=True)
        words = _(
            "{player} forfeits ({kind}), and greedy plays on in its place.",
            player=player_mark(fault.seat),
            kind=fault.kind,
        )
        found[fault.moves].append(_remark("fault", words, f"\n{message}".rstrip()))
    outcome = logged.outcome
    result = verdict_on(outcome, player_mark) if outcome.finished else _("The log ends here.")
    found[len(logged.moves)].append(_remark("result", result))
    return found


def _notes(logged: LoggedGame) -> dict[int, str]:
    """Return the bots' notes in `logged`, by move number.

    The longest notes are cut short until all of them together fit in `_MAX_BYTES_OF_NOTES`.
    """
    notes = {
        made: safe(move.note, multiline=True)
        for made, move in enumerate(logged.moves, 1)
        if move.note
    }
    longest = max(map(len, notes.values()), default=0)
    while longest > 1 and len(htmlsafe_json_dumps(list(notes.values()))) > _MAX_BYTES_OF_NOTES:
        longest = longest * 3 // 4
        notes = {
            made: note if len(note) <= longest else f"{note[: longest - 1]}…"
            for made, note in notes.items()
        }
    return notes
