"""What both ends of a socket agree on: the version, the limits and refusals."""

import re
from typing import Any

from pr_cli.util.fields import Field
from pr_cli.util.language import Translatable

PROTOCOL = 1
PAGE, PERSON, BOT = CLIENTS = ("page", "person", "bot")
OPEN = "open"
TABLE_ID = "[a-z0-9]{16}"

HEARTBEAT = 30.0  # seconds of silence before a ping, which then has half as long to be answered
MAX_MESSAGE = 16_384  # bytes, from a client
MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 100
MAX_NAME = 24
MAX_CHAT = 500
MAX_TABLES = 500  # that are unfinished
MAX_CONNECTIONS = 2_000
MAX_WATCHERS = 50  # of one table
MAX_CONNECTIONS_A_SEAT = 8

Data = dict[str, Any]


class Refused(Exception):  # noqa: N818 (the word of the protocol)
    """A request has changed nothing. Programs go by the code, and people read the message."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def field_of(data: Data, key: str) -> Field:
    return Field(data.get(key), key)


def is_table_id(text: str) -> bool:
    return re.fullmatch(TABLE_ID, text) is not None


def one_line(text: str, longest: int) -> str:
    """A name or a line of chat, less all that does not print."""
    line = " ".join("".join([c for c in text if c.isprintable() or c.isspace()]).split())
    if not line:
        raise Refused("text", Translatable("type something first"))
    if len(line) > longest:
        raise Refused("text", Translatable("that is longer than {most} characters", most=longest))
    return line
