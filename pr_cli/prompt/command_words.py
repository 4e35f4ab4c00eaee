"""The words of the prompt that are not moves."""

import re

from pr_cli.text.vocabulary import key_of, things_called
from pr_cli.util.language import pgettext

# Only these answer to the start of their ids: with more, a prefix in someone's file of moves that
# has always had one meaning would get two.
COMMANDS = ("help", "board", "hint", "rules", "undo", "quit")
FULL_COMMANDS = ("score", "menu", "write")
PLACING_WORDS = ("keep", "fill", "move")
COMMAND_WORDS = (*COMMANDS, *FULL_COMMANDS, *PLACING_WORDS, "auto")

_ALIASES = {"?": "help", "exit": "quit"}


def command_name(word: str) -> str:
    return pgettext("command", word)


def with_command_id(text: str) -> str:
    """The text with an id for its first word, if that is a command in any language."""
    first, rest = re.split(r"(?![^\s,;])", text.strip(), maxsplit=1)
    found = things_called(first, [("command", word) for word in COMMAND_WORDS])
    return (_ALIASES.get(first.lower()) or next(iter(found), first)) + rest


def _is_one_of(line: str, english: str, own: str) -> bool:
    return key_of(line) in {key_of(each) for word in (english, own) for each in (word, word[0])}


def is_yes(line: str) -> bool:
    return _is_one_of(line, "yes", pgettext("answer", "yes"))


def is_no(line: str) -> bool:
    return _is_one_of(line, "no", pgettext("answer", "no"))
