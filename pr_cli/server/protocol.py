"""What the server and its clients share: the protocol's version, its limits and its refusals.

`docs/wire.md` describes the messages.
"""

import re
from typing import Any

from pr_cli.util.fields import Field
from pr_cli.util.language import Translatable

PROTOCOL = 1  # the version, which a client states in its `hello`
PAGE, PERSON, BOT = CLIENTS = ("page", "person", "bot")  # the kinds of client
OPEN = "open"  # stands for an empty seat where a seat is named
TABLE_ID = "[a-z0-9]{16}"

HEARTBEAT = 30.0  # seconds of silence before a ping; its answer must come within half that time
MAX_MESSAGE = 16_384  # bytes in one message from a client
MESSAGES_A_SECOND = 20  # the rate that a client may keep up
MESSAGES_AT_ONCE = 100  # the longest burst
MAX_NAME = 24  # characters
MAX_CHAT = 500  # characters in one line of chat
MAX_TABLES = 500  # unfinished tables on one host
MAX_CONNECTIONS = 2_000
MAX_WATCHERS = 50  # connections without a seat at one table
MAX_NEWCOMERS = 10  # further ones while a seat is free; one more closes the oldest of these
MAX_CONNECTIONS_A_SEAT = 8
MAX_GAMES_ASKED = 50  # tables in one `games` request
AWAY_SECONDS = 60.0  # how long the maker and a player are gone before others may reassign the seat

BUSY = Translatable("the host is busy; try again in a moment")

Data = dict[str, Any]  # a JSON object


class Refused(Exception):  # noqa: N818 (the word of the protocol)
    """Raised to turn down a client's request, which then has changed nothing.

    `code` is for programs, and the message is for people.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def field_of(data: Data, key: str) -> Field:
    """Return the value at `key` of `data` as a Field, whose checks name `key` in their errors."""
    return Field(data.get(key), key)


def is_table_id(text: str) -> bool:
    return re.fullmatch(TABLE_ID, text) is not None


def one_line(text: str, longest: int) -> str:
    """Return `text` without unprintable characters, and with single spaces between its words.

    This cleans a name or a line of chat. Raise Refused if the result is empty or has more than
    `longest` characters.
    """
    line = " ".join("".join([c for c in text if c.isprintable() or c.isspace()]).split())
    if not line:
        raise Refused("text", Translatable("type something first"))
    if len(line) > longest:
        raise Refused("text", Translatable("that is longer than {most} characters", most=longest))
    return line
