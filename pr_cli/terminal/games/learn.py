"""`learn`: a short game in which each role is explained when it is first chosen."""

from pr_cli.api.rules import Rules
from pr_cli.prompt.command_words import is_yes
from pr_cli.prompt.keyboard import Keyboard, PagedKeyboard, open_keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.prompt import Prompt
from pr_cli.seats.base import Quit
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loop import play_game
from pr_cli.seats.seating import open_seats
from pr_cli.table.events import Action
from pr_cli.table.table import Table
from pr_cli.terminal.games.play import run
from pr_cli.terminal.games.setup import new_setup
from pr_cli.text.players import Names
from pr_cli.text.rulebook import lessons
from pr_cli.util.errors import UnfinishedError
from pr_cli.util.language import _, language_arguments, translated
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import command_line, seat_label

# Four players, since three have no prospector. All begin with corn that grows, so that there is
# something to sell and ship in the few rounds that the supplies last.
_SEATS = ("human", "builder", "shipper", "greedy")
_ESTATE = {"island": {"corn": 1, "indigo": 1}, "colonists": {"corn": 1}}
_POSITION = {
    "format": 2,
    "rules": {"open_scores": True},
    "supply": {"colonists": 23, "vp": 30},
    "players": [{**_ESTATE, "doubloons": doubloons} for doubloons in (6, 3, 3, 3)],
}
_SEED = 3
_NEXT_GAME = ("human", "easy", "easy")


class _Teacher(Narrator):
    """A narrator that prints a role's lesson when it is first chosen, ahead of its phase."""

    def __init__(self, names: Names, keyboard: Keyboard) -> None:
        super().__init__(names, 0, "table")
        self._keyboard = keyboard
        self.untaught = list(lessons.ROLES)

    def say(self, text: str) -> None:
        self._keyboard.say(text)

    def notice(self, action: Action) -> None:
        role = action.move and action.move.role
        if role in self.untaught:
            self.teach(role, seat_label(action.seat, self.names[action.seat]))

    def teach(self, role: str, chooser: str | None) -> None:
        """Print the lesson on `role`.

        `chooser` is the player who chose it, or None if no one did.
        """
        self.untaught.remove(role)
        self.say("\n" + lessons.lesson(role, chooser, COLOUR))


def _play_first_game(keyboard: Keyboard) -> None:
    """Play the guided game at `keyboard`, and then explain the roles that no one chose."""
    setup = new_setup(_SEATS, _SEED, Rules(), _POSITION, None, is_logged=False)
    teacher = _Teacher([spec.name for spec in setup.specs], keyboard)
    prompt = Prompt(keyboard, teacher, humans=[0])
    keyboard.say(lessons.welcome(COLOUR) + "\n")
    with open_seats(setup.specs, Conditions(), lambda _spec: prompt) as seats:
        outcome = play_game(Table(setup.game, people=[0], with_events=True), seats, watcher=teacher)
    teacher.finish(outcome)
    for role in teacher.untaught.copy():
        teacher.teach(role, None)


def _wants_next_game(keyboard: Keyboard) -> bool:
    """Print the closing advice, and return whether the person wants a full game now."""
    keyboard.say("\n" + lessons.farewell())
    try:
        return is_yes(keyboard.read(_("Play a full game against two easy bots now? [y/n]") + " "))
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
