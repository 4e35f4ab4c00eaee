"""The coach's advice laid out for a terminal: ranked moves, mistakes and turning points."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from textwrap import indent

from pr_cli.api.names import move_name
from pr_cli.api.notation import Move
from pr_cli.coach.advice import Prospects
from pr_cli.coach.reasons import Explanation
from pr_cli.coach.turning_points import TurningPoint
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording import explanations
from pr_cli.coach.wording.explanations import Players
from pr_cli.coach.wording.reasons import reason_lines
from pr_cli.util.language import ENGLISH, _, current_language
from pr_cli.util.tables import table
from pr_cli.util.text import WIDTH, folded, wrapped

_MOVE_WIDTH = 28
_INDENT = "  "


def who_decides(player: str, decision: str | None) -> str:
    """Return the line that says that `player` decides.

    In English it adds the id of the `decision`, which bot authors need.
    """
    return (
        _("{player} decides:", player=player)
        if current_language() != ENGLISH
        else f"{player} decides ({decision}):"
    )


def ranking_table(rated: Mapping[Move, Prospects], legal: Sequence[str]) -> str:
    """Return a table of the `rated` moves, numbered by their places in `legal` as in the menu."""
    rows = [
        [legal.index(move) + 1, move_name(move), f"{chance:.0%}", explanations.margin_words(margin)]
        for move, (chance, margin) in rated.items()
    ]
    return table(rows, ["#", _("move"), _("chance to win"), _("final margin")], "rlrr")


def brief_moves(moves: Sequence[Move], width: int = 10_000) -> str:
    """Return `moves` as one phrase. A list of `place` moves is wrapped at `width`.

    `place` moves share one verb, as in "place corn x2, harbor". Other moves are joined by
    semicolons, and are not wrapped.
    """
    if not moves or moves[0].verb != "place":
        return "; ".join(map(move_name, moves)) or _("nothing more")
    verb = move_name(moves[0]).partition(" ")[0]
    places = Counter(move_name(move).partition(" ")[2] for move in moves)
    first, *others = [place + (f" x{n}" if n > 1 else "") for place, n in places.items()]
    return folded([f"{verb} {first}", *others], width)


def mistakes_table(
    mistakes: Sequence[tuple[str, int, Sequence[Move], Sequence[Move], float]],
) -> str:
    """Return a table of a bot's `mistakes`, in English.

    Each mistake is its game and move as text, its round, the moves played, the better moves, and
    the winning chance that was lost.
    """
    rows = [
        [where, round, *[brief_moves(m, _MOVE_WIDTH) for m in (played, better)], f"{lost:.0%}"]
        for where, round, played, better, lost in mistakes
    ]
    return table(rows, ["game:move", "round", "played", "better", "lost"], "rrllr")


def _block(title: str, lines: Iterable[str], depth: int) -> str:
    """Return `title` with `lines` indented below it, all wrapped and indented by `depth` steps."""
    margin = _INDENT * depth
    below = [wrapped(line, WIDTH - len(margin + _INDENT), _INDENT) for line in lines]
    text = [wrapped(title, WIDTH - len(margin), 2 * _INDENT), *[indent(b, _INDENT) for b in below]]
    return indent("\n".join(text), margin)


def preference(why: Explanation, players: Players) -> str:
    """Return why the champion prefers the better choice in `why` to the other one."""
    best, other = map(brief_moves, why.contrast)
    title = _("Why {best} rather than {other}, on average:", best=best, other=other)
    return _block(title, reason_lines(why, players), 0)


def mistake_reasons(mistake: Mistake, players: Players) -> str:
    """Return the choice that was played in `mistake`, the better one, and why that is better."""
    why = mistake.why
    assert why
    better, played = map(brief_moves, why.contrast)
    could, did = (explanations.estimate_words(each.prospects) for each in (why.better, why.other))
    blocks = [
        (_("Played: {move} ({estimate})", move=played, estimate=did), []),
        (_("Better: {move} ({estimate})", move=better, estimate=could), []),
        (_("With the better choice, on average:"), reason_lines(why, players)),
    ]
    return "\n".join([_block(title, lines, 1) for title, lines in blocks])


def turning_point(turn: TurningPoint, players: Players) -> str:
    """Return how the chances changed in `turn`, and what happened in the meantime."""
    title, lines = explanations.turn_words(turn, players), explanations.meanwhile(turn, players)
    return _block(f"{title} {_('In the meantime:')}" if lines else title, lines, 0)
