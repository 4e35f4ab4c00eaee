"""A person at a hosted table, who has the prompt of `play` and may also type between turns."""

import time
from collections.abc import Callable

from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.client.keyboards import open_table_keyboard
from pr_cli.client.remote_table import MovedOnError, RemoteTable
from pr_cli.prompt.command_words import with_command_id
from pr_cli.prompt.keyboard import Keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.prompt import Prompt
from pr_cli.seats.base import Quit, Seat, Undo
from pr_cli.server.protocol import Refused
from pr_cli.util.language import N_, Translatable, _, translated
from pr_cli.util.text import safe, seat_label, wrapped

_SLASH_COMMANDS_TIP = N_("At this table: /say TEXT to chat, /start once it is full, and /resign.")
_OUT_OF_TURN_COMMANDS = ("help", "board", "score", "rules", "write", "history", "undo")


class _TablePrompt(Prompt):
    """The prompt of `play`, changed to get hints from the host and to take commands out of turn."""

    def __init__(self, keyboard: Keyboard, narrator: Narrator, remote: RemoteTable) -> None:
        super().__init__(keyboard, narrator, [] if remote.seat is None else [remote.seat])
        self._remote = remote

    def obey_out_of_turn(self, command: str, argument: str, game: Game) -> None:
        """Carry out `command` with its `argument`, while another seat is to decide in `game`.

        The prompt is given the view of a seat that is not to decide. Such a view holds no question,
        so the prompt shows only what the narrator's viewer may see.
        """
        self._obey(command, argument, game.view((game.seat + 1) % game.players))

    def _ask(self, view: View, is_whole: bool = False) -> None:
        """Print the question of `view`. Out of turn the view has none, so print nothing."""
        if view.decision:
            super()._ask(view, is_whole)

    def _obey(self, command: str, argument: str, view: View) -> None:
        if command == "hint":
            try:
                hint = self._remote.request(
                    "hint", question=self._remote.question, height=self._free_lines()
                )
            except Refused as refusal:
                raise IllegalMove(str(refusal)) from None
            self._keyboard.say(safe(str(hint.get("text")), multiline=True))
        else:
            super()._obey("rules" if command == "help" and argument else command, argument, view)
        if command == "help" and not argument:
            self._keyboard.say(wrapped(_(_SLASH_COMMANDS_TIP)))


class Person(Seat):
    """The seat of a person who plays or watches, and the `NewsSource` of their line editor.

    When the game moves on while they type, `show_news` raises MovedOnError, which ends the reading.
    """

    def __init__(
        self, remote: RemoteTable, narrator: Narrator, output_format: str, show: Callable[[], None]
    ) -> None:
        """Open the keyboard for the table `remote`.

        `show` prints what has happened at the table since it was last called.
        """
        self.remote = remote
        self._keyboard = open_table_keyboard(output_format == "table", self, self._obey_slash)
        self._show = remote.show_news = show
        self._prompt = _TablePrompt(self._keyboard, narrator, remote)
        self._situation_at_prompt: object = None
        self._has_waited = False  # for someone else, since the last decision
        if self._keyboard.is_live:
            self._keyboard.say(wrapped(_(_SLASH_COMMANDS_TIP)))

    def start(self, game: Game, seat: int) -> None:
        self._prompt.start(game, seat)

    def decide(self, view: View) -> object:
        if self._has_waited:
            self._keyboard.ring()
        self._has_waited = False
        self._situation_at_prompt = self._situation()
        return self._prompt.decide(view)

    def refused(self, refusal: IllegalMove) -> None:
        self._prompt.refused(refusal)

    def wait_for_turn(self) -> None:
        """Read a line or take in the host's next message, while it is not this person's turn.

        Only the line editor can print news while a line is typed, so without it no line is read.
        The bell rings at the next decision. This may raise Quit or MovedOnError.
        """
        self._has_waited = True
        if self._keyboard.has_line_editor:
            self._read_out_of_turn()
        else:
            self.remote.wait()

    def _read_out_of_turn(self) -> None:
        """Read one line between turns, and carry it out if it is a command that is allowed then.

        This may raise Quit or MovedOnError.
        """
        self._situation_at_prompt = self._situation()
        line = with_command_id(self._keyboard.read(f"{self._waiting()}> "))
        command, argument = [*line.split(maxsplit=1), ""][:2]
        if command == "quit":
            raise Quit(Translatable("you quit"))
        try:
            if self.remote.mirror is None:
                raise IllegalMove(_("the game has not started yet"))
            if command not in _OUT_OF_TURN_COMMANDS:
                raise IllegalMove(_("it is not your turn"))
            self._prompt.obey_out_of_turn(command, argument, self.remote.mirror.game)
        except IllegalMove as refusal:
            self._keyboard.refuse(translated(refusal))
        except Undo:
            self._request("undo", question=self.remote.question)

    def has_news(self) -> bool:
        return self.remote.has_unread

    def clock(self) -> str:
        """Return the time left on the turn timer, as in "1:05", or "" if no timer is running."""
        if self.remote.deadline is None:
            return ""
        seconds = max(0, round(self.remote.deadline - time.monotonic()))
        return f"{seconds // 60}:{seconds % 60:02}"

    def show_news(self) -> None:
        """Take in and print all that the host has sent.

        MovedOnError is raised if the prompt on the screen no longer fits the game.
        """
        while self.remote.wait(0):
            pass
        self._show()
        if self._situation() != self._situation_at_prompt:
            raise MovedOnError

    def _obey_slash(self, command: str) -> None:
        """Carry out `command`, a line such as "/say hello", and then show the news."""
        word, _space, text = command.partition(" ")
        match word.lower():
            case "/say":
                self._request("chat", text=text)
            case "/start" | "/resign" if not text:
                self._request(word[1:].lower())
            case _:
                self._keyboard.refuse(_(_SLASH_COMMANDS_TIP))
        self.show_news()

    def _request(self, kind: str, /, **fields: object) -> None:
        """Send the host a request of this `kind`, and show the reason if it is refused."""
        try:
            self.remote.request(kind, **fields)
        except (Refused, IllegalMove) as refusal:
            self._keyboard.refuse(translated(refusal))

    def _situation(self) -> object:
        """Return a value that changes whenever the prompt or the question for this person does."""
        remote = self.remote
        return remote.is_over, self._waiting(), remote.is_my_turn and remote.question

    def _waiting(self) -> str:
        """Return the text of the prompt between turns, such as "waiting for P2 Ben"."""
        if self.remote.mirror is None:
            return _("waiting")
        seat = self.remote.mirror.game.seat
        return _("waiting for {player}", player=seat_label(seat, self.remote.names[seat]))
