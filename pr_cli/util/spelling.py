"""Reading ids as people type them, and quoting their text back to them."""

from collections.abc import Iterable

_MAX_QUOTED_LENGTH = 60
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_ZERO_WIDTH = "\ufeff\u200b\u2060"
_SEPARATORS = str.maketrans(
    dict.fromkeys(f"_{_DASHES}{_ZERO_WIDTH}", " ") | {"\N{SOFT HYPHEN}": ""}
)


def canonical(text: str) -> str:
    """Return `text` in lower case, with one "-" for each run of spaces, dashes and underscores.

    Texts that differ only in those ways then compare equal. Separators at either end are dropped.
    """
    return "-".join(text.lower().translate(_SEPARATORS).split())


def quoted(value: object) -> str:
    """Return the repr of `value` for an error message, cut short if it is long."""
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # nested too deeply, or an int of too many digits
        return f"an oversized {type(value).__name__}"
    return text if len(text) <= _MAX_QUOTED_LENGTH else text[: _MAX_QUOTED_LENGTH - 3] + "..."


def nearest(text: str, choices: Iterable[str]) -> str | None:
    """Return the item of `choices` that is most like `text`, or None if no item is close."""
    from difflib import get_close_matches

    by_spelling = {canonical(choice): choice for choice in choices}
    matches = get_close_matches(canonical(text[:_MAX_QUOTED_LENGTH]), by_spelling, n=1)
    return by_spelling[matches[0]] if matches else None


def suggestion(text: str, choices: Iterable[str]) -> str:
    """Return "; did you mean ...?" with the item of `choices` that is most like `text`.

    Return "" if no item is close.
    """
    match = nearest(text, choices)
    return f"; did you mean {match!r}?" if match else ""
