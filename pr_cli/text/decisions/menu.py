"""The menu, which is a numbered table of the legal moves.

A move's number is its place in the list of legal moves, even where the rows are sorted otherwise.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pr_cli.api.legal_moves import legal_moves
from pr_cli.api.names import move_name, place_name
from pr_cli.api.notation import CODES, Move
from pr_cli.core import builder, draft, mayor, moves
from pr_cli.core.state import State
from pr_cli.text.board.tables import circles, price_of
from pr_cli.text.decisions.move_effects import effect_with_circles
from pr_cli.util.language import _, pgettext
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import fitted, side_by_side
from pr_cli.util.text import WIDTH, width_of


class _Row(NamedTuple):
    """One move of a menu, with the number to type and any figures, such as its price."""

    number: str
    move: Move
    figures: Sequence[object] = ()


class _Menu(NamedTuple):
    """The rows of a menu, with the `headers` and the alignment of the columns of figures."""

    rows: list[_Row]
    headers: Sequence[str] = ()
    align: str = ""


def _target(move: Move) -> int:
    """Return the number of the building, tile or good that `move` acts on."""
    return moves.target_of(CODES[move])


def _purchases(state: State, rows: list[_Row], is_brief: bool) -> _Menu:
    """Return the builder's menu: `rows` with each building's price, points and copies left.

    Unless `is_brief`, a discounted price is shown as a sum, such as "5-2=3".
    """

    def figures(building: int) -> list[object]:
        cost, price = state.ruleset.cost[building], price_of(state, building)
        due = price if is_brief or price == cost else f"{cost}-{cost - price}={price}"
        return [due, state.ruleset.vp[building], state.copies_left(building)]

    rows = [
        _Row(number, move, figures(_target(move)) if move.building else [""] * 3)
        for number, move, _figures in rows
    ]
    return _Menu(rows, [_("price"), _("VP"), pgettext("copies", "left")], "rrr")


def _picks(state: State, rows: list[_Row]) -> _Menu:
    """Return the draft's menu: `rows` with each building's cost and points, cheapest first."""
    cost, vp = state.ruleset.cost, state.ruleset.vp
    rows = [row._replace(figures=[cost[_target(row.move)], vp[_target(row.move)]]) for row in rows]
    return _Menu(sorted(rows, key=lambda row: cost[_target(row.move)]), [_("cost"), _("VP")], "rr")


def _places(state: State, rows: list[_Row], is_brief: bool, style: Style) -> _Menu:
    """Return the mayor's menu: `rows` with each place's circles now and before this phase.

    Where both a colonist and a noble can go to a place, their two rows become one with two numbers.
    """
    by_place: dict[int, list[_Row]] = {}
    for row in rows:
        by_place.setdefault(_target(row.move), []).append(row)
    has_column = len(by_place) < len(rows) and not is_brief
    merged = [
        _Row(
            "/".join([row.number for row in (sorts if is_brief else sorts[:1])]),
            sorts[0].move,
            [
                *([style.paint(sorts[1].number, bold=True)] if has_column else []),
                circles(state.player, place),
                circles(state.stood or state.player, place),
            ],
        )
        for place, sorts in by_place.items()
    ]
    headers = [*([pgettext("column", "noble")] if has_column else []), _("now"), _("was")]
    return _Menu(merged, headers, "rll" if has_column else "ll")


def _menu_of(state: State, style: Style, is_brief: bool) -> _Menu:
    rows = [_Row(str(number), move) for number, move in enumerate(legal_moves(state), 1)]
    if state.step is builder.BUY:
        return _purchases(state, rows, is_brief)
    if state.step is draft.PICK:
        return _picks(state, rows)
    return _places(state, rows, is_brief, style) if state.step is mayor.STAFF else _Menu(rows)


def menu(state: State, style: Style = PLAIN) -> str:
    """Return a table of the legal moves in `state`, with what each costs or earns."""
    rows, figures, align = _menu_of(state, style, is_brief=False)
    headers = ["#", _("move"), *figures, _("effect")] if figures else []
    cells = [
        [
            style.paint(number, bold=True),
            move_name(move),
            *map(str, row),
            effect_with_circles(state, move),
        ]
        for number, move, row in rows
    ]
    return style.table(fitted(cells, headers), headers, f"rl{align}l", is_ruled=False)


def brief_menu(state: State, style: Style = PLAIN) -> str:
    """Return the legal moves in `state` in two columns and with no effects, for a low screen.

    If the two columns would be too wide, it returns the full `menu`.
    """
    rows, figures, align = _menu_of(state, style, is_brief=True)
    digits = max(len(row.number) for row in rows)

    def label(number: str, move: Move) -> str:
        name = place_name(_target(move)) if figures and move != "pass" else move_name(move)
        return f"{style.paint(number.rjust(digits), bold=True)} {name}"

    cells = side_by_side([[label(number, move), *row] for number, move, row in rows])
    headers = ["#".rjust(digits), *figures] * 2 if figures else []
    shown = style.table(cells, headers, f"l{align}" * 2, is_ruled=False)
    if max(map(width_of, shown.split("\n"))) > WIDTH:
        return menu(state, style)
    return f"{shown}\n{style.paint(_('Type menu to see what each does.'), dim=True)}"
