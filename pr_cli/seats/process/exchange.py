"""The protocol between us, the parent, and the child process that runs an isolated bot.

Isolation has to cost little even for a bot that answers in microseconds, and the child can be
neither trusted nor shown any secret. `isolated.py` and `asker.py` are the parent's side, and
`isolated_child.py` is the child's. This module is compiled, since every decision passes through it.

We send *calls*: the name of a method of the child and its arguments, in `marshal` format. The child
answers in lines of text, since it is not safe to unpickle what a bot may have written. The answer
to a decision has three parts, as in `1200 + place corn`:

- the nanoseconds that the bot took;
- `+` if the child is running ahead, as described below, and `.` if it waits for the next call;
- the reply: as it is if it is one plain move or `auto`, and otherwise as a JSON object.

Every other answer, and every report of a fault, is a line with just a JSON object.

Sending a position for each decision would be slow. So the child keeps its own copy of the game, and
a `decide` call has only the *news*: the moves made and tiles turned up since the last one. Most of
the remaining time would go on waking the two processes in turn. So when a seat has several
decisions in a row, as when it places colonists, the child may *run ahead*: it sends each answer,
plays it on its copy, and goes on to the next decision without being asked.

The copy must stay in step with the real game. So the child runs ahead only after a single legal
move that came in time, and we allow it only if we are sure to play every reply. We still check,
time and log each answer on its own, so a game is the same with and without running ahead.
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

# The replies that are sent as they are, each with its bytes. `REPLIES` is the reverse mapping.
_TEXTS: Final[dict[object, bytes]] = {text: text.encode() for text in [*MOVES.values(), "auto"]}
REPLIES: Final[dict[bytes, object]] = {text: reply for reply, text in _TEXTS.items()}
_SIZE_BYTES: Final = 4  # each call begins with its length, in this many bytes
_MARSHAL_VERSION: Final = 2  # later versions spend time on looking for repeated objects


def call_bytes(call: tuple[Any, ...]) -> bytes:
    """Return the bytes to send for `call`, a method's name and its arguments of plain data."""
    data = marshal.dumps(call, _MARSHAL_VERSION)
    return len(data).to_bytes(_SIZE_BYTES) + data


def read_call(stream: BinaryIO) -> Any:
    """Return the next call in `stream`. Raise EOFError at the end of the stream."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(_SIZE_BYTES))))


def write_line(descriptor: int, line: bytes) -> None:
    """Write all of `line` to the file `descriptor`."""
    while line:
        line = line[os.write(descriptor, line) :]


def answer_decisions(
    choose: Choose, follower: Follower, time_left: float | None, runs_ahead: bool, descriptor: int
) -> None:
    """Ask the bot `choose` for the decision that `follower` is at, and send the parent its answer.

    `follower` holds the child's copy of the game. The answer is written to the file `descriptor`.
    With `runs_ahead`, go on while the same seat has the next decision too, and the bot's replies
    are single legal moves that come in time. Each answer may take `time_left` seconds.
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
    """Return `reply` as it stands in an answer. Raise Fault if it is not a reply at all."""
    text = _TEXTS.get(reply) if isinstance(reply, str) else None
    if text is not None:
        return text
    try:
        items, note = read_reply(reply)
    except IllegalMove as refusal:
        raise Fault("illegal", str(refusal)) from None
    return json.dumps({"move": items, "note": note}).encode()
