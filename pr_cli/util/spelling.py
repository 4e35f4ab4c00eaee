"""Reading ids as people type them, and quoting their text back to them."""

from collections.abc import Iterable

_QUOTE_LIMIT = 60
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_UNSEEN = "\ufeff\u200b\u2060"
_SEPARATORS = str.maketrans(dict.fromkeys(f"_{_DASHES}{_UNSEEN}", " ") | {"\N{SOFT HYPHEN}": ""})


def canonical(text: str) -> str:
    """One spelling for all that differ only in case, spacing, and any dash, `_` or space."""
    return "-".join(text.lower().translate(_SEPARATORS).split())


def quoted(value: object) -> str:
    """A value for an error message: short, on one line, and with control characters escaped."""
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # nested too deeply, or an int of too many digits
        return f"an oversized {type(value).__name__}"
    return text if len(text) <= _QUOTE_LIMIT else text[: _QUOTE_LIMIT - 3] + "..."


def nearest(text: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_spelling = {canonical(choice): choice for choice in choices}
    matches = get_close_matches(canonical(text[:_QUOTE_LIMIT]), by_spelling, n=1)
    return by_spelling[matches[0]] if matches else None


def suggestion(text: str, choices: Iterable[str]) -> str:
    """The end of an error message that names the nearest choice, if any is near."""
    match = nearest(text, choices)
    return f"; did you mean {match!r}?" if match else ""
