"""A hosted table as one client sees it. It prints nothing, and reads no keyboard."""

import getpass
import json
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple, Self

from pr_cli.api.notation import IllegalMove
from pr_cli.client.channel import Channel, Lost, Opened
from pr_cli.client.links import Link, keep_key, kept_key
from pr_cli.client.mirror import Mirror
from pr_cli.server import protocol
from pr_cli.server.keys import new_key
from pr_cli.server.protocol import Data, Refused, field_of, one_line
from pr_cli.table.replies import read_reply
from pr_cli.util.errors import InputError, UnfinishedError
from pr_cli.util.language import Translatable, _, current_language
from pr_cli.util.text import safe, seat_label

_LATE_SECONDS = 1.5  # after which an answer counts as late
_SIZE_MARGIN_BYTES = 100  # how far a request stays below the host's limit
_WAIT_SLICE_SECONDS = 0.5  # a wait with no limit is made of waits of this length


class MovedOnError(Exception):
    """The game has moved on, so the line that a person was typing is no longer wanted."""


class ChatLine(NamedTuple):
    """A line of the table's chat, or a notice from the host or from this client.

    `name` is None for a notice. `seat` is None if the line concerns no seat, as a watcher's does.
    """

    name: str | None
    seat: int | None
    text: str


class RemoteTable:
    """A client's connection to a hosted table, with all that the host has said about it.

    Use it in a `with` block. Its attributes change only during `wait` and the methods that send a
    request, and all its text is safe to print. `absent` lists the seats at which no one is present,
    `question` is the host's number for the present decision, and `problem` says why the table
    cannot go on, if it cannot. If `show_news` is set, an answer that is late gets a notice, and
    that function is called to print the `news` while the request waits.

    A table that cannot be reached at first, or cannot be understood, raises an InputError. One that
    goes away raises an UnfinishedError. A request that the host turns down raises Refused.
    """

    def __init__(self, link: Link, kind: str = protocol.PERSON, name: str | None = None) -> None:
        """Start to connect to the table at `link`. `kind` says whether a person or a bot is here.

        If this machine has the key of a seat for `name`, we return to that seat at once, so that
        the limit on watchers cannot keep us out.
        """
        self.link = link
        self.names: list[str] = []  # "" for an open seat
        self.absent: list[int] = []
        self.seat: int | None = None
        self.mirror: Mirror | None = None  # a new one after an undo
        self.question = 0
        self.deadline: float | None = None  # of the turn timer, by `time.monotonic`
        self.problem: str | None = None
        self.can_return = True  # whether it would be any use to join again
        self.news: list[ChatLine] = []  # The caller removes the lines that it has shown.
        self.show_news: Callable[[], None] | None = None
        self._chat: list[ChatLine] = []
        self._places = [link.url]  # for which our key is stored; the table's series comes second
        self._ids = count(1)
        self._connection = 0
        self._answer: Data = {}
        hello = {"type": "hello", "protocol": protocol.PROTOCOL, "client": kind}
        hello |= {"language": current_language(), "maker": link.maker_key}
        hello |= {"key": kept_key(link.url, name) if name else None}
        self._channel = Channel(f"{link.url}/socket", hello)

    def __enter__(self) -> Self:
        try:
            self.request("ping")
        except BaseException as error:
            self._channel.close()
            if isinstance(error, UnfinishedError | Refused):
                raise InputError(f"{self.link.url}: {error}") from None
            raise
        return self

    def __exit__(self, *_exception: object) -> None:
        self._channel.close()

    @property
    def is_over(self) -> bool:
        return self.mirror is not None and self.mirror.game.over

    @property
    def is_my_turn(self) -> bool:
        """Whether our seat has a decision to make, and has not forfeited."""
        if self.mirror is None or self.is_over or self.mirror.game.seat != self.seat:
            return False
        return all(fault.seat != self.seat for fault in self.mirror.table.faults)

    @property
    def has_unread(self) -> bool:
        """Whether `wait` has something to take in at once."""
        return not self._channel.events.empty()

    def sit(self, name: str) -> None:
        """Take the seat that this machine had under `name`, or an open one, and store its key.

        At a rematch, the key of the earlier game gets the seat that is held for us.
        """
        name = one_line(name, protocol.MAX_NAME)
        key = next(filter(None, [kept_key(place, name) for place in self._places]), None)
        if self.seat is None:
            given = self.request("sit", name=name, key=key, token=new_key())
            with _malformed_as_input_error():
                key = field_of(given, "key").text()
        if key:
            keep_key(self._places, name, key)

    def sit_unnamed(self, name: str | None = None) -> None:
        """Take a seat for a player who chose no name: under `name`, or else the user's login name.

        If someone else has that name already, a number is added to it.
        """
        if name is None:
            with suppress(OSError, KeyError):
                name = getpass.getuser()
        name = (name or "player")[: protocol.MAX_NAME - 2]
        for attempt in name, *(f"{name} {number}" for number in range(2, 7)):
            if attempt in self.names and self.names.index(attempt) not in self.absent:
                continue
            try:
                return self.sit(attempt)
            except Refused as refusal:
                if refusal.code != "name-taken":
                    raise
        raise Refused("full", _("no seat is open"))

    def play(self, reply: object) -> None:
        """Answer the present question with `reply`, in any form that `Table.play` takes.

        The reply is tried on our copy of the game first, and is not sent if it makes no move. An
        illegal one raises IllegalMove.
        """
        assert self.mirror and self.seat is not None
        items, note = read_reply(reply)
        if self.mirror.table.try_items(items).moves:
            self.request("move", question=self.question, move=items, note=note)

    def request(self, type: str, /, **fields: object) -> Data:
        """Send a request of this `type` with its `fields`, wait for the answer, and return it.

        The request is sent again if the connection is lost before the answer comes. An illegal move
        raises IllegalMove, and any other refusal raises Refused.
        """
        message = {"type": type, "id": next(self._ids), **fields}
        if len(json.dumps(message)) > protocol.MAX_MESSAGE - _SIZE_MARGIN_BYTES:
            most = protocol.MAX_MESSAGE
            raise IllegalMove(Translatable("that is longer than {most} characters", most=most))
        sent_on: list[int] = []
        late_at = time.monotonic() + _LATE_SECONDS if self.show_news and type != "hint" else None
        while self._answer.get("id") != message["id"]:
            if self._connection not in sent_on:
                sent_on.append(self._connection)
                self._channel.send(message, self._connection)
            if late_at is None:
                if self.show_news and self.news:
                    self.show_news()
                self.wait()
            elif not self.wait(max(0, late_at - time.monotonic())):
                late_at = None
                self._notice(_("The host has not answered yet..."))
        code = self._answer.get("code")
        # If a request is stale when it is sent again, the first sending has been carried out.
        if code is None or (code == "stale" and len(sent_on) > 1):
            return self._answer
        reason = safe(str(self._answer.get("message")))
        raise IllegalMove(reason) if code == "illegal" else Refused(str(code), reason)

    def wait(self, seconds: float | None = None) -> bool:
        """Take in one message or change of the connection, and return whether there was one.

        This waits for at most `seconds`, or without a limit if that is None.
        """
        while True:
            try:  # On Windows, Ctrl-C is noticed only between two waits.
                event = self._channel.events.get(
                    timeout=_WAIT_SLICE_SECONDS if seconds is None else seconds
                )
                break
            except queue.Empty:
                if seconds is not None:
                    return False
        if isinstance(event, Opened):
            if self._connection:
                self._notice(_("Connected again."))
            self._connection = event.number
        elif isinstance(event, Lost):
            if event.is_final:
                reason = safe(event.reason)
                raise UnfinishedError(_("the host cannot be reached ({reason})", reason=reason))
            self._notice(_("The connection is lost. Trying again..."))
        else:
            with _malformed_as_input_error():
                self._take(event)
        return True

    def _notice(self, text: str) -> None:
        self.news.append(ChatLine(None, None, text))

    def _take(self, message: Data) -> None:
        """Update the attributes from `message`, which the host has sent."""
        match message["type"]:
            case "done" | "refused":
                self._answer = message
            case "closed":
                self.can_return = message["code"] == "limit"
                raise UnfinishedError(safe(message["message"]))
            case "table":
                self._take_summary(message["table"], message["you"])
            case "chat":
                self._take_chat(list(map(_chat_line, message["lines"])), message["fresh"])
            case "game":
                self._take_game(message)

    def _take_summary(self, table: Data, you: Data) -> None:
        """Update `names`, `absent`, `seat` and `problem` from a `table` message.

        `table` is the part that all clients get, and `you` the part about this client. Raise
        UnfinishedError if our seat has been given away.
        """
        seats, problem = table["seats"], table["problem"] and safe(table["problem"])
        if self.names and len(seats) != len(self.names):
            raise ValueError("the number of seats has changed")
        earlier_names, earlier_absent = self.names, self.absent
        self.names = [safe(seat["name"] or "") for seat in seats]
        self.absent = [at for at, seat in enumerate(seats) if not seat["present"]]
        for seat, name in enumerate(earlier_names):
            has_moved = (seat in self.absent) != (seat in earlier_absent)
            is_newcomer = name != self.names[seat] or seats[seat].get("awaited")  # the host says so
            if has_moved and not is_newcomer and seat != you["seat"]:
                self._tell_of_presence(seat)
        if series := table.get("series"):
            self._places = [self.link.url, self.link.of_series(series)]
        if you["seat"] is not None:
            self.seat = field_of(you, "seat").integer(0, len(seats) - 1)
        elif self.seat is not None:
            self.can_return = False
            raise UnfinishedError(_("your seat has been given away"))
        if problem and problem != self.problem:
            self._notice(problem)
        self.problem = problem

    def _tell_of_presence(self, seat: int) -> None:
        """Add the notice that the player of `seat` has just gone, or has just come."""
        player = seat_label(seat, self.names[seat])
        if seat in self.absent:
            self._notice(_("{player} is away.", player=player))
        else:
            self._notice(_("{player} is back.", player=player))

    def _take_chat(self, lines: list[ChatLine], is_fresh: bool) -> None:
        """Add those of `lines` to `news` that we have not had yet.

        On a new connection the host sends its recent chat again (`is_fresh`), and that may begin
        with the last lines that we have. The host trims notices and people's lines separately, so
        each kind is compared by itself.
        """
        known: set[int] = set()  # indexes in `lines`
        for is_notice in (False, True) if is_fresh else ():
            had = [line for line in self._chat if (line.name is None) == is_notice]
            sent = [at for at, line in enumerate(lines) if (line.name is None) == is_notice]
            known.update(sent[: _overlap(had, [lines[at] for at in sent])])
        self._chat = lines if is_fresh else self._chat + lines
        self.news += [line for at, line in enumerate(lines) if at not in known]

    def _take_game(self, message: Data) -> None:
        """Bring `mirror`, `question` and `deadline` up to date with a `game` message.

        A `fresh` message has all the moves of the game. If it does not start with the moves that
        `mirror` has played, there has been an undo, and a new mirror is made.
        """
        moves, mirror = message["moves"], self.mirror
        if message["fresh"] and mirror and moves[: len(mirror.moves)] == mirror.moves:
            moves = moves[len(mirror.moves) :]
        elif message["fresh"] or mirror is None:
            mirror = Mirror(message["start"])
        if mirror.game.players != len(self.names):
            raise ValueError("the game is not that of the table")
        mirror.follow(moves, message["forfeits"])
        self.mirror, self.question = mirror, field_of(message, "question").integer(1, 2**53)
        seconds = message["seconds_left"]
        self.deadline = None if seconds is None else time.monotonic() + min(1e9, max(0, seconds))


def _overlap(earlier: list[ChatLine], later: list[ChatLine]) -> int:
    """Return the largest number of lines with which `earlier` ends and `later` begins."""
    return next((size for size in range(len(later), 0, -1) if earlier[-size:] == later[:size]), 0)


def _chat_line(line: dict[str, Any]) -> ChatLine:
    """Return the host's chat `line` as a `ChatLine`, with control characters escaped."""
    seat = None if line["seat"] is None else field_of(line, "seat").integer(0, 9)
    name = None if line["name"] is None else safe(line["name"])
    return ChatLine(name, seat, safe(line["text"]))


@contextmanager
def _malformed_as_input_error() -> Iterator[None]:
    """Turn any error from reading a malformed message of the host into an InputError."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        reason = safe(str(error))
        raise InputError(_("the host's message makes no sense: {reason}", reason=reason)) from None
