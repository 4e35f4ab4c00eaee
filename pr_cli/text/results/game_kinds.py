"""Describing a kind of game, which is its number of players, its rules and its position."""

import json
from functools import lru_cache
from typing import Any, Final

from pr_cli.api.rules import Rules, format_of, write_rules
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.logs.game_kinds import GameKind
from pr_cli.text.phrases import rule_words
from pr_cli.util.language import ENGLISH, _, in_language

KIND_COLUMNS: Final = ("players", "rules", "format", "position", "kind")


def rules_line(rules: Rules) -> str:
    """Describe `rules` in one line, such as "base buildings, nobles, cost.harbor=9".

    The line names any chosen buildings and an earlier format, so different rules never share one.
    """
    buildings, *others = rule_words(rules)
    if not isinstance(rules.buildings, str):
        buildings += f" ({', '.join(rules.buildings)})"
    rulings = _("the rulings of format {number}", number=format_of(rules))
    if format_of(rules) < NEWEST_FORMAT and rulings not in others:
        others.append(rulings)
    return ", ".join([buildings, *others])


def kind_line(kind: GameKind) -> str:
    """Describe `kind` in one line. The line is always in English, like the standings it heads."""
    with in_language(ENGLISH):
        line = f"{kind.players} players, {rules_line(kind.rules)}"
    return f"{line}, from position {kind.position}" if kind.position else line


@lru_cache(maxsize=64)
def kind_data(kind: GameKind) -> dict[str, Any]:
    """Return `kind` as a JSON object with the keys in `KIND_COLUMNS`.

    The result is cached and shared between callers, so do not change it.
    """
    values = kind.players, write_rules(kind.rules), kind.format, kind.position, kind_line(kind)
    return dict(zip(KIND_COLUMNS, values, strict=True))


@lru_cache(maxsize=64)
def kind_cells(kind: GameKind) -> tuple[object, ...]:
    """Return `kind` as one CSV cell for each of `KIND_COLUMNS`, with its rules as JSON text."""
    data = kind_data(kind)
    return tuple((data | {"rules": json.dumps(data["rules"], separators=(",", ":"))}).values())
