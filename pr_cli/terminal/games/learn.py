"""`learn`: a short game in which each role is explained when it is first chosen."""

from pr_cli.api.game import View
from pr_cli.api.rules import Rules
from pr_cli.prompt.command_words import is_yes
from pr_cli.prompt.keyboard import Keyboard, PagedKeyboard, open_keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.prompt import Prompt
from pr_cli.seats.base import Quit, Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loop import play_game
from pr_cli.table import guided_game
from pr_cli.table.events import Action
from pr_cli.table.guided_game import LEARNER
from pr_cli.table.table import Table
from pr_cli.terminal.games.play import run
from pr_cli.terminal.games.setup import new_setup
from pr_cli.text.players import Names
from pr_cli.text.rulebook import lessons
from pr_cli.text.rulebook.guide import tip
from pr_cli.util.errors import UnfinishedError
from pr_cli.util.language import _, language_arguments, translated
from pr_cli.util.styles import COLOUR, PLAIN, Style
from pr_cli.util.text import command_line, seat_label, wrapped

_NEXT_GAME = ("human", "beginner", "beginner")


class _Teacher(Narrator):
    """A narrator that prints a role's lesson when it is first chosen, and says what to try next."""

    def __init__(self, names: Names, keyboard: Keyboard) -> None:
        super().__init__(names, LEARNER, "table")
        self._keyboard = keyboard
        self.untaught = list(lessons.ROLES)

    def say(self, text: str) -> None:
        self._keyboard.say(text)

    def question(
        self, height: int | None = None, hides_chips: bool = False, style: Style = PLAIN
    ) -> str:
        """Return the learner's question with its tip under it, in `height` lines if possible."""
        view = self.table.view(LEARNER)
        advice = tip(view, view.history)
        lines = wrapped(f"{advice.title}. {advice.text}").splitlines() if advice else []
        asked = super().question(height and height - len(lines), hides_chips, style)
        return "\n".join([asked, *(style.paint(line, fg="green") for line in lines)])

    def notice(self, action: Action) -> None:
        role = action.move and action.move.role
        if role in self.untaught:
            self.teach(role, seat_label(action.seat, self.names[action.seat]))

    def teach(self, role: str, chooser: str | None) -> None:
        """Print the lesson on `role`.

        `chooser` is the player who chose it, or None if no one did.
        """
        self.untaught.remove(role)
        self.say("\n" + lessons.lesson(role, chooser, is_typed=True).printed(COLOUR))


class _Rival(Seat):
    """A rival of the learner."""

    def decide(self, view: View) -> object:
        return guided_game.rivals_reply(view, view.history)


def _play_first_game(keyboard: Keyboard) -> None:
    """Play the guided game at `keyboard`, and then explain the roles that no one chose."""
    teacher = _Teacher([_("Player"), *guided_game.RIVALS], keyboard)
    learner = Prompt(keyboard, teacher, humans=[LEARNER], is_lesson=True)
    seats = [learner, *[_Rival()] * len(guided_game.RIVALS)]
    table = Table(guided_game.new_game(), people=[LEARNER], with_events=True)
    keyboard.say(lessons.welcome(is_typed=True).printed(COLOUR) + "\n")
    teacher.finish(play_game(table, seats, watcher=teacher))
    for role in teacher.untaught.copy():
        teacher.teach(role, None)


def _wants_next_game(keyboard: Keyboard) -> bool:
    """Print the closing advice, and return whether the person wants a full game now."""
    keyboard.say("\n" + wrapped(lessons.farewell(is_typed=True)))
    try:
        return is_yes(
            keyboard.read(_("Play a full game against two beginner bots now? [y/n]") + " ")
        )
    except Quit:
        return False


def learn() -> None:
    """Play the guided game, and then offer a full one."""
    keyboard = open_keyboard(on_stdout=True, live=PagedKeyboard)
    later = _(
        "For a full game: {command}",
        command=command_line("play", *_NEXT_GAME, *language_arguments()),
    )
    try:
        _play_first_game(keyboard)
    except Quit as reason:
        raise UnfinishedError(
            f"{_('Stopped: {reason}.', reason=translated(reason))} {later}"
        ) from None
    if _wants_next_game(keyboard):
        setup = new_setup(_NEXT_GAME, None, Rules(), None, None, is_logged=True)
        run(setup, "table", Conditions(), None, knows_seed=False)
    else:
        keyboard.say(later)
