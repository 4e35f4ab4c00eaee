"""What passes between an isolated bot's process and ours. Compiled, since each decision does.

We send *calls*: the name of a method of the child, with its arguments. The child answers in lines,
since we must not unpickle what a bot may have written. A decision's line has the nanoseconds that
the bot took, whether the child is going on, and the reply, as in `1200 + place corn`. The reply is
bare if it is one plain move or `auto`, and else JSON. Any other line is a JSON object.

The child follows the game on a copy of its own, so a question has only the moves and tiles since
the last one. Most of a game's time would then go on waking the two processes in turn. So where a
seat has several decisions in a row, as when it places colonists, the child may *run ahead*: it
sends each answer at once, plays it on its copy, and goes on to the next decision unasked.
"""

import json
import marshal
import os
from time import perf_counter_ns
from typing import Any, BinaryIO, Final

from pr_cli.api.following import Follower
from pr_cli.api.notation import MOVES, IllegalMove
from pr_cli.seats.base import Choose, Fault
from pr_cli.table.replies import read_reply

_TEXTS: Final[dict[object, bytes]] = {text: text.encode() for text in [*MOVES.values(), "auto"]}
REPLIES: Final[dict[bytes, object]] = {text: reply for reply, text in _TEXTS.items()}
_SIZE_BYTES: Final = 4  # before each call, for its length
_MARSHAL_VERSION: Final = 2  # the last that does not look for repeated objects, which takes time


def call_bytes(call: tuple[Any, ...]) -> bytes:
    """Return `call`, which holds only plain data, as it is sent."""
    data = marshal.dumps(call, _MARSHAL_VERSION)
    return len(data).to_bytes(_SIZE_BYTES) + data


def read_call(stream: BinaryIO) -> Any:
    """Return the next call in `stream`. Its end is an EOFError."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(_SIZE_BYTES))))


def write_line(descriptor: int, line: bytes) -> None:
    """Write all of `line` to the file `descriptor`."""
    while line:
        line = line[os.write(descriptor, line) :]


def answer_decisions(
    choose: Choose, follower: Follower, time_left: float | None, runs_ahead: bool, descriptor: int
) -> None:
    """Write to `descriptor` what `choose` answers to the decision that `follower` is at.

    With `runs_ahead`, the seat's decisions that come right after it are answered too.
    """
    goes_on = True
    while goes_on:
        asked = perf_counter_ns()
        reply = choose(follower.view(time_left))
        taken = perf_counter_ns() - asked
        is_in_time = time_left is None or taken < time_left * 1e9
        goes_on = runs_ahead and is_in_time and follower.play_ahead(reply)
        write_line(descriptor, b"%d %b %b\n" % (taken, b"+" if goes_on else b".", _text_of(reply)))


def _text_of(reply: object) -> bytes:
    text = _TEXTS.get(reply) if isinstance(reply, str) else None
    if text is not None:
        return text
    try:
        items, note = read_reply(reply)
    except IllegalMove as refusal:
        raise Fault("illegal", str(refusal)) from None
    return json.dumps({"move": items, "note": note}).encode()
