"""Plain text for a terminal: escaping users' words, widths, plurals, lists and wrapping."""

import re
import sys
from collections.abc import Iterable, Sequence

import click

WIDTH = 80  # columns of a line
NAME_WIDTH = 16  # columns for a seat's name
WHOLE_NAME = 32  # columns for a name that has a line to itself

_TAB_AND_NEWLINE = ("\t", "\n")
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


def safe(text: str, multiline: bool = False) -> str:
    """Return `text` with its control characters escaped, so that it cannot steer a terminal.

    With `multiline`, tabs and newlines are kept.
    """
    if text.isprintable():
        return text
    kept = _TAB_AND_NEWLINE if multiline else ()
    return "".join([c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text])


def width_of(text: str) -> int:
    """Return the number of columns that the one line `text` takes on a terminal."""
    text = click.unstyle(text)
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def clipped(text: str, width: int = NAME_WIDTH) -> str:
    """Return a user's `text`, escaped, and cut to `width` columns if it is wider.

    A `~` replaces its middle, since names often differ only at the end.
    """
    text = safe(text)
    shown, kept = text, min(len(text), width)
    while width_of(shown) > width:
        kept -= 1
        shown = f"{text[: kept - kept // 2]}~{text[len(text) - kept // 2 :]}"
    return shown


def seat_label(seat: int, name: str, width: int = NAME_WIDTH) -> str:
    """Return a label such as "P2 greedy" for `seat`, with `name` cut to `width` columns."""
    return f"P{seat + 1} {clipped(name, width)}".rstrip()


def plural(count: int, noun: str) -> str:
    """Return `count` with the English `noun`, as in "1 game" and "1,000 games"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listing(items: Iterable[str]) -> str:
    """Return `items` joined as in "a, b and c", always in English."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def command_line(*arguments: object) -> str:
    """Return the pr-cli command with `arguments`, quoted so that it can be pasted into a shell.

    It is one line, with no control characters.
    """
    return " ".join(["pr-cli", *(_shell_word(str(argument)) for argument in arguments)])


def operand(path: object) -> str:
    """Return `path`, a file name or a bot's spelling, so that it cannot be taken for an option.

    A name that starts with "-" gets "./" in front. A lone "-", which means stdin, stays as it is.
    """
    text = str(path)
    return f"./{text}" if text.startswith("-") and text != "-" else text


def _shell_word(text: str) -> str:
    """Return `text` quoted as one word for this system's shell."""
    import shlex

    if sys.platform == "win32":  # Only double quotes work in all of its shells.
        is_plain = re.fullmatch(r"[\w./\\:=+-]+", text)
        return text if is_plain else '"{}"'.format(safe(text).replace('"', '""'))
    if text.isprintable():
        return shlex.quote(text)
    plain = [c if c.isprintable() and c not in "\\'" else _shell_escape(c) for c in text]
    return f"$'{''.join(plain)}'"


def _shell_escape(character: str) -> str:
    """Return the bytes of `character` as octal escapes, for a shell's `$'...'` quotes.

    Python reads a byte of a file name that is not UTF-8 as a surrogate, which becomes that byte
    again.
    """
    errors = "surrogateescape" if "\udc80" <= character <= "\udcff" else "surrogatepass"
    return "".join([f"\\{byte:03o}" for byte in character.encode(errors=errors)])


def wrapped(text: str, width: int = WIDTH, indent: str = "") -> str:
    """Return the plain `text` wrapped to `width`, with `indent` before each line but the first.

    A line never breaks between a one-digit count and its noun, as in "2 corn", or within "corn x2".
    """
    if len(text) <= width:
        return text
    import textwrap

    tied = re.sub(r"(?<=\b\d) | (?=x\d)", _NO_BREAK_SPACE, text)
    lines = textwrap.fill(tied, width, subsequent_indent=indent, break_on_hyphens=False)
    return lines.replace(_NO_BREAK_SPACE, " ")


def are_separable(items: Iterable[str]) -> bool:
    """Return whether `items` stay distinct in a list, as no item has a comma or a semicolon."""
    return not any(mark in item for item in items for mark in ",;")


def folded(items: Sequence[str], width: int, mark: str = ",") -> str:
    """Return the plain `items` joined by `mark` and a space, on lines of at most `width`.

    Lines break between items, and within an item only if it is too long for a line.
    """
    lines: list[str] = []
    for item in [*(item + mark for item in items[:-1]), *items[-1:]]:
        if lines and len(lines[-1]) + 1 + len(item) <= width:
            lines[-1] += f" {item}"
        else:
            lines += wrapped(item, width).split("\n")
    return "\n".join(lines)
