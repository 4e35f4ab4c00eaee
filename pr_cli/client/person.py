"""A person at a hosted table: the prompt of `play`, which here is open between turns too."""

from collections.abc import Callable

from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.client.keyboards import LiveKeyboard, keyboard_at
from pr_cli.client.remote_table import MovedOnError, RemoteTable
from pr_cli.prompt.command_words import with_command_id
from pr_cli.prompt.keyboard import Keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.prompt import Prompt
from pr_cli.seats.base import Quit, Seat, Undo
from pr_cli.server.protocol import Refused
from pr_cli.util.language import N_, Translatable, _, translated
from pr_cli.util.text import safe, seat_label, wrapped

_COMMANDS = N_("At this table: /say TEXT to chat, /start once it is full, and /resign.")
_OUT_OF_TURN = ("help", "board", "score", "rules", "write", "undo")


class _TablePrompt(Prompt):
    def __init__(self, keyboard: Keyboard, narrator: Narrator, remote: RemoteTable) -> None:
        super().__init__(keyboard, narrator, [] if remote.seat is None else [remote.seat])
        self._remote = remote

    def obey_out_of_turn(self, command: str, argument: str, game: Game) -> None:
        """A view that holds no question makes the prompt show only what the narrator's does."""
        self._obey(command, argument, game.view((game.seat + 1) % game.players))

    def _ask(self, view: View, is_whole: bool = False) -> None:
        if view.decision:
            super()._ask(view, is_whole)

    def _obey(self, command: str, argument: str, view: View) -> None:
        if command == "hint":
            try:
                hint = self._remote.request(
                    "hint", question=self._remote.question, height=self._room()
                )
            except Refused as refusal:
                raise IllegalMove(str(refusal)) from None
            self._keyboard.say(safe(str(hint.get("text")), multiline=True))
        else:
            super()._obey("rules" if command == "help" and argument else command, argument, view)
        if command == "help" and not argument:
            self._keyboard.say(wrapped(_(_COMMANDS)))


class Person(Seat):
    """`show` prints what has happened at the table since it was last called."""

    def __init__(
        self, remote: RemoteTable, narrator: Narrator, output_format: str, show: Callable[[], None]
    ) -> None:
        self.remote = remote
        self._keyboard = keyboard_at(self, on_stdout=output_format == "table")
        self._show = show
        self._prompt = _TablePrompt(self._keyboard, narrator, remote)
        self._reading_for: object = None
        if self._keyboard.is_live:
            self._keyboard.say(wrapped(_(_COMMANDS)))

    @property
    def types_out_of_turn(self) -> bool:
        return isinstance(self._keyboard, LiveKeyboard)

    def start(self, game: Game, seat: int) -> None:
        self._prompt.start(game, seat)

    def decide(self, view: View) -> object:
        self._reading_for = self._situation()
        return self._prompt.decide(view)

    def refused(self, refusal: IllegalMove) -> None:
        self._prompt.refused(refusal)

    def read_out_of_turn(self) -> None:
        """Obey one line. May raise Quit, Undo or MovedOnError."""
        self._reading_for = self._situation()
        line = with_command_id(self._keyboard.read(f"{self._waiting()}> "))
        command, argument = [*line.split(maxsplit=1), ""][:2]
        if command == "quit":
            raise Quit(Translatable("you quit"))
        try:
            if self.remote.mirror is None:
                raise IllegalMove(_("the game has not started yet"))
            if command not in _OUT_OF_TURN:
                raise IllegalMove(_("it is not your turn"))
            self._prompt.obey_out_of_turn(command, argument, self.remote.mirror.game)
        except IllegalMove as refusal:
            self._keyboard.refuse(translated(refusal))
        except Undo:
            self._request("undo", question=self.remote.question)

    def catch_up(self) -> None:
        while self.remote.wait(0):
            pass
        self._show()
        if self._situation() != self._reading_for:
            raise MovedOnError

    def obey(self, command: str) -> None:
        word, _space, text = command.partition(" ")
        match word.lower():
            case "/say":
                self._request("chat", text=text)
            case "/start" | "/resign" if not text:
                self._request(word[1:].lower())
            case _:
                self._keyboard.refuse(_(_COMMANDS))
        self.catch_up()

    def _request(self, kind: str, /, **fields: object) -> None:
        try:
            self.remote.request(kind, **fields)
        except (Refused, IllegalMove) as refusal:
            self._keyboard.refuse(translated(refusal))

    def _situation(self) -> object:
        remote = self.remote
        return remote.is_over, self._waiting(), remote.is_my_turn and remote.question

    def _waiting(self) -> str:
        if self.remote.mirror is None:
            return _("waiting")
        seat = self.remote.mirror.game.seat
        return _("waiting for {player}", player=seat_label(seat, self.remote.names[seat]))
