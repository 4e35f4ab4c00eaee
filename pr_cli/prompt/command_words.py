"""The words that a person may type at the prompt and that are not moves.

Each word has an English id, such as `undo`, and a name in each language. The prompt carries out
`COMMANDS` itself. `PLACING_WORDS` and `auto` stand for moves.
"""

import re

from pr_cli.text.vocabulary import key_of, things_called
from pr_cli.util.language import pgettext

COMMANDS = (
    *("help", "board", "score", "menu", "hint", "rules", "write"),
    *("history", "undo", "fix", "quit"),
)
# The start of one of these counts only if it fits nothing else, so "s" is enough for the settler.
YIELDING_COMMANDS = ("score", "menu", "write", "history", "fix")
COMMANDS_WITH_ARGUMENT = ("help", "board", "rules", "write", "history", "fix")
PLACING_WORDS = ("keep", "fill", "move")
COMMAND_WORDS = (*COMMANDS, *PLACING_WORDS, "auto")

_ALIASES = {"?": "help", "exit": "quit"}


def command_name(word: str) -> str:
    """Return the name of the command with the id `word`, in the current language."""
    return pgettext("command", word)


def with_command_id(text: str) -> str:
    """Return `text` with its first word replaced by an id, if that word names a command.

    The full name of a command counts in any language. Any other first word is left as it is.
    """
    first, rest = re.split(r"(?![^\s,;])", text.strip(), maxsplit=1)
    found = things_called(first, [("command", word) for word in COMMAND_WORDS])
    return (_ALIASES.get(first.lower()) or next(iter(found), first)) + rest


def _is_one_of(line: str, english: str, translation: str) -> bool:
    """Return whether `line` is the word `english`, its `translation`, or the initial of either."""
    return key_of(line) in {
        key_of(each) for word in (english, translation) for each in (word, word[0])
    }


def is_yes(line: str) -> bool:
    """Return whether `line` says yes, in English or in the current language."""
    return _is_one_of(line, "yes", pgettext("answer", "yes"))


def is_no(line: str) -> bool:
    """Return whether `line` says no, in English or in the current language."""
    return _is_one_of(line, "no", pgettext("answer", "no"))
