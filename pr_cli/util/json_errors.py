"""Why a text is not JSON, in the words of someone who typed it."""

import json
import re

from pr_cli.util.spelling import quoted

_CURLY = "[\u201c\u201d\u201e\u00ab\u00bb]"
_SPACE = " \t\r\n"
# By what stands where the parser stopped.
_SLIPS = {
    "['\u2018\u2019]": 'text needs straight double quotes ("), not single ones',
    "//|/\\*|#": "comments are not allowed",
    "True|False|None": "write true, false and null in lower case, and null for None",
    "[\u2010-\u2015\u2212]": "a long dash stands for a minus (-)",
    f"(?![{_SPACE}])[\\s\u200b]": "a no-break or other special space; type a plain one",
}
# By how Python's message begins.
_CAUSES = {
    "Expecting ','": "a comma or a closing bracket is missing before {}",
    "Expecting ':'": "a colon is missing before {}",
    "Expecting property": "expected a key in double quotes, found {}",
    "Expecting value": "expected a value, such as a number or text in double quotes, found {}",
    "Extra data": "{} follows the end of the value",
    "Unterminated string": "the quote that opens here is never closed",
    "Invalid control": "a closing quote is missing, or the text holds a raw tab or line break",
    "Invalid \\": "a backslash in text has to be doubled",
}


def in_plain_words(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """The same error, at the place of its cause. It does not differ between Python versions."""
    cause, place = _trailing_comma(error) or _curly_quote(error) or (_cause(error), error.pos)
    return json.JSONDecodeError(cause, error.doc, place)


def _trailing_comma(error: json.JSONDecodeError) -> tuple[str, int] | None:
    """Python points at the bracket, or from 3.13 on at the comma."""
    comma = len(error.doc[: error.pos].rstrip(_SPACE)) - 1
    comma = error.pos if "trailing comma" in error.msg else max(comma, 0)
    if found := re.compile(f",[{_SPACE}]*([]}}])").match(error.doc, comma):
        return f"remove the comma after the last item, before the {found[1]}", comma
    return None


def _curly_quote(error: json.JSONDecodeError) -> tuple[str, int] | None:
    """They are fine within a text, so they get the blame only if straight ones do better."""
    found = re.compile(f"[^\n]*?({_CURLY})").match(error.doc, error.pos - error.colno + 1)
    if not found:
        return None
    try:
        json.loads(re.sub(_CURLY, '"', error.doc))
    except json.JSONDecodeError as later:
        if later.pos <= error.pos:
            return None
    except (ValueError, RecursionError):
        return None
    return f'a curly quote ({found[1]}) stands for a straight one (")', found.start(1)


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if not rest:
        return "it ends too soon, perhaps for want of a closing bracket"
    if not error.msg.startswith("Invalid"):
        for slip, cause in _SLIPS.items():
            if re.match(slip, rest):
                return cause
    found = quoted(rest[:20].partition("\n")[0])
    causes = (cause for start, cause in _CAUSES.items() if error.msg.startswith(start))
    return next(causes, "cannot read {}").format(found)
