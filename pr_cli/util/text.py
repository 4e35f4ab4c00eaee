"""Plain text: users' words made safe, plurals, lists and wrapping."""

import re
import sys
from collections.abc import Iterable, Sequence

import click

WIDTH = 80
NAME_WIDTH = 16
WHOLE_NAME = 32  # where a name has a line to itself

_LINE_BREAKS = ("\t", "\n")
_TIE = "\N{NO-BREAK SPACE}"


def safe(text: str, multiline: bool = False) -> str:
    """The text with its control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    kept = _LINE_BREAKS if multiline else ()
    return "".join([c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text])


def width_of(text: str) -> int:
    """The columns that one line takes on a terminal."""
    text = click.unstyle(text)
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def clipped(text: str, width: int = NAME_WIDTH) -> str:
    """A user's text made safe, and cut in the middle if need be: names often differ at the end."""
    text = safe(text)
    shown, kept = text, min(len(text), width)
    while width_of(shown) > width:
        kept -= 1
        shown = f"{text[: kept - kept // 2]}~{text[len(text) - kept // 2 :]}"
    return shown


def seat_label(seat: int, name: str, width: int = NAME_WIDTH) -> str:
    """For example "P2 greedy"."""
    return f"P{seat + 1} {clipped(name, width)}".rstrip()


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listing(items: Iterable[str]) -> str:
    """For example "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def command_line(*arguments: object) -> str:
    """A pr-cli command that can be pasted into a shell. It is one line, and safe to show."""
    return " ".join(["pr-cli", *(_shell_word(str(argument)) for argument in arguments)])


def operand(path: object) -> str:
    """Return `path`, a file or a seat, as a word that no command takes for an option."""
    text = str(path)
    return f"./{text}" if text.startswith("-") and text != "-" else text


def _shell_word(text: str) -> str:
    import shlex

    if sys.platform == "win32":  # Its shells know double quotes alone.
        is_plain = re.fullmatch(r"[\w./\\:=+-]+", text)
        return text if is_plain else '"{}"'.format(safe(text).replace('"', '""'))
    if text.isprintable():
        return shlex.quote(text)
    plain = [c if c.isprintable() and c not in "\\'" else _shell_escape(c) for c in text]
    return f"$'{''.join(plain)}'"


def _shell_escape(character: str) -> str:
    """Its bytes. In a file's name, one that is not UTF-8 comes to us as a surrogate."""
    errors = "surrogateescape" if "\udc80" <= character <= "\udcff" else "surrogatepass"
    return "".join([f"\\{byte:03o}" for byte in character.encode(errors=errors)])


def wrapped(text: str, width: int = WIDTH, indent: str = "") -> str:
    """Plain text folded at spaces, but not within "2 corn". `indent` goes before later lines."""
    if len(text) <= width:
        return text
    import textwrap

    tied = re.sub(r"(?<=\b\d) | (?=x\d)", _TIE, text)
    lines = textwrap.fill(tied, width, subsequent_indent=indent, break_on_hyphens=False)
    return lines.replace(_TIE, " ")


def are_separable(items: Iterable[str]) -> bool:
    """Whether a reader could still tell the items apart if commas stood between them."""
    return not any(mark in item for item in items for mark in ",;")


def folded(items: Sequence[str], width: int, mark: str = ",") -> str:
    """Plain items joined with a mark, on lines that break between items where they can."""
    lines: list[str] = []
    for item in [*(item + mark for item in items[:-1]), *items[-1:]]:
        if lines and len(lines[-1]) + 1 + len(item) <= width:
            lines[-1] += f" {item}"
        else:
            lines += wrapped(item, width).split("\n")
    return "\n".join(lines)
