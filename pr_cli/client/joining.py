"""One run of `join`: taking a seat at a hosted table, playing it, and printing the game."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from pr_cli.api.game import View
from pr_cli.api.notation import IllegalMove
from pr_cli.client.links import Link
from pr_cli.client.mirror import Mirror
from pr_cli.client.remote_table import ChatLine, MovedOnError, RemoteTable
from pr_cli.core.visibility import SPECTATOR
from pr_cli.logs.lines import result_data
from pr_cli.prompt.narrator import Narrator
from pr_cli.seats.base import Fault, Quit, Seat, Undo
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.pipe import PipeSeat
from pr_cli.seats.python.inline import users_bots
from pr_cli.seats.python.prints import prints_diverted
from pr_cli.seats.seating import open_seats
from pr_cli.server import protocol
from pr_cli.server.protocol import Refused
from pr_cli.table.events import Action
from pr_cli.table.replies import MAX_NOTE_LENGTH
from pr_cli.table.table import Table
from pr_cli.text.story.events import sentence
from pr_cli.text.story.winner import result_summary
from pr_cli.util.errors import CheckError, InputError, UnfinishedError
from pr_cli.util.language import ENGLISH, N_, _, in_language, language_arguments, translated
from pr_cli.util.output import print_line, print_notice
from pr_cli.util.text import WHOLE_NAME, command_line, operand, seat_label, wrapped

if TYPE_CHECKING:
    from pr_cli.client.person import Person

_RETRY_PAUSE_SECONDS = 1.0  # after a host could not take a move
_ADVICE_BY_REFUSAL = {
    "full": N_("{reason}; you can still --watch"),
    "name-taken": N_("{reason}, and its key is not on this machine; give another --name"),
}


class Joining(NamedTuple):
    """The arguments of `join`. `spec` says who plays our seat, and is None for a watcher."""

    link: Link
    spec: SeatSpec | None
    name: str | None
    output_format: str
    conditions: Conditions


def join(joining: Joining) -> None:
    """Play or watch at the table that `joining` names, until the game is over.

    UnfinishedError is raised if we leave or lose the host before then, and CheckError if our bot
    forfeits.
    """
    spec, run = joining.spec, _Run(joining)
    bots = [spec] if spec and spec.kind != "human" else []
    kind = protocol.BOT if bots else protocol.PERSON
    # The bot comes first, so that one that cannot load takes no seat.
    with (
        open_seats(bots, joining.conditions, lambda _spec: PipeSeat(run.pipes_question)) as seats,
        RemoteTable(joining.link, kind, joining.name if spec else None) as remote,
    ):
        if spec and not remote.is_over:
            _sit(remote, joining.name, spec)
        run.to_the_end(remote, seats[0] if seats else None)


def _sit(remote: RemoteTable, name: str | None, spec: SeatSpec) -> None:
    """Take a seat under `name`, or if that is None, under the name of the bot or of the user."""
    try:
        if name is None:
            remote.sit_unnamed(None if spec.kind == "human" else spec.name)
        else:
            remote.sit(name)
    except Refused as refusal:
        raise InputError(
            _(_ADVICE_BY_REFUSAL.get(refusal.code, "{reason}"), reason=translated(refusal))
        ) from None


class _TableNarrator(Narrator):
    """The narrator of `play`, which also says at once when another player has chosen a role.

    A phase is printed only when it ends, and among people that can take minutes.
    """

    def notice(self, action: Action) -> None:
        is_role = action.move is not None and action.move.verb == "role"
        if is_role and action.seat != self._viewer and self._format == "table":
            said = sentence(action, lambda seat: seat_label(seat, self.names[seat]))
            print_notice(_chat_text(ChatLine(None, action.seat, said)))


class _Run:
    """The client's game loop. It prints what happens, and asks our seat whenever it is its turn."""

    def __init__(self, joining: Joining) -> None:
        self._joining = joining
        self._shown: Mirror | None = None  # the copy of the game that the narrator follows
        self._started: Mirror | None = None  # the copy on which our seat was last started
        self._fault: Fault | None = None

    def pipes_question(self, _view: View) -> str:
        """Return the present question in English, for a `pipe` seat."""
        with in_language(ENGLISH):
            return self._narrator.question()

    def to_the_end(self, remote: RemoteTable, bot: Seat | None) -> None:
        """Follow the game at `remote` until it is over, and then print the result.

        `bot` plays our seat. If it is None, a person plays or watches.
        """
        viewer = SPECTATOR if remote.seat is None else remote.seat
        output_format, is_pipe = self._joining.output_format, isinstance(bot, PipeSeat)
        self._remote = remote
        self._narrator = _TableNarrator(remote.names, viewer, output_format, with_text=is_pipe)
        self._person = None if bot else self._new_person()
        self._seat = None if remote.seat is None else bot or self._person
        try:
            self._show()
            if remote.mirror is None:
                print_notice(_("Waiting for the game to start."))
            while not remote.is_over:
                with suppress(MovedOnError):
                    self._step()
                self._show()
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"{_('Interrupted.')} {self._how_to_go_on()}") from None
        except (Quit, UnfinishedError) as reason:
            stopped = _("Stopped: {reason}.", reason=translated(reason))
            stopped += f" {self._how_to_go_on()}" if remote.can_return else ""
            if not self._fault:
                raise UnfinishedError(stopped) from None
            print_notice(stopped)
        else:
            self._finish()
        if self._fault:
            raise CheckError(f"{self._label} forfeited the game")

    def _new_person(self) -> "Person":
        from pr_cli.client.person import Person

        return Person(self._remote, self._narrator, self._joining.output_format, self._show)

    def _step(self) -> None:
        """Do one thing: take in a message of the host, decide a move, or read a line out of turn.

        Before that, our seat is started if the game has begun, or has been set back by an undo.
        """
        remote, seat, mirror = self._remote, self._seat, self._remote.mirror
        try:
            if seat and mirror and remote.seat is not None and self._started is not mirror:
                self._started = mirror
                with self._prints_diverted():
                    seat.start(mirror.game, remote.seat)
            if remote.wait(0):
                return
            if seat and mirror and remote.is_my_turn:
                self._decide(seat, mirror)
            elif self._person:
                self._person.wait_for_turn()
            else:
                remote.wait()
        except Fault as fault:
            self._forfeit(fault)

    def _decide(self, seat: Seat, mirror: Mirror) -> None:
        """Ask `seat` for its decision in `mirror`, and send its reply or undo to the host."""
        remote = self._remote
        try:
            try:
                with self._prints_diverted():
                    reply = seat.decide(mirror.table.view(mirror.game.seat))
            except Undo:
                self._send_with_retries(lambda: remote.request("undo", question=remote.question))
            else:
                self._send_with_retries(lambda: remote.play(reply))
        except IllegalMove as refusal:
            seat.refused(refusal)
        except Refused as refusal:  # For example, the turn timer has moved for us first.
            if self._person:
                self._person.refused(IllegalMove(str(refusal)))
                self._started = None  # so that the next question is shown whole

    def _send_with_retries(self, request: Callable[[], object]) -> None:
        """Call `request`, and again for as long as the host is too busy or cannot store the result.

        The retries end when the game moves on to another question. If the table allows no undo,
        that refusal is raised as an IllegalMove, so that the prompt shows it.
        """
        question = self._remote.question
        while self._remote.question == question:
            try:
                request()
                return
            except Refused as refusal:
                if refusal.code == "no-help":
                    raise IllegalMove(str(refusal)) from None
                if refusal.code not in ("storage", "too-fast"):
                    raise
            self._show()
            time.sleep(_RETRY_PAUSE_SECONDS)

    def _prints_diverted(self) -> AbstractContextManager[None]:
        """Return a context that keeps a user's Python bot from printing to our stdout.

        For any other seat the context does nothing.
        """
        return prints_diverted() if self._seat and users_bots([self._seat]) else nullcontext()

    def _forfeit(self, fault: Fault) -> None:
        """Stop our bot, print its `fault`, and resign its seat.

        The host is told only the last line of the fault's summary, since anyone may read the
        table's log.
        """
        assert self._seat
        self._seat.close()
        self._seat, self._fault = None, fault
        print_notice(f"{self._label} forfeits ({fault.kind}): {fault.message.rstrip()}")
        summary = fault.summary.strip().rpartition("\n")[2][:MAX_NOTE_LENGTH]
        with suppress(Refused):
            self._send_with_retries(
                lambda: self._remote.request("resign", kind=fault.kind, message=summary)
            )

    def _show(self) -> None:
        """Print the moves, the chat and the notices that have come since the last call."""
        remote, narrator = self._remote, self._narrator
        narrator.names = remote.names
        if remote.mirror:
            table = cast(Table, remote.mirror)  # It has all of a table that a narrator reads.
            (narrator.update if remote.mirror is self._shown else narrator.begin)(table)
            self._shown = remote.mirror
        while remote.news:
            print_notice(_chat_text(remote.news.pop(0)))

    def _finish(self) -> None:
        """Tell our seat the result of the game, and print it."""
        remote = self._remote
        assert remote.mirror
        outcome = remote.mirror.table.outcome()
        if self._seat and self._started:
            self._seat.finish(result_data(outcome))
        if self._joining.output_format == "quiet":
            print_line(result_summary(outcome, remote.names))
        else:
            self._narrator.finish(outcome)
        if self._joining.output_format == "table":
            print_notice(_("The replay, the review and the log: {link}", link=remote.link.url))

    @property
    def _label(self) -> str:
        seat = self._remote.seat or 0
        return seat_label(seat, self._remote.names[seat])

    def _how_to_go_on(self) -> str:
        """Return a sentence with the command that joins this table again."""
        remote, spec = self._remote, self._joining.spec
        rest = ["--watch"]
        if spec and remote.seat is not None:
            rest = [
                *([] if spec.kind == "human" else [operand(spec.spec)]),
                "--name",
                remote.names[remote.seat],
            ]
        command = command_line(
            "join", remote.link.url, *rest, *self._joining.conditions.flags(), *language_arguments()
        )
        return _("To carry on: {command}", command=command)


def _chat_text(line: ChatLine) -> str:
    """Return `line` as it is printed: "* notice", "(watcher): text" or "P1 Ann: text".

    The three forms differ, so that no chosen name can pass for a notice or for a seated player.
    """
    if line.name is None:
        return wrapped(f"* {line.text}", indent="  ")
    who = f"({line.name})" if line.seat is None else seat_label(line.seat, line.name, WHOLE_NAME)
    return wrapped(f"{who}: {line.text}", indent="  ")
