"""The coach of `play --coach`, who speaks up at the prompt when a move is costly."""

from pr_cli.coach.costly_moves import CostlyMove, costly_move
from pr_cli.coach.wording.advice import mistake_reasons
from pr_cli.coach.wording.explanations import cost_words, players_of
from pr_cli.prompt.command_words import is_no, is_yes, with_command_id
from pr_cli.prompt.keyboard import Keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.seats.base import Quit
from pr_cli.text.players import player_label
from pr_cli.util.language import Translatable, _
from pr_cli.util.output import paint
from pr_cli.util.text import wrapped


class Coach:
    """A coach who follows the game of `narrator`, and talks to the person at `keyboard`.

    If the keyboard `is_shared` by several people, the coach calls them by their names.
    """

    def __init__(self, keyboard: Keyboard, narrator: Narrator, is_shared: bool) -> None:
        self._is_shared = is_shared
        self._keyboard = keyboard
        self._narrator = narrator
        self._warned_of: set[object] = set()

    def taken_back(self, reply: list[str]) -> CostlyMove | None:
        """Return the costly move in `reply` if the person takes it back on being told of it.

        A person who makes the same choice again is not told twice. A file of moves is not asked,
        since its next line is a move.
        """
        table = self._narrator.table
        costly = None if reply == ["auto"] else costly_move(table, reply)
        if costly is None:
            return None
        mistake = costly.mistake
        choice = (mistake.number, mistake.seat, *sorted(mistake.played))
        if choice in self._warned_of:
            return None
        self._warned_of.add(choice)
        title = _("The coach: that costs {cost}.", cost=cost_words(mistake.lost, mistake.points))
        names = self._narrator.names
        if self._is_shared:
            title = f"{player_label(names, mistake.seat)}. {title}"
        players = players_of(names, None if self._is_shared else mistake.seat)
        reasons = mistake_reasons(mistake, players)
        self._keyboard.say(f"\n{paint(wrapped(title), bold=True)}\n{reasons}")
        return costly if self._keyboard.is_live and self._agrees() else None

    def _agrees(self) -> bool:
        """Ask whether to take the move back, until the answer is yes, no, `undo` or `quit`."""
        while True:
            answer = self._keyboard.read(_("Take it back? [y/n]") + " ")
            command = with_command_id(answer)
            if command == "quit":
                raise Quit(Translatable("you quit"))
            if is_yes(answer) or is_no(answer) or command == "undo":
                return not is_no(answer)
