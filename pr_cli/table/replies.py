"""Reading a seat's reply in any of its forms. Whether it is legal is not checked here."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pr_cli.api.notation import IllegalMove
from pr_cli.util.files import parse_json, why_not_json
from pr_cli.util.language import Translatable
from pr_cli.util.spelling import canonical, quoted

MAX_REPLY_BYTES = 65_536
MAX_NOTE_LENGTH = 1_000
TOO_LONG = f"the reply is longer than {MAX_REPLY_BYTES:,} bytes"
_MAX_ITEMS = 200


class ParsedReply(NamedTuple):
    """A reply that has been read: its moves and shorthands as `items`, and a bot's `note`.

    Each item is spelled as `canonical` spells it.
    """

    items: list[str]
    note: str | None


def read_reply(reply: object) -> ParsedReply:
    """Return the items and the note of `reply`, or raise IllegalMove if it has no valid form.

    A reply is a text, a list of texts, or a dict with either of those as its `move` and perhaps a
    `note`. A text may hold several items, between semicolons.
    """
    try:
        return _read(reply)
    except IllegalMove:
        raise
    except Exception as error:  # from a bot's own `__str__` or `__repr__`
        raise IllegalMove(f"the reply cannot be read: {error!r}") from None


def _read(reply: object) -> ParsedReply:
    move, note = reply, None
    if isinstance(reply, dict) and "move" in reply:
        move, note = reply["move"], reply.get("note")
    texts: Sequence[Any] = move if isinstance(move, list | tuple) else [move]
    if not all(isinstance(text, str) for text in texts):
        hint = "; does every path through choose() return a move?" if reply is None else ""
        raise IllegalMove(f"expected a move such as 'pass', found {quoted(reply)}{hint}")
    line = ";".join(texts)
    if len(line) > MAX_REPLY_BYTES or line.count(";") >= _MAX_ITEMS:
        raise IllegalMove(
            Translatable(
                "a reply has at most {moves} moves and {size} bytes",
                moves=_MAX_ITEMS,
                size=MAX_REPLY_BYTES,
            )
        )
    items = [item for item in map(canonical, line.split(";")) if item]
    if not items:
        raise IllegalMove(f"expected a move such as 'pass', found {quoted(reply)}")
    return ParsedReply(items, None if note is None else _note_text(note))


def _note_text(note: object) -> str:
    """Return `note` as text that fits a log: cut to the limit, and valid as UTF-8."""
    return str(note)[:MAX_NOTE_LENGTH].encode(errors="replace").decode()


def reply_in_line(line: str) -> object:
    """Return the reply in `line`, which a program has sent as JSON or as bare text."""
    if not line.startswith(("{", "[", '"')):
        return line
    try:
        return parse_json(line)
    except ValueError as error:
        reason = why_not_json(error) if isinstance(error, json.JSONDecodeError) else error
        raise IllegalMove(f"the reply {quoted(line)}: {reason}") from None


def moves_to_preview(reply: object) -> list[str] | None:
    """Return the moves whose previews a program asks for in `reply`, or None if it asks for none.

    A request is a dict with no `move`, whose `preview` is a text or a list of texts. Any other
    value for `preview` raises IllegalMove.
    """
    if not isinstance(reply, dict) or "preview" not in reply or "move" in reply:
        return None
    asked = reply["preview"]
    moves = asked if isinstance(asked, list) else [asked]
    if len(moves) > _MAX_ITEMS or not all(isinstance(move, str) for move in moves):
        raise IllegalMove(
            f"preview takes a move, or a list of up to {_MAX_ITEMS} moves, not {quoted(asked)}"
        )
    return moves


def text_of(line: bytes) -> str:
    """Decode a program's `line` as UTF-8, and strip it of space and of any byte order mark."""
    try:
        return line.decode().replace("\ufeff", "").strip()
    except UnicodeDecodeError:
        raise IllegalMove(f"the reply {quoted(line)} is not UTF-8") from None
